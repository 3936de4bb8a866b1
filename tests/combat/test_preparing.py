"""Preparing one fight while another runs."""

import pytest

from combat.models import Encounter
from tests.factories import CreatureFactory, EncounterFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def wolf(game):
    return CreatureFactory(campaign=game.campaign, name="Wolf").sheet


def test_nothing_done_to_another_encounter_is_in_the_running_fights_log(game, wolf):
    by = game.gm
    paused = game.do("start", initiative={"Nayair": 1}).fight
    paused.pause(by=by)
    running = game.do("start", initiative={"Korg": 1}).fight
    before = list(running.chapter.entries.all())

    later = EncounterFactory(campaign=game.campaign, entrants={game.ids["Korg"]: 1})
    later.cast.join({game.ids["Oumen"]: 2}, by=by)
    later.cast.spawn(wolf, 2, {}, by=by)
    later.cast.hide_group(later.combatants.latest("pk").pk, True, by=by)
    later.chapter.creatures.first().correct({"max_hp": 9}, by=by)
    later.chapter.creatures.first().take_damage(1, by=by)
    later.turn_order.reroll(by=by)
    later.discard(by=by)
    later.bring_back(by=by)
    running.copy(by=by)
    paused.cast.spawn(wolf, 1, {}, by=by)
    assert list(running.chapter.entries.all()) == before

    running.cast.spawn(wolf, 1, {}, by=by)
    assert running.chapter.entries.count() == len(before) + 1


@pytest.mark.parametrize("hidden", ["before the start", "after the start"])
def test_the_copy_of_an_ambush_that_is_over_lies_in_wait_again(game, wolf, hidden):
    by = game.gm
    ambush = Encounter.prepare(game.campaign, "Ambush", {game.ids["Korg"]: 1}, by=by)
    ambush.cast.spawn(wolf, 2, {"hidden": hidden == "before the start"}, by=by)
    ambush.start(by=by)
    if hidden == "after the start":
        ambush.cast.hide_group(ambush.combatants.latest("pk").pk, True, by=by)
    ambush.cast.reveal_ambush(by=by)
    ambush.end(by=by)
    assert [each.hidden for each in ambush.copy(by=by).chapter.creatures.all()] == [True, True]
