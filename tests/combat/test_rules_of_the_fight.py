"""Rules that need the running fight, played from the pages."""

import pytest

from tests.game import Game

pytestmark = pytest.mark.django_db


def test_a_hero_who_is_healed_on_their_sheet_is_prone_until_their_turn():
    game = Game("5e-2024", Ash={"max_hp": 9}, Bo={"max_hp": 9}).do("start", initiative={"Ash": 2, "Bo": 1})
    game.hit("Bo", 9).act(game.client("Bo"), "heal", "Bo", amount=2)
    assert game.sheet("Bo").has("prone") and not game.do("next").sheet("Bo").has("prone")
    assert game.do("undo").sheet("Bo").has("prone")


def test_a_player_in_cairn_is_asked_for_the_first_rounds_save():
    game = Game("cairn", Ash={"max_hp": 6}, Wolf={"role": "npc", "max_hp": 6})
    player = game.do("start", initiative={"Ash": 2, "Wolf": 1}).client("Ash")
    assert "DEX save to act in round 1: 10 or under" in player.get(game.character("Ash").get_absolute_url()).text
    game.act(player, "check", "Ash", roll=15, seen=game.sheet("Ash").check.id)
    assert "15 · fails" in game.client().get(game.fight.get_absolute_url()).text
    assert not game.do("end").sheet("Ash").check
