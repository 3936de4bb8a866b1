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


@pytest.mark.parametrize(
    ("ruleset", "words"),
    [
        ("5e-2014", "lose their first turn"),
        ("5e-2024", "initiative with disadvantage"),
        ("cairn", "DEX save stands for surprise"),
        ("osr-track", "plays no rule of surprise"),
    ],
)
def test_the_rules_page_says_how_surprise_is_played(db, ruleset, words):
    game = Game(ruleset, genre=None)
    assert words in game.client().get(game.url("rules")).text


def test_the_condition_that_the_rules_page_gives_for_surprise_costs_just_the_first_turn(db):
    game = Game("5e-2014", genre=None, Ash={"max_hp": 9, "attacks": ["Axe, 1"]}, Bo={"max_hp": 9})
    game.do("condition", "Ash", name="Surprised", turns=1, changes="cannot act")
    game.do("start", initiative={"Ash": 2, "Bo": 1}).refuses_use("Ash", "Axe", "Bo")
    game.do("next").use("Ash", "Axe", "Bo").expect("Bo", hp=8)
