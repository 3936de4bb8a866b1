"""One of the GM's characters is secret until they enter a running fight or are revealed."""

import pytest

from characters.models import CampaignRoster
from engine.refusal import Refusal
from tests.casts import KORG
from tests.factories import EncounterFactory
from tests.game import without_tokens

pytestmark = pytest.mark.django_db


def known(game):
    return game.log(game.seat("Korg"))


def test_nothing_that_happens_to_someone_unmet_is_told_even_after_they_are_met(game):
    game.do("condition", "Oumen", name="Scrying").hit("Oumen", 3)
    assert "Oumen" not in known(game)
    game.do("start", initiative={"Oumen": 1}).do("end").do("condition", "Oumen", name="Prone")
    assert "Oumen: Prone" in known(game) and "Scrying" not in known(game) and "is hit" not in known(game)


def test_a_player_is_refused_a_name_only_once_its_bearer_is_met(game):
    by = game.seat("Korg")
    game.campaign.characters.require_free(["Oumen"], by=by)
    game.do("start", initiative={"Oumen": 1})
    with pytest.raises(Refusal, match="called Oumen already"):
        CampaignRoster(game.campaign).add_one(KORG | {"name": "Oumen"}, by=by)


def test_the_gm_sees_who_is_unmet_and_reveals_them(game):
    gm = game.client()
    assert gm.get(game.url("campaign")).text.count("Not met") == 1
    assert ">Reveal<" in gm.get(game.url("menu", "Oumen")).text
    gm.post(game.url("hide", "Oumen"), {"hidden": ""})
    assert "Oumen is revealed." in known(game) and "Not met" not in gm.get(game.url("campaign")).text


@pytest.mark.parametrize("how", ["start", "join", "reveal"])
def test_undo_takes_a_meeting_back(game, how):
    game.do("start", initiative={"Korg": 1, "Oumen": 2} if how == "start" else {"Korg": 1})
    if how == "join":
        game.do("join", "Oumen", initiative=0)
    elif how == "reveal":
        game.character("Oumen").hide(False, by=game.gm)
    assert "Oumen" in known(game)
    assert "Oumen" not in known(game.do("undo").do("condition", "Oumen", name="Prone"))


def test_hidden_keeps_someone_secret_in_a_running_fight(game):
    game.character("Oumen").hide(True, by=game.gm)
    game.do("start", initiative={"Oumen": 2, "Korg": 1})
    assert "Oumen" not in without_tokens(game.client("Korg").get(game.fight.get_absolute_url()))


def test_those_added_to_a_paused_fight_are_met_only_if_it_goes_on(game):
    fight, player = game.do("start", initiative={"Korg": 1}).fight, game.client("Korg")

    def on_the_page():
        return "Oumen" in without_tokens(player.get(fight.get_absolute_url()))

    fight.pause(by=game.gm)
    fight.cast.join({game.ids["Oumen"]: 3}, by=game.gm)
    assert not on_the_page() and "Oumen" not in known(game)
    fight.start(by=game.gm)
    assert on_the_page()
    game.do("undo")
    fight.end(by=game.gm)
    game.character("Oumen").hide(False, by=game.gm)
    assert not on_the_page()


def test_unhiding_a_creature_of_a_prepared_fight_gives_nothing_away(game):
    fight = EncounterFactory(campaign=game.campaign, name="Ambush", entrants={})
    game.client().post(game.url("spawn", fight.pk), {"name": "Troll", "max_hp": 9, "hidden": "on"})
    fight.chapter.creatures.get().hide(False, by=game.gm)
    assert "Troll" not in known(game)


def test_a_hero_who_turns_villain_is_not_forgotten(game):
    assert "Nayair is hit" in known(game.correct("Nayair", role="villain").hit("Nayair", 1))
