"""The odds of a rescue, as each viewer gets them."""

import pytest

from campaign.links import standing_link
from tests.casts import GUARD, JAX, KORG, NAYAIR
from tests.game import Game

pytestmark = pytest.mark.django_db


@pytest.fixture
def dying():
    return Game(Korg=KORG, Nayair=NAYAIR, Sage=NAYAIR | {"smart": 9}, Medic=GUARD | {"smart": 8}).hit("Korg", 10, 5)


def odds(game, by, *helpers, player=None):
    asked = {"do": "stabilize", "who": game.ids["Korg"], "attribute": "smart", "by": game.ids[by]}
    asked["helpers"] = [game.ids[name] for name in helpers]
    return game.client(player).get(game.url("preview"), asked).text


def test_the_odds_count_an_npc_once_the_gm_picks_them(dying):
    assert ">Medic needs 4 or more on the die: 50%<" in odds(dying, "Medic", "Medic")
    assert ">Medic: 50%, Nayair: 11% · any of 2: 56%<" in odds(dying, "Medic", "Nayair", "Medic")
    assert "Medic" not in odds(dying, "Nayair", "Nayair", "Medic")


def test_a_player_who_names_an_npc_as_the_helper_learns_nothing_of_them(dying):
    assert ">Nayair needs 9 or more on the die: 11%<" in odds(dying, "Medic", "Nayair", "Medic", player="Nayair")


def test_the_screen_counts_only_the_heroes_in_the_fight(dying):
    def shown():
        [(_, rescue)] = dying.client().get(standing_link(dying.campaign, "screen")).context["dying"]
        return rescue[-1]

    assert shown().startswith("Sage: 67%, Nayair: 11%")
    dying.do("start", initiative={"Korg": 1, "Nayair": 1, "Medic": 1})
    assert shown() == "Nayair needs 9 or more on the die: 11%"


@pytest.mark.parametrize(
    ("bonus", "words"),
    [
        (0, "20 on the d20 revives"),
        (3, "17 or more on the d20 revives"),
        (25, "1 or more on the d20 revives"),
        (-1, "no roll revives without a modifier"),
    ],
)
def test_a_revive_check_asks_only_for_what_a_d20_can_show(bonus, words):
    game = Game("atomic", Jax=JAX | {"revive_bonus": bonus}).hit("Jax", 40).do("round")
    assert f"Owes a Revive Check: {words}<" in game.client().get(game.url("sheet", "Jax")).text
