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


def test_a_hero_whose_doom_was_removed_does_not_die_of_it():
    game = scarred(12)
    game.client().post(game.url("remove-scar", "Ash", game.character("Ash").scar_list[0].pk))
    assert game.expect("Ash", doomed=False, scar_rows=[]).sheet("Ash").to_outgrow == ()
    game.do("undo").expect("Ash", doomed=True, scar_rows=[12]).do("redo")
    game.hit("Ash", 1).do("roll", "Ash", roll=20).expect("Ash", status="dying")


def test_the_scar_that_is_removed_is_told_from_another_of_its_kind():
    game = scarred(3, 3).do("outgrow", "Ash")
    outgrown, fresh = game.character("Ash").scar_list
    game.character("Ash").remove_scar(outgrown.pk, by=game.gm)
    game.expect("Ash", deprived=True, scar_rows=[3])
    game.character("Ash").remove_scar(fresh.pk, by=game.gm)
    game.expect("Ash", deprived=False, scar_rows=[])
