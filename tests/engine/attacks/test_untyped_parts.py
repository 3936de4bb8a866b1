"""Damage that is typed with a type for only some of its parts."""

import pytest

from engine.attacks.totals import read_total
from engine.checks.asked_check import AskedCheck
from engine.checks.settling import damage_values
from engine.dice.amounts import read_parts
from engine.dice.damage_sums import damage_parts
from engine.refusal import Refusal
from rulesets import RULESETS

FIFTH = RULESETS["5e-2024"]
SWORD, BITE = "1d8+3 slashing", "d10 piercing + d6 fire"


@pytest.mark.parametrize(
    ("damage", "typed", "total"),
    [
        (SWORD, "8 + 6 radiant", {"slashing": 8, "radiant": 6}),
        (SWORD, "5+3+6rad", {"slashing": 8, "radiant": 6}),
        (SWORD, "8, 6 radiant and 2 fire", {"slashing": 8, "radiant": 6, "fire": 2}),
        (SWORD, "8 + (4+2) radiant", {"slashing": 8, "radiant": 6}),
        (SWORD, "6 radiant + 8", {"slashing": 8, "radiant": 6}),
        (SWORD, "5+3 slashing", {"slashing": 8}),
        (SWORD, "5 slashing + 3", {"slashing": 8}),
        (SWORD, "8 s + 4+2 radiant", {"slashing": 8, "radiant": 6}),
        (SWORD, "6 radiant", {"radiant": 6}),
        ("1d8", "8 + 6 radiant", {"": 8, "radiant": 6}),
        (BITE, "9 + 3 fire", {"piercing": 9, "fire": 3}),
        (BITE, "9 piercing + 3", {"piercing": 9, "fire": 3}),
        (BITE, "6+3 piercing + 3 fire", {"piercing": 9, "fire": 3}),
        (BITE, "9 + 3 + 6 radiant", {"piercing": 9, "fire": 3, "radiant": 6}),
    ],
)
def test_what_has_no_type_has_the_attacks(damage, typed, total):
    assert read_total(FIFTH, damage_parts(damage, FIFTH.damage_types), typed) == total


def test_one_number_cannot_stand_for_two_types():
    with pytest.raises(Refusal, match=r"such as 5 piercing \+ 5 fire"):
        read_total(FIFTH, damage_parts(BITE, FIFTH.damage_types), "12 + 6 radiant")


def test_the_total_of_a_checks_damage_has_its_type():
    check = AskedCheck(id=1, score="dex_save", name="Dexterity save", damage="2d6 fire")
    assert damage_values(FIFTH, check, "8 + 6 force") == {"amount": {"fire": 8, "force": 6}}


@pytest.mark.parametrize(
    ("typed", "chosen", "parts"),
    [
        ("8 + 6 radiant", "cold", {"cold": "8", "radiant": "6"}),
        ("2d6+3 slashing", "cold", {"slashing": "2d6+3"}),
        ("1d8+3 + 2d6+1 radiant + 2", "cold", {"cold": "1d8+3+2", "radiant": "2d6+1"}),
        ("8+3", "cold", {"cold": "8+3"}),
        ("8+3 slashing", "", {"slashing": "8+3"}),
    ],
)
def test_a_hit_falls_back_on_the_type_that_was_chosen(typed, chosen, parts):
    assert {type: each.text for type, each in read_parts(typed, FIFTH.damage_types, chosen).items()} == parts
