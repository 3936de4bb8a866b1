"""An ended fight's header, its line on the campaign's page and its summary give the same number of rounds."""

import re

import pytest

from combat.models import Encounter
from combat.summary.summary import summarize
from tests.casts import KORG, OUMEN
from tests.game import Game

pytestmark = pytest.mark.django_db


def rounds_shown(game, fight):
    client = game.client()
    header = re.search(r"Ended ·\s*(?:Round (\d+))?", client.get(fight.get_absolute_url()).text)
    listed = re.search(r'"tag ended">\s*ended\s*(?:· round (\d+))?', client.get(game.url("campaign")).text)
    return [int(header[1] or 0), int(listed[1] or 0), summarize(game.gm, fight).rounds]


@pytest.mark.parametrize(("rerolls", "turns", "rounds"), [(True, 1, 1), (True, 2, 1), (False, 2, 2)])
def test_the_last_round_counts_once_someone_has_had_a_turn_in_it(rerolls, turns, rounds):
    game = Game(Korg=KORG, Oumen=OUMEN, settings={"reroll_initiative": rerolls})
    fight = game.do("start", initiative={"Korg": 2, "Oumen": 1}).fight
    for _ in range(turns):
        fight.next_turn(by=game.gm)
    fight.end(by=game.gm)
    assert rounds_shown(game, fight) == [rounds] * 3


def test_a_fight_that_ends_before_its_first_turn_shows_no_round(game):
    fight = Encounter.prepare(game.campaign, "Parley", {game.ids["Korg"]: None}, by=game.gm)
    fight.start(by=game.gm)
    fight.end(by=game.gm)
    assert rounds_shown(game, fight) == [0, 0, 0]
