"""Outgrowing Cairn's scars from the sheet, and removing them."""

import pytest

from tests.game import Game

pytestmark = pytest.mark.django_db


def scarred(*rows):
    game = Game("cairn", Ash={"max_hp": 12})
    for row in rows:
        game.correct("Ash", hp=row, status="standing").hit("Ash", row)
    return game


def test_a_scar_that_can_be_outgrown_at_once_is_offered_before_an_older_one():
    game = scarred(4, 2)
    page = game.client("Ash").get(game.character("Ash").get_absolute_url()).text
    assert 'name="scar" value="2"' in page and "Outgrow the scar: a broken bone…" in page


def test_the_form_is_for_the_scar_that_was_chosen():
    game = scarred(4, 7)
    player = game.client("Ash")
    form = player.get(game.url("act", do="outgrow", who=game.ids["Ash"], scar=7)).text
    assert "Lamed: 3d6 becomes DEX" in form and 'type="hidden" name="scar" value="7"' in form
    game.act(player, "outgrow", "Ash", scar=7, roll=17)
    assert game.expect("Ash", dex=17).sheet("Ash").to_outgrow == (4,)
