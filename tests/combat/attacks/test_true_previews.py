"""A form's preview says nothing that saving it would not do."""

import pytest

from tests.game import Game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("days", ["1 week", "0", ""])
def test_a_rest_that_would_be_refused_previews_no_length(days):
    game = Game()
    page = game.client().post(game.url("rest"), {"days": days, "preview": 1}).text
    assert "The rest takes" not in page
    assert ("Days must be a whole number" if days else "Days is needed") in page


def test_a_level_with_dice_previews_what_they_could_give():
    game = Game("5e-2024", Ash={"max_hp": 10})
    ash, address = game.client("Ash"), game.url("level-up", "Ash")
    sent = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10) | {"level": 2, "max_hp": "+1d8"}
    assert "Maximum HP: 10 → 11 to 18<" in ash.post(address, sent | {"preview": 1}).text
    assert "Maximum HP: 10 → 16<" in ash.post(address, sent | {"max_hp": "+6", "preview": 1}).text
    ash.post(address, sent)
    assert 11 <= game.sheet("Ash").max_hp <= 18
