import pytest

from characters.models import CampaignRoster, Character
from tests.casts import NAYAIR
from tests.game import Game

pytestmark = pytest.mark.django_db


def memorial(game, player=None):
    return game.client(player).get(game.url("memorial"))


def test_the_gm_sees_everyones_scars_and_players_those_of_the_heroes_they_know():
    game = Game(Korg=NAYAIR, Old=NAYAIR, Spy=NAYAIR | {"hidden": True}, Oumen=NAYAIR | {"role": "villain"})
    for name in game.ids:
        game.do("scar", name, place=f"{name}s ear")
    game.correct("Oumen", status="dead").character("Old").retire(by=game.gm)

    def scarred(player):
        text = memorial(game, player).text
        return [name for name in game.ids if f"{name}s ear" in text]

    assert scarred(None) == ["Korg", "Old", "Spy", "Oumen"]
    assert scarred("Korg") == ["Korg", "Old"]
    assert "Oumen" not in memorial(game, "Korg").text


def test_someone_whose_making_was_undone_is_not_remembered(game):
    ghost = game.campaign.ruleset.new_sheet({"name": "Ghost", **NAYAIR}).killed()
    CampaignRoster(game.campaign).add_all([(ghost, {})], by=game.gm)
    assert [stone.name for stone in memorial(game).context["dead"]] == ["Ghost"]
    assert memorial(game.do("undo")).context["dead"] == []


def test_a_hero_who_died_hidden_does_not_show_where():
    game = Game(Korg=NAYAIR, Spy=NAYAIR | {"hidden": True}).do("start", initiative={"Korg": 1, "Spy": 1})
    game.correct("Spy", status="dead").do("end").character("Spy").hide(False, by=game.gm)
    assert [memorial(game, player).context["dead"][0].when for player in (None, "Korg")] == ["Day 1, in A test", ""]


def scar_day(game):
    return game.character("Korg").scar_list[-1].day


def test_a_scar_is_dated_by_the_fall_and_not_by_its_roll(game):
    game.do("rest", days=2).hit("Korg", 10, 5).do("fate", "Korg").do("rest", days=7).do("roll", "Korg", roll=1)
    assert scar_day(game) == 3


def test_a_scar_owed_with_no_day_is_dated_by_its_roll(game):
    korg = game.character("Korg")
    Character.objects.filter(pk=korg.pk).update(**korg.columns(korg.sheet.owing("scar")))
    assert scar_day(game.do("rest", days=7).do("roll", "Korg", roll=1)) == 8
