"""Dice, or a creature, that were in the text and are not in the result get a flag."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.bestiary.reading import read_book
from rulesets import RULESETS
from tests.rulesets.bestiary.stat_blocks import HERON, SAMPLES
from tests.rulesets.bestiary.test_stat_blocks import read

# Each @ becomes dice that are nowhere else in the book, and each # the creature's HP.
STATS = {
    "5e-2014": [
        "Medium beast, any\n**Armor Class** 13\n**Hit Points** #\n**Challenge** 1\n### Actions",
        "AC 13\nHP #\nSpeed 30 ft.",
        "**Armour Klass** 13\n**Hit Points** #",
        "Armor Class 13\nHealth #",
    ],
    "cairn": ["# HP, 1 Armor, 9 STR, 9 DEX, 9 WIL, bite (@)", "# HP, claw @ twice, gaze (@ WIL)", "Hits #, bite (@)"],
    "plain": [
        "AC 6 [13], HD 2 (#hp), Att 1 × bite (@ + @ fire or @), THAC0 19 [0], NA @",
        "AC 12, HP #, ATK 2 bite +2 (@) and a stare for @",
        "Defence 12, HP #, bites for @",
    ],
    "osr-mighty": ["M: 1, D: 3, S: 0\nHP: #\nAttacks:\n- Nip +1: @ (and @ more)", "Might 1, Deft 3\nHP: #\n- Nip: @"],
}
LINES = [
    *("***Bite.*** Melee Weapon Attack: +4 to hit. Hit: 5 (@) fire damage, or 6 (@) fire damage if it is angry.",),
    *("**Spit:** DC 12 Dexterity saving throw, @ acid damage.", "claw => @", "#### Stomp\n@ to all nearby"),
    *("- Tail +2: @", "- **Critical Damage**: loses @ STR.", "It sleeps for @ days.", "| 1 | @ |", "It is shy."),
]
ANY_STATS = [each for stats in STATS.values() for each in stats]


def flags(book):
    return " ".join([*book.faults, *(" ".join([*each.doubts, each.about_unused_dice]) for each in book.entries)])


def with_own_dice(text):
    sides = iter(range(11, 100))
    return re.sub("@", lambda _: f"2d{next(sides)}", text)


def assert_no_dice_are_lost(text, book):
    result = " ".join(f"{attack.damage} {attack.heals}" for each in book.entries for attack in each.sheet.attacks)
    assert set(re.findall(r"2d\d\d", text)) <= set(re.findall(r"2d\d\d", f"{result} {flags(book)}"))


@pytest.mark.parametrize("ruleset", STATS)
@given(data=st.data())
def test_no_dice_and_no_creature_vanish_from_a_text(ruleset, data):
    # One is sure to be read. The others can be mistyped, or of another game.
    stats = data.draw(
        st.permutations([STATS[ruleset][0], *data.draw(st.lists(st.sampled_from(ANY_STATS), max_size=3))])
    )
    gap = data.draw(st.sampled_from(["\n", "\n\n"]))
    blocks = []
    for number, each in enumerate(stats):
        name = data.draw(st.sampled_from(["## Beast {}", "Beast {}", "**Beast {}**"])).format("ABCD"[number])
        lines = data.draw(st.lists(st.sampled_from(LINES), max_size=4))
        blocks.append(gap.join([name, re.sub("#(?!#| A)", str(number + 5), each), *lines]))
    text = with_own_dice("\n\n".join(blocks))
    book = read_book(text, RULESETS[ruleset])
    assert len(book.entries) + len(book.faults) >= len(stats)
    # What was left out took its dice with it, and said so.
    if not book.faults:
        assert [each.sheet.max_hp for each in book.entries] == list(range(5, 5 + len(stats)))
        assert_no_dice_are_lost(text, book)


@given(
    st.lists(st.tuples(st.sampled_from(["actions", "special_abilities", "lair"]), st.sampled_from(LINES)), max_size=6)
)
def test_no_dice_vanish_from_json(features):
    bits, export = {"name": "A", "hit_points": 5}, {"Name": "B", "HP": {"Value": 5}}
    for key, words in features:
        bits.setdefault(key, []).append({"name": "Trick", "desc": words})
        export.setdefault(key.title(), []).append({"Name": "Trick", "Content": words})
    text = with_own_dice(json.dumps([bits, export, {"title": "C", "health": 5}]))
    book = read_book(text, RULESETS["5e-2014"])
    assert (len(book.entries), book.faults) == (2, ["Creature 3: Name is needed."])
    assert_no_dice_are_lost(text, book)


def test_dice_that_are_written_twice_and_read_once_are_flagged():
    [newt] = read("cairn", "Newt\n2 HP, 3 STR, 4 DEX, 5 WIL, nip (d4)\n- Its spit does 1d4, and 2d6 to fish.")
    assert (newt.doubts, newt.about_unused_dice) == ((), "Dice that are only in its notes: 1d4 and 2d6.")


def test_dice_with_no_attack_at_all_are_a_doubt():
    [newt] = read("cairn", "Newt\n2 HP, 3 STR, 4 DEX, 5 WIL\n- Nips for d4.")
    assert newt.doubts == ("No attack was found, though its text has dice.",)


def test_dice_in_a_key_that_is_not_read_are_flagged():
    [heron] = read("5e-2014", json.dumps(HERON | {"lair": ["3d8 cold"], "image": "/3d20.png"}))
    assert heron.doubts == ("The file has dice for it that are not in its notes or attacks: 3d8.",)


def test_a_creature_that_was_passed_over_is_named():
    book = read_book("Newt\n2 HP, 3 STR, nip (d4)\n\nEft\nHits 3, nip (d4)", RULESETS["cairn"])
    assert book.faults == ["“Hits 3, nip (d4)”, near Newt: This looks like a creature, and was not read."]


def test_the_numbers_of_a_web_are_no_creature():
    text = "Spider\nAC 9\nHP 5\nActions\nWeb. It spins a web, which can be cut (with\nAC 10; hp 5; no fire)."
    book = read_book(text, RULESETS["5e-2014"])
    assert (len(book.entries), book.faults) == (1, [])


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sound_book_has_no_such_fault(sample):
    assert not read_book(SAMPLES[sample][1], RULESETS[SAMPLES[sample][0]]).faults
