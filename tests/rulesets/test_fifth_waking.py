"""Whoever wakes in an encounter is prone until their turn."""

import pytest

from tests.play import Play


def fight(**bo):
    play = Play("5e-2024", Ash={"max_hp": 9, "attacks": ["Balm, heals 3"]}, Bo={"max_hp": 9} | bo, Cy={"max_hp": 9})
    return play.do("start", initiative={"Ash": 2, "Bo": 1}).hit("Bo", 9, spare=True)


def is_prone(play, name="Bo"):
    return play.sheet(name).has("prone")


@pytest.mark.parametrize(
    ("role", "do", "keys"),
    [
        ("hero", "heal", {"amount": 1}),
        ("hero", "attack", {"by": "Ash", "with": "Balm"}),
        ("npc", "stabilize", {"by": "Ash", "automatic": True}),
    ],
)
def test_they_are_prone_until_their_turn_starts(role, do, keys):
    play = fight(role=role).do(do, "Bo", **keys)
    assert is_prone(play) and not is_prone(play.do("next"))


def test_whoever_wakes_on_their_own_turn_stands_up():
    play = fight().do("condition", "Bo", name="Prone").do("next").do("roll", "Bo", roll=20)
    assert not is_prone(play.expect("Bo", hp=1))


def test_it_outlasts_the_fight_but_not_a_wait():
    play = fight().do("heal", "Bo", amount=1).do("condition", "Ash", name="Prone").do("end")
    assert is_prone(play) and not is_prone(play.do("wait", hours=1)) and is_prone(play, "Ash")


def test_a_correction_a_raising_and_a_bystanders_waking_leave_nobody_prone():
    assert not is_prone(fight().correct("Bo", hp=3).expect("Bo", status="standing"))
    assert not is_prone(fight().hit("Bo", 9).do("raise", "Bo"))
    assert not is_prone(fight().hit("Cy", 9).do("heal", "Cy", amount=1), "Cy")


def test_someone_who_cannot_be_prone_is_healed_all_the_same():
    assert not is_prone(fight(immune=["prone"]).do("heal", "Bo", amount=1).expect("Bo", hp=1))
