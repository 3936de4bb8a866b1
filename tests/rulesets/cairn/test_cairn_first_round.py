"""The DEX save of a fight's first round."""

import pytest

from tests.play import Play

SAVE = "DEX save to act in round 1"


@pytest.fixture
def play():
    return Play("cairn", Ash={"max_hp": 6, "dex": 12}, Bo={"max_hp": 6}, Wolf={"role": "npc", "max_hp": 6})


def start(play, *names):
    return play.do("start", initiative=dict.fromkeys(names or ("Ash", "Bo", "Wolf"), 1))


def asked(play):
    return {sheet.name: sheet.check.name for sheet in play.sheets.values() if sheet.check}


def test_each_hero_is_asked_and_the_result_is_told(play):
    assert asked(start(play)) == {"Ash": SAVE, "Bo": SAVE}
    play.expect("Ash", owed=[]).do("check", "Ash", roll=12).do("check", "Bo", roll=11)
    assert f"Ash passes with 12: {SAVE}." in play.log() and f"Bo fails with 11: {SAVE}." in play.log()


def test_it_holds_up_no_turn_and_lapses_with_the_round(play):
    assert asked(start(play).do("next").do("next"))
    assert not asked(play.do("next")) and play.state()["round"] == 2


def test_it_lapses_for_whoever_leaves_and_when_the_fight_ends(play):
    assert asked(start(play).do("leave", "Bo")) == {"Ash": SAVE}
    assert not asked(play.do("end").do("short_rest"))


def test_only_those_who_join_in_the_first_round_are_asked(play):
    assert asked(start(play, "Wolf").do("join", "Ash", initiative=2)) == {"Ash": SAVE}
    assert not asked(play.do("next").do("join", "Bo", initiative=2))


def test_the_fallen_are_not_asked_and_the_gms_own_check_stays(play):
    play.correct("Bo", status="dying").do("ask_check", "Ash", score="wil")
    assert asked(start(play)) == asked(play.do("end")) == {"Ash": "WIL save"}


def test_the_forecast_keeps_to_a_save_that_was_rolled(play):
    start(play).do("check", "Ash", roll=20)
    acts = play.ruleset.tactics.acts_in_first_round
    assert [acts(play.sheet(name), lambda sides: 1) for name in ("Ash", "Bo")] == [False, True]
