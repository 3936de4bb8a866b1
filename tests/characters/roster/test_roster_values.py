"""Values that a roster must carry unchanged, in and out."""

import pytest

from characters.models import Creature
from engine.counters.counter import Counter
from scarbook.commands import importing
from tests.characters.roster.test_roster import errors, import_into, read
from tests.game import Game
from tests.scarbook.archive.test_round_trips import assert_everything_imports

pytestmark = pytest.mark.django_db


def plain(**settings):
    return Game("plain", settings, Pell={"role": "hero", "max_hp": 5})


@pytest.mark.parametrize(("dice", "average"), [("2d8+1", 10), ("4d6/2", 7), ("-1+2d8", 8), ("1d2-5", 1)])
def test_a_creatures_hit_dice_come_back_from_the_bestiarys_spreadsheet(dice, average):
    game = plain()
    orc = game.campaign.ruleset.new_sheet({"name": "Orc", "role": "npc", "max_hp": average})
    Creature.add_all(game.campaign, [(orc, {"hp_dice": dice})], by=game.gm)
    orc = assert_everything_imports(game).bestiary.get()
    assert (orc.hp_dice, orc.sheet.max_hp) == (dice, average)


def test_dice_for_hp_are_shown_first_and_are_only_for_the_bestiary():
    assert "2d8+1" in import_into(plain(), "bestiary", cells="Name,HP\nOrc,2D8 + 1")[0].text
    assert "more than 9,999" in errors("Name,HP\nOrc,100d100", ruleset="plain", bestiary=True)
    assert "not a whole number" in errors("Name,HP\nOrc,2d8", ruleset="plain")


def test_two_facts_of_one_name_stay_two(game):
    facts = "Gear: rope; a long one\nClass: Thief\nGear: lantern"
    game.character("Korg").save_text(facts=facts, secret_facts="Gear: a curse\nGear: a map")
    assert assert_everything_imports(game).characters.get(name="Korg").facts == facts


def test_a_counter_or_fact_whose_name_looks_like_a_formula_keeps_it(game):
    game.character("Korg").save_text(facts="@home: Ys")
    game.character("Korg").write_counter(Counter(name="+1 arrows", value=3), by=game.gm)
    assert assert_everything_imports(game).characters.get(name="Korg").sheet.counters[0].name == "+1 arrows"


def test_numbers_in_a_spreadsheets_scientific_format():
    game = plain()
    import_into(game, cells="Name;HP;Current HP;Defense;Gold;Room\nAsh;1.2E+01;3E+00;1,00E+01;1.5E+03;1E3")[1]()
    ash = game.campaign.characters.get(name="Ash")
    assert (ash.max_hp, ash.hp, ash.sheet.defense, ash.sheet.counters[0].value) == (12, 3, 10, 1500)
    assert ash.secret_facts == "Room: 1E3"
    assert read("Name,HP,Hit Die\nAsh,9,1.0E+01", "5e-2014")[0]["hit_die"] == 10
    assert "“1.25E+01” is not a whole number" in errors("Name,HP\nAsh,1.25E+01", ruleset="plain")


@pytest.mark.parametrize(("at_zero", "countdown"), [("dying", 5), ("unconscious", None), ("dead", None)])
@pytest.mark.parametrize("by_command", [False, True])
def test_the_campaign_says_what_a_hero_at_0_hp_is(at_zero, countdown, by_command):
    game = plain(at_zero=at_zero, dying_rounds=5)
    cells = "Name,Role,HP,Status\nAsh,hero,0/8,\nBirch,hero,0/8,stable\nRat,npc,0/2,"
    if by_command:
        importing.import_into(game.campaign, cells.encode(), None, bestiary=False)
    else:
        import_into(game, cells=cells)[1]()
    sheets = [each.sheet for each in game.campaign.characters.exclude(name="Pell")]
    assert [(each.status, each.countdown) for each in sheets] == [
        (at_zero, countdown),
        ("stable", None),
        ("dead", None),
    ]
