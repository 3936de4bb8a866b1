"""The chances shown for spells and riders are the share of all dice that do it."""

import pytest

from engine.attacks.odds import attack_odds, odds_in_words
from tests.engine.attacks.test_attack_odds import assert_odds_are_true, swing_of
from tests.spells import cairn, fifth

FRAIL = {"role": "villain", "max_hp": 5}
SLOT = {"counters": ["Level 2 slots 1"]}


@pytest.mark.parametrize(
    ("attacks", "bo", "said"),
    [
        (["A +0, 1d2", "R, 1d2 fire, once per turn"], {}, {"adding": ["R"]}),
        (["A +0, 1d2+1", "R, after A, DEX 11, 1d4, half, prone"], {"traits": ["evasion"]}, {"roll": 15}),
        (["A +0, prone", "R, after A, CON 11, 1d4+2, poisoned"], {"immune": ["prone"]}, {"roll": 15}),
        (["A, WIS 9, 1d4, level 1, upcast 1d4, frightened"], {"traits": ["magic resistance"]}, {}),
        (["A, CON 11, kills"], {}, {}),
        (["A +0, 1d4+3"], {"role": "npc", "traits": ["undead fortitude"]}, {}),
        (["A +0, 1", "R, after A, CON 11, 1d4+1", "S, 9, after A, only undead"], {}, {"roll": 15, "typed_total": "2"}),
    ],
)
def test_riders_slots_and_traits(attacks, bo, said):
    assert 0 < assert_odds_are_true(fifth(*attacks, ash=SLOT, bo=FRAIL | bo), **said).drop < 1


@pytest.mark.parametrize(
    ("line", "said"), [("A +0, 3", {}), ("A +0, 3", {"roll": 8}), ("A, CON 12, 5", {"against": {2: 10}})]
)
def test_conditions_dice(line, said):
    play = fifth(line, bo=FRAIL).do(
        "condition", ["Ash", "Bo"], name="Blessed", changes="to hit +1d4, saves +1d4, damage +1d2"
    )
    assert 0 < assert_odds_are_true(play, **said).drop < 1


@pytest.mark.parametrize(
    ("attacks", "bo", "said", "words"),
    [
        (["A, WIS 11, paralyzed"], {}, {}, "fails the save 50% · Paralyzed"),
        (["A, WIS 11, paralyzed"], {"counters": ["Legendary resistance 1"]}, {}, "spends a legendary resistance 50%"),
        (
            ["A, WIS 11, paralyzed"],
            {"counters": ["Legendary resistance 1"]},
            {"against": {2: 3}},
            "spends a legendary resistance",
        ),
        (["A, WIS 11, paralyzed"], {"counters": ["Legendary resistance 1"]}, {"against": {2: 11}}, "saves"),
        (["A +0, 1", "R, after A, CON 11, stunned"], {}, {}, "hit 55% · Stunned 28% · dropped 0%"),
        (["A, prone, only beast"], {}, {}, "unaffected"),
        (["A, prone, up to 5d8"], {}, {}, "50 HP of the pool"),
        (["A +0, 1", "R, after A, kills, up to 5d8"], {}, {}, "hit 55%"),
        (["A +0, 1", *(f"R{number}, after A, 1" for number in range(5))], {}, {}, "hit 55%"),
        (["A, 1d4+2 cold + 1d4 fire"], {"max_hp": 5, "traits": ["undead fortitude"]}, {}, ""),
        (["A, 8d6 fire + 8d6 cold + 8d6 acid"], {}, {}, ""),
        (["A +0, 1d8, prone"], {}, {"roll": 15, "typed_total": "7"}, "hit · Prone · 7 HP: 43 left"),
    ],
)
def test_in_words(attacks, bo, said, words):
    play = fifth(*attacks, bo=bo)
    assert odds_in_words(play.ruleset, swing_of(play, **said), play.sheet("Bo")) == words


def test_what_a_drain_or_a_joint_attack_with_riders_would_drop_is_left_unsaid():
    play = cairn("Axe, d8", "Trip, prone, after Axe")
    alone = play.everyone.swing(2, "Club", [1], {})
    together = play.everyone.swing(1, "Axe", [3], {}, others=[(2, "Club")])
    assert [attack_odds(play.ruleset, each, each.targets[0]).drop for each in (alone, together)] == [None, None]
