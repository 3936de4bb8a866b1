"""Whatever play can leave on a sheet, an archive must take back."""

import pytest

from characters.models import Rolls
from engine.sheet.effects import is_playable
from engine.sheet.lasting import Effect
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game
from tests.spells import caster

pytestmark = pytest.mark.django_db


def comes_back(game):
    archive = write_archive(game.campaign)
    return write_archive(import_archive(archive).campaign) == archive


@pytest.mark.parametrize(("ruleset", "damage"), [("5e-2024", "1d4-5"), ("cairn", "d6+d6"), ("plain", "0-1d4")])
def test_an_effect_that_an_attack_gave(ruleset, damage):
    game = Game(ruleset, Ash=caster(f"Rot, {damage}, each turn"), Bo=caster())
    game.do("attack", ["Bo"], by="Ash", **{"with": "Rot"})
    assert game.sheet("Bo").effects and comes_back(game)
    assert comes_back(game.do("start", initiative={"Bo": 1}))


def test_an_effect_whose_dice_are_past_the_limit_is_not_playable():
    assert not is_playable(Effect(1, "Rot", 0, False, None, formula="100d100"))


def test_a_held_hit_whose_roll_names_several_long_conditions():
    game = Game("5e-2024", Wolf=caster("Bite +4, 3", "Trip, after Bite, STR 30 or prone", role="npc"), Ash=caster())
    game.seat("Ash")
    for letter in "AB":
        game.character("Wolf").perform("condition", {"name": letter * 60, "changes": "to hit +1d4"}, by=game.gm)
    Rolls(game.campaign).hold_attack(
        game.ids["Wolf"], "Bite", [game.ids["Ash"]], {"roll": 15}, conditions_roll=4, by=game.gm
    )
    assert game.sheet("Wolf").held and comes_back(game)
