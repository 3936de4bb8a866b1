"""Changing an attack, and the counters that attacks call for."""

import pytest

from engine.counters.lines import write_line
from engine.counters.missing import missing_counters
from engine.refusal import Refusal
from tests.play import Play


def ash(*attacks, **more):
    return Play("5e-2024", Ash={"max_hp": 9, "attacks": list(attacks), **more}, Bo={"max_hp": 9})


def test_a_renamed_attack_is_still_spent():
    play = ash("Ray, 1, recharge 6, 2 shots", "Club, 1").do("attack", "Bo", by="Ash", **{"with": "Ray"})
    sheet = play.do("add_attack", "Ash", was="Ray", name="Beam", damage="2", recharge=6, shots=2).sheet("Ash")
    assert ([each.name for each in sheet.attacks], sheet.recharging) == (["Beam", "Club"], ("Beam",))
    assert sheet.shots_of(sheet.attacks[0]).left == 1
    with pytest.raises(Refusal, match="no attack called “Ray”"):
        play.do("add_attack", "Ash", was="Ray", name="Beam", damage="2")


def test_each_missing_counter_is_offered_once():
    attacks = ["A, 1, spends 2 Arrows", "B, 1, spends Arrow", "C, 1, legendary", "D, 1, level 3", "E, 1, level 1"]
    sheet = ash(*attacks, "F, 1, spends Ki", counters=["Level 2 slots 0/2", "Ki 0"]).sheet("Ash")
    assert [(each.attack, write_line(each.counter)) for each in missing_counters(sheet)] == [
        ("A", "Arrows: 20"),
        ("C", "Legendary actions: 3 of 3, each turn"),
        ("D", "Level 3 slots: 2 of 2, each night"),
    ]
