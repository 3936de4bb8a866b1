"""Damage and dice as they are typed into the pages."""

import pytest

from tests.game import Game, without_tokens

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    wight = {"role": "villain", "max_hp": 50, "defense": 617, "resist": ["slashing"]}
    game = Game("5e-2024", Ash={"max_hp": 9, "attacks": ["Longsword +5, 1d8+3 slashing"]}, Wight=wight)
    return game.do("start", initiative={"Ash": 2, "Wight": 1})


def swing(game, **said):
    data = {"by": game.ids["Ash"], "with": "Longsword", "who": game.ids["Wight"], **said}
    return game.client("Ash").post(game.url("attack"), data)


def test_the_untyped_part_of_an_attack_is_resisted(game):
    swing(game, roll=20, total="8 + 6 radiant")
    game.expect("Wight", hp=40)


def test_the_untyped_part_of_a_hit_has_the_type_that_was_chosen(game):
    gm, said = game.client(), {"amount": "8 + 6 radiant", "type": "slashing"}
    assert 'data-left="40"' in gm.get(game.url("preview", do="damage", who=game.ids["Wight"], **said)).text
    game.act(gm, "damage", "Wight", **said)
    game.expect("Wight", hp=40)


def test_a_player_is_told_to_double_the_dice_and_nothing_of_the_enemy(game):
    page = without_tokens(swing(game.do("condition", "Wight", name="Paralyzed"), total="7", preview=1))
    assert "A hit on Wight is critical: double the dice, to 2d8+3 slashing" in page
    assert "617" not in page and "resisted" not in page
