"""What a turn holds, and in what order."""

import pytest

from engine.forecast.board import Board
from engine.forecast.playing import Aim
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from tests.forecasts.choosing import SCORES, aimed, changed, felled, fight, foe, given, hero, played, slots, used

WORD, SALVE = "Word, heals 2, bonus action", "Salve, heals 9"


def test_a_harmless_bonus_action_comes_before_the_action_and_a_harmful_one_after():
    free, rage = "Aura, 1, free, x2", "Rage, self, bonus action, gives Raging, damage +9"
    cast = fight(A=hero(free, "Jab, 1, bonus action", "Axe +5, 5", rage), F=foe("Bite, 1"))
    assert used(cast, rounds=2) == ["Rage", "Axe", "Aura", "Aura", "Axe", "Jab", "Aura", "Aura"]


def test_a_heros_attacks_are_choices_and_a_creatures_are_a_routine_with_the_strongest_first():
    attacks = ("Claw, 2, x2", "Bite, 5", "Spear, 6, x0", "Stomp, 7, by itself")
    assert used(fight(A=hero(*attacks), F=foe())) == ["Stomp"]
    assert used(fight(A=foe(*attacks), H=hero())) == ["Bite", "Claw", "Claw"]
    assert used(fight(A=foe(*attacks, ally=True), H=hero(), F=foe())) == ["Bite", "Claw", "Claw"]


def test_a_limited_attack_joins_the_routine_while_it_can_be_paid_for():
    cast = fight(A=foe("Claw, 2", "Sting, 1, 1 use, in the multiattack"), H=hero())
    assert used(cast, rounds=2) == ["Claw", "Sting", "Claw"]


def test_a_choice_is_made_times_over_with_all_its_shots_while_it_can_be_paid_for():
    cast = fight(A=hero("Darts, 2, x2, 2 shots, 3 uses", "Slap, 3"), F=foe())
    assert used(cast, rounds=3) == ["Darts"] * 6 + ["Slap"]
    cast = fight(A=hero("Darts, 2, x3, spends 1 MP", "Slap, 3", counters=["MP 4"]), F=foe())
    assert used(cast, rounds=2) == ["Darts"] * 3 + ["Slap"]


def test_nobody_attacks_once_it_is_decided():
    cast = fight(A=hero("Darts, 9, x2, 2 shots", "Jab, 1, bonus action", "Aura, 1, free"), F=foe(hp=9))
    assert used(cast) == ["Darts"]


@pytest.mark.parametrize(("jab", "turn"), [(5, ["Blast", "Poke"]), (30, ["Spark", "Jab"])])
def test_the_one_slot_goes_where_it_is_worth_most(jab, turn):
    attacks = ("Blast, 20, level 1, x2", "Spark, 5", f"Jab, {jab}, bonus action, level 1", "Poke, 1, bonus action")
    assert used(fight(A=hero(*attacks, "Aura, 9, free, level 1", counters=slots(9)), F=foe())) == turn


def test_a_rider_takes_a_slot_beside_the_turns_one_and_is_added_to_one_hit():
    attacks = ("Axe +99, 5, x2", "Smite, 9, once per turn, level 1, +9 per level", "Jab, 9, bonus action, level 1")
    made = played(fight(A=hero(*attacks, "Sneak, 3, once per turn", counters=slots(2, 1)), F=foe()), "A")
    assert [each[2:] for each in made] == [
        ("Axe", ["F"], ["Smite", "Sneak"], 2),
        ("Axe", ["F"], [], None),
        ("Jab", ["F"], [], 1),
    ]


def test_riders_are_added_only_as_far_as_all_can_be_paid_for():
    riders = ("Smite, 9, once per turn, level 1", "Sear, 8, once per turn, level 1")
    assert played(fight(A=hero("Axe +99, 5", *riders, counters=slots(1)), F=foe()), "A")[0].adding == ["Smite"]
    assert played(fight(A=hero("Axe +99, 5", *riders, counters=slots(1)), F=foe(hp=5)), "A")[0].adding == []


def test_a_rider_counts_toward_the_attack_that_bears_it():
    for rider in ("Sneak, 9, once per turn", "Venom, 9, after Knife"):
        assert used(fight(A=hero("Knife +9, 2", "Spark, 5", rider), F=foe())) == ["Knife"]


def test_haste_gives_one_more_attack_with_the_best_weapon():
    cast = fight(A=hero("Axe +9, 5, x2", "Knife +9, 1", "Blast, 20, 1 use"), F=foe())
    hasted = given(cast, "condition", "A", name="Hasted", changes="1 extra attack")
    assert used(hasted) == ["Blast", "Axe"]
    assert used(changed(hasted, "F", hp=20)) == ["Blast"]


def test_whoever_has_the_turn_has_yet_to_act():
    cast = fight(A=hero("Darts +99, 1, 3 shots", "Sneak, 3, once per turn"), F=foe())
    begun = cast.attack(1, "Darts", [2], {"roll": 10}, adding=["Sneak"]).fight
    assert [each.adding for each in played(begun, "A")] == [["Sneak"], [], []]


def test_help_by_a_bonus_action_leaves_the_action():
    cast = felled(fight(A=hero("Axe, 5", WORD, SALVE), B=hero(hp=4), F=foe()), "B")
    assert aimed(cast) == [("Word", "B"), ("Axe", "F")]


def test_help_may_take_both_actions_and_goes_to_the_dying_first():
    cast = fight(A=hero("Axe, 5", WORD, SALVE, "Aura, 1, free"), B=hero(), C=hero(), D=hero(), F=foe())
    cast = changed(felled(cast, "B", "C"), "B", status=Status.STABLE)
    assert aimed(cast) == [("Word", "C"), ("Salve", "B"), ("Aura", "F")]


def test_help_takes_the_cure_that_heals_most_with_the_lowest_slot_and_only_one_slot():
    cures = ("Word, heals 2, bonus action, level 1, +2 per level", "Hymn, heals 1, bonus action", f"{SALVE}, level 1")
    cast = felled(fight(A=hero("Axe, 5", *cures, counters=slots(2, 2)), B=hero(), C=hero(), F=foe()), "B", "C")
    assert [(each.attack, each.level) for each in played(cast, "A")] == [("Word", 1), ("Axe", None)]


def test_of_two_cures_help_takes_the_greater():
    assert used(felled(fight(A=hero("Herb, heals 1", SALVE, "Tonic, heals 2"), B=hero(), F=foe()), "B")) == ["Salve"]


@pytest.mark.parametrize("cure", ["Salve, heals 9, 2 friends", "Salve, heals 9, 2 shots", "Salve, heals 9, x2"])
def test_a_cure_that_reaches_two_raises_two(cure):
    cast = felled(fight(A=hero(cure), B=hero(), C=hero(), F=foe()), "B", "C")
    assert [name for each in played(cast, "A") for name in each.at] == ["B", "C"]


@pytest.mark.parametrize("cure", ["Second Wind, self, heals 9", "Salve, heals 9, only beast", "Ward, 5 temp HP"])
def test_what_cannot_raise_a_friend_is_no_help(cure):
    assert used(felled(fight(A=hero("Axe, 50", cure), B=hero(), F=foe()), "B")) == ["Axe"]


def test_healing_that_goes_on_is_given_once():
    cast = felled(fight(A=hero("Axe, 5", "Balm, heals 1, each turn, x2, 1 use"), B=hero(), F=foe()), "B")
    assert used(cast) == ["Balm"]
    assert used(changed(cast.attack(1, "Balm", [2], {}).fight, "A", spent_uses=())) == ["Axe"]


def test_a_medicine_check_waits_for_a_failure_or_for_the_fight_to_be_decided():
    cast = felled(fight(A=hero("Axe, 5"), B=hero(), C=hero(), F=foe()), "B", "C")
    assert aimed(cast) == [("Axe", "F")]
    assert aimed(changed(cast, "C", failures=1)) == [("stabilize", "C")]
    assert aimed(felled(cast, "F")) == [("stabilize", "B")]


def test_in_osr_only_revive_reaches_deaths_door():
    def helped(*cures):
        cast = fight("osr-mighty", A=hero(*cures, **SCORES), B=hero(hp=1, fate=0, **SCORES), F=foe())
        return used(given(felled(cast, "B"), "damage", "B", amount=2))

    assert (helped(SALVE), helped(SALVE, "Revive, revives")) == (["stabilize"], ["Revive"])


LEGEND = {"counters": ["Legendary actions 3/3, each turn"]}
TAIL = "Tail, 2, legendary, spends 1 Legendary actions"


def test_a_legendary_attack_comes_after_each_turn_of_anothers_while_it_can_be_paid_for():
    cast = fight(F=foe("Bite, 1", TAIL, **LEGEND), **{name: hero("Axe, 1") for name in "ABCD"})
    assert "".join(each.attack[0] for each in played(cast, rounds=2)) == "BATATATA" * 2
    grouped = cast.but(groups=dict.fromkeys((2, 3, 4, 5), 1))
    assert "".join(each.attack[0] for each in played(grouped)) == "BATATATA"


def test_it_comes_after_a_dying_heros_turn_and_after_repeat_saves():
    hold = "Hold, WIS 99, poisoned, save ends"
    cast = felled(fight(F=foe(hold, TAIL, **LEGEND), A=hero(), B=hero(), G=foe()), "B")
    made = [(each.by, each.attack) for each in played(cast, aim=Aim.FOCUS, seed=1)]
    assert made == [("F", "Hold"), ("A", "roll"), ("F", "Tail"), ("B", "roll"), ("F", "Tail"), ("F", "Tail")]


def test_legendary_actions_go_as_far_as_they_can():
    def spent(heroes):
        sweep = "Sweep, 5, legendary, spends 3 Legendary actions"
        return used(fight(A=foe(TAIL, sweep, **LEGEND), **{f"H{each}": hero() for each in range(heroes)}))

    assert (spent(3), spent(1)) == (["Tail"] * 3, ["Sweep"])


def test_a_creature_that_cannot_act_makes_no_legendary_attack():
    cast = fight(H=hero("Axe, 1"), A=foe(TAIL, **LEGEND))
    assert used(given(cast, "condition", "A", name="Stunned")) == []


def test_a_side_that_acts_together_plays_whole_turns():
    wolves = {name: foe("Bite, 1", "Kick, 1, bonus action") for name in ("W1", "W2")}
    cast = fight("cairn", **wolves, W3=foe("Venom, 1, each turn"), A=hero(hp=9), B=hero(hp=20))
    made = [(each.by, each.attack, *each.at) for each in played(cast, aim=Aim.FOCUS)]
    assert made == [("W3", "Venom", "A"), ("W1", "Bite", "B"), ("W2", "Bite", "A"), ("W1", "Kick", "A")]


def test_in_cairn_the_dying_die_if_those_who_stand_can_never_help():
    cast = changed(fight("cairn", A=hero(), B=hero(), F=foe()), "B", status=Status.DYING)
    cast = given(changed(cast, "F", status=Status.DEAD), "condition", "A", name="Held", changes="cannot act")
    assert used(cast, "B", rounds=200) == ["abandon"]


def test_thrift_can_forbid_any_payment_but_help():
    attacks = ("Axe +9, 1", "Blast, 20, 1 use", "Smite, 9, once per turn, level 1", f"{WORD}, level 1")
    cast = felled(fight(A=hero(*attacks, counters=slots(3)), B=hero(hp=2), F=foe()), "B")
    made = played(cast, "A", thrift=lambda sheet, attack, level: False)
    assert [(each.attack, each.adding) for each in made] == [("Word", []), ("Axe", [])]


def test_any_other_refusal_is_a_fault_of_the_forecasts_and_is_not_hidden():
    cast = fight(A=hero("Axe, 1"), F=foe())
    with pytest.raises(Refusal, match="Choose a target"):
        Board(cast).attack(1, cast.sheets[1].attacks[0], [])


def test_an_attack_that_the_table_would_be_refused_for_a_full_sheet_is_not_made():
    cast = fight(A=hero("Axe, 1, gives Marked"), F=foe(hp=1), G=foe())
    for number in range(20):
        cast = given(cast, "condition", "G", name=f"Mark {number}")
    assert aimed(cast, rounds=3) == [("Axe", "F"), ("Axe", "G"), ("Axe", "G")]
