"""The console, the sheet and the screen say things that need no decoding."""

import pytest
from django.utils.html import strip_tags

from campaign.links import standing_link
from characters.roster.other_columns import read_other_column
from tests.game import Game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    ash = {"max_hp": 20, "counters": ["Slot 1: 3", "Gold 125000"], "attacks": ["Dart +1, 1", "Mend, heals 1d4"]}
    return Game("5e-2024", Ash=ash).do("start", initiative={"Ash": 9})


def words(response):
    return " ".join(strip_tags(response.text).split())


def console(game):
    return words(game.client().get(game.fight.get_absolute_url()))


def test_creatures_typed_in_the_plural_are_each_one_and_their_chips_name_their_numbers(game):
    game.client().post(game.url("spawn", game.fight.pk), {"name": "2 goblins", "max_hp": 4, "initiative": 5})
    assert game.order() == ["Ash", "Goblin 1", "Goblin 2"]
    game.ids |= dict(game.fight.chapter.creatures.values_list("name", "pk"))
    game.do("temp", "Goblin 1", amount=3)
    assert "#1 · 4 HP +3 temporary HP" in console(game) and "#2 · 4 HP" in console(game)


def test_a_counters_name_stands_apart_from_its_number(game):
    assert "Gold: 125,000 Slot 1: 3" in console(game)


def test_the_form_for_healing_says_nothing_of_damage(game):
    page = game.client().get(game.url("attack", by=game.ids["Ash"], **{"with": "Mend"}))
    assert "Healing rolled" in words(page) and "damage" not in words(page).lower()


def test_counters_do_not_push_the_fight_off_the_ticker(game):
    def ticker():
        return game.client().get(standing_link(game.campaign, "screen")).context["lines"]

    def spend():
        game.client().post(game.url("count", "Ash", name="Gold"), {"change": -1})

    game.hit("Ash", 3)
    before = ticker()
    for _ in range(11):
        spend()
    assert ticker() == before and before[0] == "Ash takes 3."
    game.campaign.refresh_from_db()
    game.do("end")
    spend()
    assert ticker()[0] == "Ash spends 1 Gold."


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Passive Perception", "fact"),
        ("Spell save DC", "fact"),
        ("Speed", "fact"),
        ("Age (counter)", "counter"),
        ("Rage", "counter"),
    ],
)
def test_a_column_of_numbers_that_nobody_spends_is_a_fact(heading, kind):
    assert read_other_column(heading, ["13", "9"]).kind == kind
