"""A sheet tells of its player's other heroes, and why its own cannot help a friend."""

import pytest

from characters.models import Character
from combat.models import Encounter
from tests.casts import KORG, NAYAIR
from tests.game import Game

pytestmark = pytest.mark.django_db


def two_heroes():
    game = Game("5e-2024", **{name: {"max_hp": 9} for name in ("Ash", "Bo", "Cy")})
    Character.objects.filter(name="Bo").update(player=game.seat("Ash"))
    return game


def page(game, player="Ash", name="Ash"):
    return game.client(player).get(game.url("sheet", name))


def calls(game, **whose):
    return [call for _, _, call in page(game, **whose).context["awaited"]]


def test_a_player_is_told_that_their_other_hero_has_the_turn():
    game = two_heroes().do("start", initiative={"Ash": 3, "Bo": 2, "Cy": 1})
    assert calls(game) == []
    assert calls(game.do("next")) == ["It is Bo's turn."]
    assert f'href="{game.url("sheet", "Bo")}" aria-label="Their sheet: Bo"' in page(game).text
    assert calls(game, name="Bo") == calls(game, player="Cy") == calls(game, player=None) == []
    assert calls(game.do("next")) == []


def test_a_player_is_told_of_their_other_heros_rolls_until_they_are_made():
    game = two_heroes().do("ask_check", ["Bo", "Cy"], against=10)
    assert calls(game) == ["The GM asks Bo for a roll."]
    game.character("Bo").perform("check", {"roll": 12, "seen": game.sheet("Bo").check.id}, by=game.gm)
    assert calls(game) == []
    assert calls(game.do("concentrate", "Bo", name="Web").hit("Bo", 1)) == ["Bo owes a concentration save."]
    assert page(game).context["only"] == [game.ids["Ash"], game.ids["Bo"]]
    assert calls(game.do("roll", "Bo", roll=20)) == []


def test_a_player_is_told_that_their_other_hero_has_initiative_to_roll():
    game = two_heroes()
    fight = Encounter.prepare(game.campaign, "", dict.fromkeys(game.ids.values()), by=game.gm)
    fight.start(by=game.gm)
    assert calls(game) == ["Bo has initiative to roll."]
    fight.turn_order.type_initiative_die(game.character("Bo"), 7, by=game.gm)
    assert calls(game) == []


def test_a_helper_who_failed_is_told_that_someone_else_must_try():
    game, told = Game(Korg=KORG, Ash=NAYAIR, Bo=NAYAIR).hit("Korg", 10, 5), "Ash has tried and failed: someone else"
    assert told not in page(game).text
    game.do("stabilize", "Korg", by="Ash", attribute="smart", roll=2)
    assert told in page(game).text and "Stabilize Korg" not in page(game).text
    assert "tried and failed" not in (other := page(game, "Bo", "Bo").text) and "Stabilize Korg" in other
    game.do("stabilize", "Korg", by="Bo", attribute="smart", roll=1, fumble=True)
    assert told not in page(game).text and "Korg is beyond saving" in page(game).text
