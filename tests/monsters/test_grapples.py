"""A grapple has no first save, and ends by a later one or when its holder falls."""

import pytest

from engine.refusal import Refusal
from tests.play import Play

GRAB = "Grab, 1, grappled, escape DC 13"


def grappled():
    holders = {name: {"role": "npc", "max_hp": 9, "attacks": [GRAB, "Hex, slowed, concentration"]} for name in "AB"}
    return Play("5e-2024", Bo={"max_hp": 50}, **holders).use("A", "Grab", "Bo").expect("Bo", conditions=["Grappled"])


def test_a_save_at_the_escape_dc_ends_it():
    play = grappled().do("start", initiative={"Bo": 20, "A": 10, "B": 5}).do("next").do("roll", "Bo", roll=12)
    play.expect("Bo", conditions=["Grappled"]).do("next").do("next").do("next").do("roll", "Bo", roll=13)
    play.expect("Bo", conditions=[])


def test_each_holder_lets_go_as_they_fall():
    play = grappled().use("B", "Grab", "Bo").use("A", "Hex", "Bo").hit("A", 9).expect("Bo", conditions=["Grappled"])
    play.do("condition", "B", name="Stunned").expect("Bo", conditions=[])


def test_one_save_frees_them_from_all_of_one_grip_and_from_no_other():
    attacks = ["Coil +5, 1, restrained, escape DC 13", "Grip, grappled, escape DC 13, after Coil"]
    play = Play(
        "5e-2024", Bo={"max_hp": 50}, **{name: {"role": "npc", "max_hp": 9, "attacks": attacks} for name in "AB"}
    )
    for name in "AB":
        play.use(name, "Coil", "Bo", roll=15)
    play.do("start", initiative={"Bo": 20, "A": 10, "B": 5}).do("next").do("roll", "Bo", roll=13)
    play.expect("Bo", conditions=["Grappled", "Restrained"]).do("roll", "Bo", roll=13).expect(
        "Bo", conditions=[], owed=[]
    )


def test_a_holder_lets_go_when_their_last_grapple_is_edited_away_and_not_when_it_is_renamed():
    play = grappled().do("attacks", "A", attacks=[GRAB.replace("Grab", "Clutch")]).expect("Bo", conditions=["Grappled"])
    play.do("attacks", "A", attacks=["Bite, 1"]).expect("Bo", conditions=[])


def test_its_holder_is_renumbered_for_an_archive():
    assert grappled().sheet("Bo").renumbered({2: 7}).conditions[0].held_by == 7


def test_it_needs_something_to_escape():
    with pytest.raises(Refusal, match="gives nothing that could end"):
        Play("5e-2024", Bo={"max_hp": 5, "attacks": ["Grab, 1, escape DC 13"]})


@pytest.mark.parametrize("turn_starts", ["next", "round"])
@pytest.mark.parametrize(("attack", "condition"), [("Grab", "Grappled"), ("Hex", "Slowed")])
@pytest.mark.parametrize("damage", [4, 5])
def test_a_holder_lets_go_even_if_healed_as_soon_as_they_fall(attack, condition, damage, turn_starts):
    play = Play("5e-2024", Bo={"max_hp": 50}, Ash={"max_hp": 5, "attacks": [GRAB, "Hex, slowed, concentration"]})
    if turn_starts == "next":
        play.do("start", initiative={"Bo": 2, "Ash": 1})
    play.use("Ash", attack, "Bo").do("effect", "Ash", name="Acid", damage=damage)
    play.do("effect", "Ash", name="Balm", heal=2).do(turn_starts).expect("Ash", status="standing")
    play.expect("Bo", conditions=[] if damage == 5 else [condition])
