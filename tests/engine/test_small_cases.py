"""Branches that otherwise only the slow tests reach."""

import pytest

from engine.checks.settling import roll_check
from engine.refusal import Refusal
from tests.play import Play


@pytest.mark.parametrize(("action", "names"), [("damage", []), ("scar", ["Korg", "Nayair"])])
def test_an_action_needs_as_many_targets_as_it_takes(play, action, names):
    values = {"damage": {"amount": 1}, "scar": {"place": "Face"}}[action]
    with pytest.raises(Refusal, match="Choose a target"):
        play.ruleset.action(action).divide_among([play.sheet(name) for name in names], play.context, values)


def test_an_action_of_another_game_is_refused(play):
    with pytest.raises(Refusal, match="has no “hit_die”"):
        play.ruleset.action("hit_die")


def test_the_app_rolls_a_check_for_those_who_have_yet_to_answer(play):
    play.do("ask_check", ["Korg", "Nayair"], score="deft", against=9).do("check", "Korg", roll=5)
    korg, nayair = play.sheet("Korg"), play.sheet("Nayair")
    sheets = roll_check(play.everyone, {sheet.key: sheet.check.id for sheet in (korg, nayair)}).fight.sheets
    assert sheets[korg.key].check == korg.check
    assert (nayair.check.answered, sheets[nayair.key].check.answered) == (False, True)


def test_hit_dice_can_be_spent_or_kept_after_a_short_rest():
    play = Play("5e-2024", Ash={"max_hp": 9}).hit("Ash", 3).do("short_rest")
    offers = play.ruleset.all_offers(play.sheet("Ash"), play.context, [])
    assert {"hit_die", "keep_hit_dice"} <= {offer.action for offer in offers}


def test_clearing_beyond_saving_is_no_change_to_someone_who_is_not_dying(play):
    before = play.sheet("Korg")
    assert play.correct("Korg", beyond_saving=False).sheet("Korg") == before
