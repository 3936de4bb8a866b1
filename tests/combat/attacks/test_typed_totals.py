"""“=23” in the boxes for dice, and the offer to take a number as the total."""

import re

import pytest

from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    ash = {"max_hp": 30, "con": 14, "attacks": ["Bow +5, 3", "Roar, WIS 15, 4"]}
    return Game("5e-2024", Ash=ash, Bo={"max_hp": 9, "defense": 22, "wis_save": 9})


def attack(game, name, **data):
    data |= {"by": game.ids["Ash"], "with": name, "who": game.ids["Bo"]}
    return game.client().post(game.url("attack"), data)


def test_without_javascript_the_refusal_says_what_to_type_and_keeps_what_was(game):
    page = attack(game, "Bow", roll="23").text
    assert "A d20 cannot show 23. To use it as the total, type =23." in page
    assert 'value="23"' in page
    attack(game, "Bow", roll="= 18+5")
    assert "Typed total: 18 + bonus 5 = 23" in game.expect("Bo", hp=6).log()


@pytest.mark.parametrize(
    ("typed", "cause"), [("=", "Type the total after"), ("=d20", "no dice"), ("=x", "whole number")]
)
def test_a_total_that_is_no_number_is_refused(game, typed, cause):
    assert cause in attack(game, "Bow", roll=typed).text
    game.expect("Bo", hp=9)


def test_a_targets_save_takes_a_total(game):
    box = f"against{game.ids['Bo']}"
    assert "type =24" in attack(game, "Roar", **{box: "24"}).text
    attack(game, "Roar", **{box: "=14"})
    game.expect("Bo", hp=5)


def test_hit_dice_in_a_rest_can_be_totals(game):
    key = game.hit("Ash", 20).ids["Ash"]
    game.client().post(game.url("rest", kind="short_rest"), {f"rests{key}": "on", f"rolls{key}": "=7"})
    game.expect("Ash", hp=17)


def test_a_players_initiative_total_is_kept_until_the_round_begins():
    game = Game(settings={"reroll_initiative": True}).do("start", initiative={"Korg": 1})
    game.fight.next_turn(by=game.gm)
    player = game.client("Korg")
    sheet = player.get(game.url("sheet", "Korg")).text
    assert re.search(r"<span\s*>Initiative die</span>", sheet)
    player.post(game.url("initiative-die", "Korg"), {"die": "=11"})
    assert "You rolled a total of 11 for initiative" in " ".join(player.get(game.url("sheet", "Korg")).text.split())
    assert 'value="=11"' in game.client().get(game.url("console", game.fight.pk)).text
    game.client().post(game.url("initiative", game.fight.pk))
    assert game.fight.order()[0].initiative == 11


def test_totals_survive_an_archive():
    game = Game(settings={"reroll_initiative": True}).do("start", initiative={"Korg": 1, "Nayair": 0})
    game.do("ask_check", "Korg", score="other")
    game.act(game.client(), "check", "Korg", roll="=12")
    for _ in range(2):
        game.fight.next_turn(by=game.gm)
    game.client("Korg").post(game.url("initiative-die", "Korg"), {"die": "=11"})
    game.campaign.refresh_from_db()
    copy = import_archive(write_archive(game.campaign), game.gm.user).campaign
    assert copy.characters.get(name="Korg").combatants.get().initiative_total == 11
    assert "Typed total: 12" in game.client().get(copy.get_absolute_url()).text
