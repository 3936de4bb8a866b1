"""What lasts until someone's turn ends with that turn, whether or not both of them are in the fight."""

import pytest

from tests.game import Game
from tests.play import Play
from tests.spells import caster

pytestmark = pytest.mark.django_db

ATTACKS = (
    "Daze, gives Dazed until the start of my next turn",
    "Slow, gives Slowed until the end of my next turn",
    "Trip, gives Tripped until the start of its next turn",
    "Burn, 1, ongoing, until the end of my next turn",
)


@pytest.fixture(params=[Play, Game])
def game(request):
    return request.param("plain", Ash=caster(*ATTACKS), Bo=caster(role="npc"), Cy=caster(*ATTACKS, role="npc"))


def test_a_combatants_turn_ends_what_a_bystander_bears(game):
    game.do("start", initiative={"Ash": 2, "Bo": 1})
    game.use("Ash", "Daze", "Cy").use("Ash", "Slow", "Cy").use("Ash", "Trip", "Cy")
    game.do("next").expect("Cy", conditions=["Dazed", "Slowed", "Tripped"])
    game.do("next").expect("Cy", conditions=["Slowed", "Tripped"]).do("next").expect("Cy", conditions=["Tripped"])


def test_it_ends_too_if_that_combatant_cannot_take_the_turn(game):
    game.do("start", initiative={"Ash": 2, "Cy": 1}).use("Cy", "Burn", "Bo").hit("Cy", 99)
    assert game.sheet("Bo").effects and not game.do("next").sheet("Bo").effects


def test_a_round_that_passes_is_the_turn_of_those_outside_and_of_nobody_else(game):
    game.do("start", initiative={"Ash": 2, "Bo": 1}).use("Ash", "Daze", "Cy").use("Cy", "Slow", "Bo")
    game.use("Ash", "Daze", "Bo").do("round").expect("Cy", conditions=["Dazed"]).expect("Bo", conditions=["Dazed"])


def test_an_effect_until_the_end_of_a_turn_runs_once_in_a_round_that_passes(game):
    game.use("Ash", "Burn", "Bo").use("Cy", "Burn", "Ash").do("round").do("round")
    game.expect("Ash", hp=49).expect("Bo", hp=49)
