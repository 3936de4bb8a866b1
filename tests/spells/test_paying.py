"""Slots, shots, riders and legendary actions."""

import pytest

from engine.fight.group_attacks import next_attacker
from tests.play import Play
from tests.spells import cairn, caster, fifth, started

SLOTS = {"counters": ["Level 1 slots 1", "Level 3 slots 1", "Level 3 pact slots 1", "Level 5 slots 1"]}
SNEAK = "Sneak, 1d6, once per turn"


def slots(play):
    return [each.value for each in play.sheet("Ash").counters]


def test_the_lowest_slot_goes_first_and_a_pact_slot_on_a_tie():
    play = fifth("Bolt, 1d4 fire + 1d6 cold, level 2, upcast 1d8", ash=SLOTS, bo={"immune": ["fire"]})
    assert slots(play.use("Ash", "Bolt", "Bo", rolls=[1, 2, 8]).expect("Bo", hp=48)) == [1, 0, 1, 1]
    assert slots(play.use("Ash", "Bolt", "Cy", level=5, rolls=[1, 1, 8, 8, 8]).expect("Cy", hp=24)) == [1, 0, 1, 0]
    assert "level 2 or higher" in play.refuses_use("Ash", "Bolt", "Bo", level=1)
    assert "no slot of level 5 left" in play.refuses_use("Ash", "Bolt", "Bo", level=5)


@pytest.mark.parametrize("step", [{"do": "next"}, {"do": "round"}, {"do": "wait", "hours": 1}, {"do": "short_rest"}])
def test_shots_are_lost_with_the_next_turn_or_with_time(step):
    play = fifth("Darts, 1, 2 shots, level 1, upcast shot", ash=SLOTS)
    if step["do"] == "next":
        started(play)
    assert play.use("Ash", "Darts", "Bo", level=3).use("Ash", "Darts", "Bo", level=5).sheet("Ash").shots[0].left == 2
    assert slots(play.do(**step).use("Ash", "Darts", "Bo")) == [0, 0, 1, 1]


def test_shots_go_on_under_one_concentration_and_give_nothing_without_it():
    play = (
        fifth("Bless, gives Blessed, 3 shots, concentration, 1 use").use("Ash", "Bless", "Bo").use("Ash", "Bless", "Cy")
    )
    play.expect("Bo", conditions=["Blessed"]).do("drop", "Ash")
    play.use("Ash", "Bless", "Ash").expect("Ash", conditions=[], concentrating="")


def test_a_counter_can_refill_each_turn_and_with_any_rest():
    play = fifth(ash={"counters": ["Legendary actions 0/3, each turn"]}).do("wait", hours=1)
    assert slots(play) == [0] and slots(play.do("short_rest")) == [3]


def test_a_rider_is_added_once_a_turn_and_a_miss_does_not_use_it_up():
    play = started(fifth("Axe +0, 1", SNEAK))
    add = {"adding": ["Sneak"], "rolls": [5]}
    play.use("Ash", "Axe", "Bo", roll=2, **add).use("Ash", "Axe", "Bo", roll=10, **add).expect("Bo", hp=44)
    assert "in this turn" in play.refuses_use("Ash", "Axe", "Bo", roll=10, **add)
    play.do("next").use("Ash", "Axe", "Bo", roll=10, **add).do("end")
    play.use("Ash", "Axe", "Bo", roll=10, **add).use("Ash", "Axe", "Bo", roll=10, **add).expect("Bo", hp=26)


@pytest.mark.parametrize("line", ["A, 1", "A +0, 1, area", "A +0, prone", "A +0, 1, ongoing", "A, DEX 10, 1"])
def test_a_rider_needs_a_hit_with_ordinary_damage(line):
    assert "cannot be added" in fifth(line, SNEAK).refuses_use("Ash", "A", "Bo", adding=["Sneak"])


def test_a_rider_is_paid_for_only_on_a_hit_and_makes_one_hit_with_it():
    play = fifth(
        "Axe +0, 1", "Smite, 1d8 radiant, once per turn, level 1, upcast 1d8", ash=SLOTS, bo={"role": "villain"}
    )
    assert slots(play.use("Ash", "Axe", "Bo", roll=2, adding=["Smite"])) == [1, 1, 1, 1]
    play.do("concentrate", "Bo", name="Fly").use(
        "Ash", "Axe", "Bo", roll=10, adding=["Smite"], level=3, rolls=[1, 2, 3]
    )
    assert slots(play.expect("Bo", hp=43, owed=["concentration"])) == [1, 0, 1, 1]
    assert "no slot" in play.refuses_use("Ash", "Axe", "Bo", adding=["Smite"], level=4)


def test_a_rider_after_an_attack_comes_for_as_long_as_it_can_be_paid_for():
    play = fifth("Net +0, prone", "Barbs, 4 piercing, after Net, 1 use")
    play.use("Ash", "Net", "Bo", roll=10, adding=["Barbs"]).use("Ash", "Net", "Bo", roll=10).expect("Bo", hp=46)


def test_a_riders_save_decides_only_its_own_and_keeps_its_dice_single():
    play = fifth(
        "Bite +0, 1d4", "Venom, after Bite, CON 12, 1d6 poison, poisoned", "Holy, 1d8, after Bite, only undead", SNEAK
    )
    play.use("Ash", "Bite", "Bo", roll=20, against={"Bo": 12}, adding=["Sneak"], rolls=[1, 1, 6, 8, 8, 2, 2])
    play.expect("Bo", hp=44, conditions=[])
    assert "Bo is unaffected by Ash's Holy" in play.log() and "Bo saves against Ash's Venom" in play.log()
    play.use("Ash", "Bite", "Cy", roll=20, against={"Cy": 1}, rolls=[1, 1, 6]).expect(
        "Cy", hp=42, conditions=["Poisoned"]
    )


def test_a_rider_withers_by_its_own_damage_and_concentrates_as_it_is_paid_for():
    play = fifth(
        "Axe +0, 10",
        "Rot, 4 cold, after Axe, withers",
        "Sear, 2, ongoing, after Axe, concentration",
        bo={"resist": ["cold"]},
    )
    play.use("Ash", "Axe", "Bo", roll=10).expect("Bo", hp=38, max_hp=48).expect("Ash", concentrating="Sear")
    assert play.sheet("Bo").effects and not play.do("drop", "Ash").sheet("Bo").effects


def test_a_typed_total_holds_the_plain_riders_and_the_app_rolls_the_others(loaded):
    play = fifth("Axe +0, 1d8 slashing", SNEAK, "Venom, after Axe, CON 30, 1d4 poison")
    loaded(3)
    play.use("Ash", "Axe", "Bo", roll=10, against={"Bo": 1}, adding=["Sneak"], typed_total="9").expect("Bo", hp=38)


def test_the_app_adds_the_dice_of_a_critical_that_the_total_could_not_foresee(loaded):
    play = fifth("Axe +0, 1d8+3", SNEAK)
    loaded(20, 4, 5)
    play.use("Ash", "Axe", "Bo", adding=["Sneak"], typed_total="9").expect("Bo", hp=32)
    assert "extra dice: 9" in play.log()
    swing = play.everyone.swing(1, "Axe", [2], {"roll": 20}, adding=["Sneak"])
    assert play.ruleset.attack_rules.note(swing).endswith("to 2d8+3 + 2d6")


def test_in_cairn_any_attack_bears_riders_and_only_the_highest_of_a_joint_one():
    play = cairn("Axe, d8", "Trip, prone, after Axe")
    for rolls in ([2, 5], [6, 5]):
        swing = {"others": [(play.ids["Bo"], "Club")], "rolls": rolls}
        play._keep(play.everyone.attack(play.ids["Ash"], "Axe", [play.ids["Cy"]], {}, **swing))
        assert play.sheet("Cy").now("dex") == 9 and bool(play.sheet("Cy").conditions) == (rolls[0] == 6)
    play.expect("Cy", hp=39)


@pytest.mark.parametrize(
    ("line", "ash", "bo", "sides", "note"),
    [
        ("A, d8", False, True, 4, "Impaired"),
        ("A, d8, area", False, True, 8, ""),
        ("A, d8", True, False, 12, "Enhanced"),
        ("A, d8", True, True, 8, ""),
    ],
)
def test_detachments(line, ash, bo, sides, note, monkeypatch):
    monkeypatch.setattr("engine.dice.dice.fair", lambda sides: sides)
    play = cairn(line, ash={"detachment": ash}, bo={"detachment": bo}).do(
        "condition", "Ash", name="Rage", changes="damage +d6"
    )
    assert play.ruleset.attack_rules.note(play.everyone.swing(1, "A", [2], {})).split(",")[0] == note
    play.use("Ash", "A", "Bo").expect("Bo", hp=50 - sides - 6)
    assert ("Detachment" in play.ruleset.display.summary(play.sheet("Bo"), play.context).tags) == bo


def test_a_detachments_attacks_are_areas_and_bear_no_riders():
    play = cairn(bo={"detachment": True}).use("Bo", "Club", ["Ash", "Cy"], rolls=[12, 1])
    play.expect("Ash", hp=38, dex=10).expect("Cy", hp=49)


def test_osr_resists_by_an_attribute_which_is_not_kept_and_mends_by_an_attack():
    ash = caster("Dread +0, resisted by smart, 1", "Axe +0, 1", "Salve, mends 1", mighty=1, deft=1, smart=1)
    play = started(Play("osr-mighty", Ash=ash, Bo={"mighty": 5, "deft": 1, "smart": 3, "defense": 0}))
    play.use("Ash", "Axe", "Bo", roll=3, against={"Bo": 1}).use("Ash", "Dread", "Bo", roll=3, against={"Bo": 1})
    play.expect("Bo", hp=5).use("Ash", "Axe", "Bo", roll=2).expect("Bo", hp=4)
    play.hit("Bo", 4, 2).use("Ash", "Salve", "Bo").expect("Bo", wounds=1, hp=0)


def test_a_joint_attack_takes_a_typed_total_and_the_gms_position_needs_no_note():
    play = cairn("Axe, d8", bo={"detachment": True})
    play._keep(play.everyone.attack(1, "Axe", [2], {}, others=[(3, "Club")], typed_total="3"))
    play.expect("Bo", hp=47)
    assert play.ruleset.attack_rules.note(play.everyone.swing(1, "Axe", [2], {"edge": "enhanced"})) == ""


def test_the_member_of_a_group_with_shots_left_goes_on():
    rays = {"attacks": ["Rays, 1, 2 shots, 1 use"]}
    play = started(fifth(bo=rays, cy=rays)).use("Bo", "Rays", "Ash")
    assert next_attacker([play.sheet("Cy"), play.sheet("Bo")], play.fight.made, "Rays").name == "Bo"
