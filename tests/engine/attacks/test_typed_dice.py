"""What the odds and the attack's note make of dice that the table rolled."""

from fractions import Fraction

import pytest

from engine.attacks.odds import attack_odds, odds_in_words
from rulesets import RULESETS
from tests.casts import plain_character
from tests.engine.attacks.test_attack_odds import assert_odds_are_true, swing_of
from tests.play import Play


def duel(game, line="A +2, 1d4"):
    cast = {name: plain_character(RULESETS[game]) | {"attacks": [line]} for name in ("Ash", "Bo")}
    return Play(game, **cast)


def chance_to_hit(play, **said):
    return attack_odds(play.ruleset, swing_of(play, **said), play.sheet("Bo")).hit


@pytest.mark.parametrize("game", ["5e-2024", "5e-2014", "atomic", "plain"])
def test_a_typed_d20_decides_the_chance(game):
    assert [chance_to_hit(duel(game), roll=roll) for roll in (1, 7, 8, 11)] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("said", "chance"),
    [
        ({"roll": 1}, Fraction(1, 2)),
        ({"roll": 11}, Fraction(211, 216)),
        ({"roll": 1, "modifier": -3}, 0),
        ({"roll": 1, "fumble": True}, 0),
        ({"against": {2: 5}}, Fraction(2, 3)),
        ({"roll": 3, "against": {2: 5}}, 1),
        ({"roll": 2, "against": {2: 5}}, 0),
    ],
)
def test_in_osr_the_other_side_still_has_its_die_to_roll(said, chance):
    assert assert_odds_are_true(duel("osr-track"), **said).hit == chance


def test_in_osr_a_typed_die_hits_someone_who_cannot_defend():
    assert chance_to_hit(duel("osr-track").correct("Bo", status="unconscious"), roll=1) == 1


def test_a_die_that_is_not_finished_has_no_odds():
    play = duel("osr-track")
    assert odds_in_words(play.ruleset, swing_of(play, roll=6), play.sheet("Bo")).startswith("A 6 explodes")


SWORD = "A +2, d8+3 bludgeoning + 2d6 cold"
DOUBLED = "double the dice, to 2d8+3 bludgeoning + 4d6 cold"


@pytest.mark.parametrize(
    ("line", "conditions", "said", "note"),
    [
        (SWORD, [], {"roll": 20}, f"A 20 is critical: {DOUBLED}"),
        (SWORD, [], {"roll": 19}, ""),
        (SWORD, ["Paralyzed"], {}, f"Advantage: Bo is paralyzed. A hit on Bo is critical: {DOUBLED}"),
        # The same for a die that misses, which would otherwise give away their AC.
        (SWORD, ["Unconscious"], {"roll": 2}, f"Advantage: Bo is down. A hit on Bo is critical: {DOUBLED}"),
        (SWORD, ["Paralyzed"], {"roll": 1}, "Advantage: Bo is paralyzed"),
        ("A +2, 5", [], {"roll": 20}, ""),
        (
            "A +2, d6, area",
            ["Paralyzed"],
            {"targets": ["Ash", "Bo"]},
            "A hit on Bo is critical: leave the damage to the app, which doubles the dice for them",
        ),
        ("A +2, d6, ranged", ["Paralyzed"], {}, "Advantage: Bo is paralyzed"),
        ("A +2, d6, ranged", ["Paralyzed", "Prone"], {}, "One die: Bo is paralyzed, but Bo is prone"),
        ("A +2, d6, ranged", ["Unconscious", "Prone"], {}, "One die: Bo is down, but Bo is prone"),
    ],
)
def test_the_note_says_what_to_roll_in_fifth_edition(line, conditions, said, note):
    play = duel("5e-2024", line)
    for name in conditions:
        play.do("condition", "Bo", name=name)
    assert play.ruleset.attack_rules.note(swing_of(play, **said)) == note


def test_prone_cancels_paralyzed_for_a_ranged_attack():
    play = duel("5e-2024", "A +0, d6, ranged").do("condition", "Bo", name="Paralyzed")
    assert chance_to_hit(play.do("condition", "Bo", name="Prone")) == Fraction(11, 20)
