"""Rolls that the GM asks for, in each game's own die, and dice that anyone rolls."""

from dataclasses import replace

import pytest

from engine.checks.settling import damage_values, roll_check, settle_check
from engine.dice.free_rolls import roll_dice
from engine.dice.sums import read_sum
from engine.refusal import Refusal
from engine.sheet.validation import validate_sheet
from engine.text.describing import describe
from rulesets import RULESETS
from tests.casts import JAX, KORG, NAYAIR
from tests.play import Play

ROGUE = {"max_hp": 9, "dex": 16, "dex_save": 5, "wis": 8}


def note(play, name):
    [offer] = [each for each in play.ruleset.all_offers(play.sheet(name), play.context, []) if each.action == "check"]
    return offer.note


def result(play, name):
    return play.sheet(name).check.total, play.sheet(name).check.passed


def test_osr_adds_the_attribute_as_it_stands_and_takes_off_wounds():
    play = Play(Korg=KORG, Nayair=NAYAIR).correct("Nayair", wounds=1, deft_lost=1)
    play.do("ask_check", ["Korg", "Nayair"], score="deft", against=9)
    assert (note(play, "Korg"), note(play, "Nayair")) == ("Deft against 9: d6 +3",) * 2
    assert "explodes" in play.refuses("check", "Korg", roll=6)
    play.do("check", "Korg", roll=5).do("check", "Nayair", roll=4, skill=True)
    assert (result(play, "Korg"), result(play, "Nayair")) == ((8, False), (9, True))
    assert "Nayair passes with 9: Deft against 9. Typed roll: 4 + Deft 4 + skill 2 − wounds 1 = 9" in play.log()
    assert play.refuses("check", "Korg", roll=5) == "That roll is not wanted any more."


def test_osr_reads_critical_results():
    play = Play().do("ask_check", ["Korg", "Nayair"], score="other", name="Luck", against=1)
    assert note(play, "Korg") == "Luck against 1: d6 and the modifier"
    play.do("check", "Korg", roll=1, fumble=True, modifier=3).do("check", "Nayair", roll=7)
    assert (result(play, "Korg"), result(play, "Nayair")) == ((4, False), (7, True))
    assert "A critical failure" in play.log() and "A critical success" in play.log()


def test_fifth_edition_tells_saves_from_checks_and_counts_exhaustion():
    play = Play("5e-2024", Ash=ROGUE).do("exhaust", "Ash", amount=1).do("condition", "Ash", name="Poisoned")
    assert note(play.do("ask_check", "Ash", score="dex_save", against=13), "Ash") == "Dexterity save against 13: d20 +3"
    assert result(play.do("check", "Ash", roll=10), "Ash") == (13, True)
    play.do("ask_check", "Ash", score="dex")
    assert note(play, "Ash") == "Dexterity check: d20 +1, with disadvantage from being poisoned"
    assert "With disadvantage" in play.do("check", "Ash").log() and play.sheet("Ash").check.passed is None
    play.do("ask_check", "Ash", score="other", name="Perception").do("check", "Ash", roll=10, modifier=4)
    assert "Ash rolls 12: Perception." in play.log()


def test_whoever_is_down_fails_with_no_roll_but_for_a_save_of_the_mind():
    play = Play("5e-2024", Ash=ROGUE).hit("Ash", 9)
    for score in ("dex_save", "wis"):
        assert result(play.do("ask_check", "Ash", score=score, against=1), "Ash") == (None, False)
    assert not play.do("ask_check", "Ash", score="wis_save", against=1).sheet("Ash").check.answered
    assert "Ash fails: Dexterity save against 1. They are in no state to roll" in play.log()


def test_cairn_rolls_under_and_atomic_and_plain_add_to_a_d20():
    cairn = Play("cairn", Ash={"max_hp": 3, "dex": 12}).do("ask_check", "Ash", score="dex", damage="d6")
    assert note(cairn, "Ash") == "DEX save: 12 or under on the d20"
    assert result(cairn.do("check", "Ash", roll=12), "Ash") == (12, True)
    atomic = Play("atomic", Jax=JAX).do("ask_check", "Jax", score="body", against=15)
    assert (note(atomic, "Jax"), result(atomic.do("check", "Jax", roll=9), "Jax")) == (
        "Body against 15: d20 +5",
        (14, False),
    )
    plain = Play("plain").do("ask_check", "Korg", against=10).do("check", "Korg", roll=8, modifier=2)
    assert "Korg is asked to roll: A roll against 10." in plain.log() and result(plain, "Korg") == (10, True)


def test_a_traps_damage_falls_whole_on_a_failure_and_by_half_on_a_pass():
    play = Play("5e-2024", Ash=ROGUE, Birch=ROGUE)
    play.do("ask_check", ["Ash", "Birch"], score="dex_save", against=13, damage="2d6 fi", half=True, cause="A rune")
    play.do("check", "Ash", roll=20).do("check", "Birch", roll=1)
    checks = {key: sheet.check for key, sheet in play.sheets.items()}
    asked = {key: check.id for key, check in checks.items()}
    settled = settle_check(play.everyone, asked, deal=True, total="7").fight
    assert [sheet.max_hp - sheet.hp for sheet in settled.sheets.values()] == [3, 7]
    with pytest.raises(Refusal, match="rolled already"):
        roll_check(play.everyone, asked)
    assert damage_values(play.ruleset, checks[1], "7") == {"amount": {"fire": 7}, "source": "A rune"}
    assert damage_values(play.ruleset, replace(checks[1], cause=""), "") == {"amount": {"fire": read_sum("2d6")}}
    assert (checks[1].question == checks[2].question, checks[1].question_for_players.stakes) == (True, "")
    assert "deal its damage or close it" in play.refuses("ask_check", "Ash", score="wis")
    with pytest.raises(Refusal, match="closed already"):
        settle_check(settled, asked, deal=True)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"damage": "2d6"}, "a number to beat"),
        ({"half": True}, "a pass halves"),
        ({"against": 9, "damage": "x"}, "read"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(values, cause):
    assert cause in Play().refuses("ask_check", "Korg", **values)


def test_a_stored_check_must_be_one_of_its_games():
    play = Play().do("ask_check", "Korg", against=9, damage="d6")
    stored = play.ruleset.stored(play.sheet("Korg"))
    assert validate_sheet(play.ruleset, stored, play.context).check == play.sheet("Korg").check
    with pytest.raises(Refusal, match="no check of “luck”"):
        validate_sheet(play.ruleset, stored | {"check": stored["check"] | {"score": "luck"}}, play.context)


def test_any_dice_can_be_rolled_with_their_working():
    line = describe(roll_dice("2D6 - 9", "luck", lambda sides: 2) | {"roller": "Sam"}, RULESETS["plain"])
    assert (line.text, line.working) == ("Sam rolls 2d6-9 for luck: −5.", "2 + 2 − 9")
    for text, cause in {
        "7": "nothing to roll",
        "luck": "Type some dice",
        "d1": "sides",
        "d6*9999999999": "more",
    }.items():
        with pytest.raises(Refusal, match=cause):
            roll_dice(text, "", lambda sides: 1)
