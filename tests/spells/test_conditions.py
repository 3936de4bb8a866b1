"""The conditions and effects that attacks give, and the numbers that conditions change."""

import pytest

from engine.refusal import Refusal
from engine.sheet.validation import validate_sheet
from rulesets import RULESETS
from tests.casts import plain_character
from tests.play import Play
from tests.spells import caster, fifth, started

HOLD = "Hold, WIS 14, paralyzed, save ends"


def test_it_comes_after_the_damage_and_not_to_the_dead_the_immune_or_those_who_pass():
    play = fifth("Web, DEX 12, 0, half, restrained, area", "Crush, 50, prone", bo={"immune": ["restrained"]})
    play.use("Ash", "Web", ["Bo", "Cy"], against={"Bo": 1, "Cy": 12}).expect("Bo", conditions=[]).expect(
        "Cy", conditions=[]
    )
    play.use("Ash", "Web", "Cy", against={"Cy": 11}).expect("Cy", conditions=["Restrained"], hp=50)
    play.use("Ash", "Crush", "Bo").expect("Bo", status="dead", conditions=[])


def test_it_replaces_only_what_the_same_attack_gave_and_each_has_its_own_saves():
    play = started(fifth(HOLD, "Grip, CON 9, paralyzed, save ends"))
    for name in ("Hold", "Hold", "Grip"):
        play.use("Ash", name, "Bo", against={"Bo": 1})
    play.do("next").do("next").expect("Bo", owed=["repeat_save"] * 2).do("roll", "Bo", roll=14)
    assert "One cause of Paralyzed ends for Bo" in play.expect("Bo", conditions=["Paralyzed"]).log()
    play.do("roll", "Bo", roll=8).expect("Bo", conditions=["Paralyzed"], owed=[])


def test_the_saves_owed_for_it_are_cancelled_however_it_ends():
    play = started(fifth(HOLD)).use("Ash", "Hold", "Bo", against={"Bo": 1}).do("next").do("next")
    [offer] = (each for each in play.ruleset.display.offers(play.sheet("Bo"), play.context, []) if each.urgent)
    assert offer.note == "Owes a repeat save of WIS to end Paralyzed: d20 against 14"
    play.use("Ash", "Hold", "Bo", against={"Bo": 1}).expect("Bo", owed=[]).do("next").do("next").do("next")
    play.expect("Bo", owed=["repeat_save"]).do("end_condition", "Bo", condition=play.sheet("Bo").conditions[0].id)
    play.expect("Bo", owed=[])


@pytest.mark.parametrize(
    "line", ["A, STR 30, stunned, save ends", "A, WIS 30, prone, save ends, until the end of its next turn"]
)
def test_no_save_is_owed_that_would_fail_with_no_roll_or_come_too_late(line):
    assert "owes" not in started(fifth(line)).use("Ash", "A", "Bo").do("next").do("next").log()


def test_one_save_ends_both_a_condition_and_its_effect():
    play = started(fifth("Venom, CON 12, 3 poison, ongoing, poisoned, save ends")).use(
        "Ash", "Venom", "Bo", against={"Bo": 1}
    )
    play.expect("Bo", hp=50).do("next").expect("Bo", hp=47).do("next").expect("Bo", owed=["repeat_save"])
    assert not play.do("roll", "Bo", roll=12).expect("Bo", conditions=[]).sheet("Bo").effects


def test_an_effect_is_given_at_the_level_paid_for_and_replaces_its_like(loaded):
    slots = {"counters": ["Level 2 slots 2"]}
    play = fifth("Acid, 1d4 acid, ongoing, for 2 turns, level 1, upcast 1d4", "Mend, heals 2, ongoing", ash=slots)
    play.use("Ash", "Acid", "Bo").use("Ash", "Acid", "Bo").use("Ash", "Mend", "Bo")
    loaded(3, 4)
    play.do("round").expect("Bo", hp=45)


def test_hurt_ends_it_even_through_temporary_hp_and_ends_an_effect_before_it_runs():
    play = fifth("Sleep, 2, unconscious, until hurt", "Bleed, 1, ongoing", "Dream, heals 5, ongoing, until hurt")
    play.use("Ash", "Sleep", "Bo").do("temp", "Bo", amount=5).hit("Bo", 0).expect("Bo", conditions=["Unconscious"])
    play.hit("Bo", 1).expect("Bo", conditions=[], hp=48)
    play.use("Ash", "Bleed", "Cy").use("Ash", "Dream", "Cy").do("round").expect("Cy", hp=49)


def test_a_wait_ends_what_is_brief_and_only_a_brief_concentration():
    play = fifth(HOLD, "Curse, gives Cursed, concentration", "Haze, gives Hazy, for 10 turns, concentration")
    play.use("Ash", "Hold", "Bo", against={"Bo": 1}).use("Ash", "Curse", "Bo").do("wait", hours=1)
    play.expect("Bo", conditions=["Cursed"]).expect("Ash", concentrating="Curse")
    play.use("Ash", "Haze", "Bo").expect("Bo", conditions=["Hazy"]).do("wait", hours=1).expect("Ash", concentrating="")


def test_an_old_concentration_ends_before_the_new_one_lands():
    play = fifth("Stun, stunned, concentration", "Net, DEX 10, restrained, concentration").use("Ash", "Stun", "Bo")
    play.use("Ash", "Net", "Bo", against={"Bo": 10}).expect("Bo", conditions=[]).expect("Ash", concentrating="Net")


def test_of_several_with_one_name_only_the_newest_changes_anything():
    play = fifth("Axe +0, 1", "Boon, gives Blessed, to hit +5").use("Ash", "Boon", "Ash")
    play.use("Ash", "Axe", "Bo", roll=5).expect("Bo", hp=49)
    play.do("condition", "Ash", name="blessed", changes="to hit +1").use("Ash", "Axe", "Bo", roll=8).expect("Bo", hp=49)


@pytest.mark.parametrize("game", ["5e-2014", "atomic", "plain", "osr-mighty"])
def test_to_hit_defense_and_damage_in_each_game_that_rolls_to_hit(game, loaded):
    ruleset, against = RULESETS[game], {"against": {"Bo": 10}} if game == "osr-mighty" else {}
    play = Play(
        game, **{name: plain_character(ruleset, "hero", 30) | {"attacks": ["A +0, 2"]} for name in ("Ash", "Bo")}
    )
    play.do("condition", "Ash", name="Blessed", changes={"to_hit": "1d4", "damage": "1d6"})
    play.do("condition", "Ash", name="Sore", changes={"to_hit": "-1"}).do(
        "condition", "Bo", name="Ward", changes={"defense": 2}
    )
    play.use("Ash", "A", "Bo", roll=10, conditions_roll=2, **against).expect("Bo", hp=30)
    loaded(3)
    play.use("Ash", "A", "Bo", roll=10, rolls=[5], **against).expect("Bo", hp=23)
    assert "+ Blessed 3 − Sore 1 = 12 against 12" in play.log()


def test_a_conditions_damage_is_doubled_by_a_critical_and_goes_only_with_a_roll_to_hit():
    play = fifth("Axe +0, 1d4 slashing", "Dart, 1 force", bo={"resist": ["slashing"]})
    play.do("condition", "Ash", name="Mark", changes="damage +1d6").do(
        "condition", "Ash", name="Flame", changes="damage +3 fire"
    )
    play.use("Ash", "Axe", "Bo", roll=20, rolls=[1, 1, 4, 4]).expect("Bo", hp=42).use("Ash", "Dart", "Bo").expect(
        "Bo", hp=41
    )


def test_every_save_takes_a_conditions_dice(loaded):
    play = fifth("Zap, CON 12, 9", bo={"role": "villain"}).do("condition", "Bo", name="Blessed", changes="saves +1d4")
    play.do("condition", "Bo", name="Aura", changes="saves +1")
    loaded(3, 3, 2, 4)
    play.use("Ash", "Zap", "Bo", against={"Bo": 8}).expect("Bo", hp=50)
    assert play.do("ask_check", "Bo", score="wis_save", against=12).do("check", "Bo", roll=8).sheet("Bo").check.passed
    play.hit("Bo", 50).do("round")
    notes = [each.note for each in play.ruleset.display.offers(play.sheet("Bo"), play.context, [])]
    assert "Owes a death save: d20 +1 +1d4 against 10" in notes
    assert play.ruleset.action("roll").odds(play.sheet("Bo"), play.context, {}, []) == "Chance to pass: 73%"
    play.do("roll", "Bo", roll=7).expect("Bo", successes=1).do("round").do("roll", "Bo", roll=1).expect(
        "Bo", failures=2
    )


def test_a_blessing_counts_in_the_chance_to_live():
    play = fifth().hit("Ash", 50).do("condition", "Ash", name="Blessed", changes="saves +1d4")
    assert "Lives 77%" in play.ruleset.display.summary(play.sheet("Ash"), play.context).peril


@pytest.mark.parametrize(("game", "dice", "die"), [("5e-2024", (3, 15), 15), ("osr-track", (2, 5, 1), 5)])
def test_advantage_from_a_condition_or_the_attack_and_its_cancelling(game, dice, die, loaded):
    attacks = {"attacks": ["A +0, 1", "B +0, 1, with advantage"]}
    play = Play(game, **{name: plain_character(RULESETS[game], "hero", 30) | attacks for name in ("Ash", "Bo")})

    def note(name):
        return play.ruleset.attack_rules.note(play.everyone.swing(1, name, [2], {}))

    assert (note("A"), note("B")) == ("", "Advantage: it is B")
    play.do("condition", "Ash", name="Reckless", changes="attacks with advantage")
    loaded(*dice)
    assert [event["die"] for event in play.use("Ash", "A", "Bo").events if "die" in event] == [die]
    play.do("condition", "Bo", name="Blurred", changes="attacked with disadvantage")
    assert note("A") == "One die: Ash is Reckless, but Bo is Blurred"


def test_one_targets_condition_does_not_change_the_die_of_an_area():
    play = fifth("Sweep +0, 1, area, with advantage")
    play.do("condition", "Bo", name="Blurred", changes="attacked with disadvantage")
    assert play.ruleset.attack_rules.note(play.everyone.swing(1, "Sweep", [2, 3], {})) == "Advantage: it is Sweep"


def test_an_area_that_is_critical_on_one_target_deals_the_others_the_first_half_of_each_group_of_dice(loaded):
    play = fifth("Sweep +9, 2d6+1d4, area")
    play.do("condition", "Bo", name="Paralyzed")
    loaded(1, 2, 5, 6, 3, 4)
    play.use("Ash", "Sweep", ["Bo", "Cy"], roll=15).expect("Bo", hp=50 - 21).expect("Cy", hp=50 - 6)


@pytest.mark.parametrize("game", ["5e-2024", "osr-mighty", "cairn", "plain", "atomic"])
def test_whoever_cannot_act_neither_attacks_nor_helps(game):
    ruleset = RULESETS[game]
    play = Play(game, **{name: plain_character(ruleset) | {"attacks": ["A, 1"]} for name in ("Ash", "Bo")})
    play.do("condition", "Ash", name="Held", changes={"cannot_act": True})
    assert "no state" in play.refuses_use("Ash", "A", "Bo")
    if game != "atomic":
        play.correct("Bo", status="dying", **({} if game == "cairn" else {"hp": 0}))
        assert "no state" in play.refuses(
            "stabilize", "Bo", by="Ash", **({"attribute": "smart"} if "osr" in game else {})
        )


def test_being_kept_from_acting_breaks_no_concentration():
    play = fifth().do("concentrate", "Ash", name="Bless").do("condition", "Ash", name="Held", changes="cannot act")
    play.expect("Ash", concentrating="Bless")


def test_a_pool_is_spent_on_the_weakest_first_and_only_on_the_right_kind():
    cast = {name: {"role": "npc", "max_hp": hp} for name, hp in (("Bo", 7), ("Cy", 3), ("Di", 5))}
    sleep = "Sleep, unconscious, up to 2d8 HP, area, only humanoid"
    play = Play("5e-2014", Ash=caster(sleep), Ed={"max_hp": 1, "kind": "undead"}, **cast)
    play.use("Ash", "Sleep", ["Bo", "Cy", "Di", "Ed"], rolls=[4, 4])
    assert [name for name in play.ids if play.sheet(name).conditions] == ["Cy", "Di"]
    assert "Ed is unaffected by Ash's Sleep" in play.log()
    play.use("Ash", "Sleep", "Bo", typed_total="7").expect("Bo", conditions=["Unconscious"])


def test_a_word_kills_whoever_it_affects_and_is_paid_for_in_any_case():
    play = fifth("Word, kills, up to 40 HP, 2 uses").do("concentrate", "Bo", name="Fly").use("Ash", "Word", "Bo")
    play.expect("Bo", hp=50).hit("Bo", 10).use("Ash", "Word", "Bo").expect("Bo", status="dead", concentrating="")
    assert "no use" in play.refuses_use("Ash", "Word", "Cy")


def test_temporary_hp_by_an_attack():
    play = fifth("Ward, 1d4+4 temp HP, self, level 1, upcast 5", "Jinx, prone", ash={"counters": ["Level 2 slots 2"]})
    play.use("Ash", "Ward", rolls=[2]).expect("Ash", temp_hp=11).use("Ash", "Ward", "Ash", typed_total="13")
    assert "no dice" in play.expect("Ash", temp_hp=13).refuses_use("Ash", "Jinx", "Bo", typed_total="3")


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"shots": [{"attack": "A", "left": 0}]}, "shots"),
        (
            {"conditions": [{"id": 1, "name": "A", "turns": None, "changes": {"to_hit": "+1"}}]},
            "changes what it cannot",
        ),
    ],
)
def test_a_sheet_from_outside_is_refused_if_these_cannot_be_played(changed, cause):
    play = fifth()
    with pytest.raises(Refusal, match=cause):
        validate_sheet(play.ruleset, play.ruleset.stored(play.sheet("Ash")) | changed, play.context)
