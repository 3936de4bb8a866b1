"""Ready-made heroes on the pages, and in rosters."""

import pytest

from campaign.links import standing_link
from characters.roster.exporting import roster_cells
from characters.roster.reading import read_roster
from combat.models import Encounter
from rulesets import RULESETS
from tests.game import Game
from web.spreadsheets import csv_download

OGRE = {"role": "villain", "max_hp": 59}


def untouched(response):
    """Returns what a browser would send of a form in which nothing was typed."""
    return {field.name: field.value() for field in response.context["form"] if field.value() not in (None, False, ())}


def heroes(game):
    return {each.name: each.sheet for each in game.campaign.characters.roster().with_sheets() if each.is_hero}


def test_a_forms_defaults_do_not_count_as_typed(db):
    game = Game("5e-2024", Ogre=OGRE)
    gm, address = game.client(), game.url("new-character")
    blank = untouched(gm.get(address))
    gm.post(address, blank | {"name": "Tove", "class": "fighter", "level": 5, "dex": 10})
    gm.post(address, blank | {"name": "Pell", "max_hp": 7})
    tove, pell = heroes(game).values()
    assert (tove.str, tove.dex, tove.defense, tove.hit_die, tove.hp) == (18, 10, 18, 10, 44)
    assert (pell.str, pell.defense, pell.hit_die, pell.attacks) == (10, 10, 8, ())
    assert "Maximum HP is needed" in gm.post(address, blank | {"name": "Odo"}).text


def test_a_class_or_a_level_chosen_for_a_stored_creature_fills_it_in(db):
    game = Game("5e-2024", Ogre=OGRE)
    gm = game.client()
    gm.post(game.url("new-creature"), {"name": "Captain", "role": "npc", "max_hp": 50, "attacks": "Pike +5, 1d10+3"})
    address = game.url("creature", game.campaign.bestiary.get().pk)
    for typed, times in [({"class": "fighter", "level": 5}, 2), ({"level": 11}, 3), ({"name": "Major"}, 3)]:
        gm.post(address, untouched(gm.get(address)) | typed)
        sheet = game.campaign.bestiary.get().sheet
        assert [(each.name, each.times) for each in sheet.attacks[:2]] == [("Pike", times), ("Second Wind", 1)]
    assert (sheet.name, sheet.max_hp, sheet.level, sheet.defense) == ("Major", 50, 11, 19)


@pytest.mark.parametrize(
    ("ruleset", "choice", "spell"),
    [("5e-2014", {"class": "wizard", "level": 5}, "Fireball"), ("osr-track", {"ready_made": "healer"}, "Revive")],
)
def test_a_joining_player_makes_one(db, client, ruleset, choice, spell):
    game = Game(ruleset, Ogre=OGRE | ({"mighty": 1, "deft": 1, "smart": 1} if "ready_made" in choice else {}))
    address = standing_link(game.campaign, "join") + "hero/"
    typed = untouched(client.get(address)) | {"player": "Sam", "name": "Ilse", **choice}
    assert spell in client.post(address, typed, follow=True).text


def test_a_typical_party_is_offered_until_there_are_heroes_and_is_one_undo(db):
    game = Game("5e-2024", Quill=OGRE)
    gm, address = game.client(), game.url("typical-party")
    assert address in gm.get(game.url("campaign")).text
    assert "at least one" in gm.post(address, {"level": 5}).text
    gm.post(address, untouched(gm.get(address)) | {"level": 5})
    assert {name: (each.class_name, each.level) for name, each in heroes(game).items()} == {
        "Brannock": ("fighter", 5),
        "Maren": ("cleric", 5),
        "Quill 2": ("rogue", 5),
        "Sabeth": ("wizard", 5),
    }
    assert address not in gm.get(game.url("campaign")).text
    assert heroes(game.do("undo")) == {}


def test_a_typical_party_enters_an_encounter_that_has_no_heroes(db):
    game = Game("osr-mighty", Ogre=OGRE | {"mighty": 1, "deft": 1, "smart": 1})
    encounter = Encounter.prepare(game.campaign, "The ford", {game.ids["Ogre"]: None}, by=game.gm)
    gm, address = game.client(), game.url("typical-party-joins", encounter.pk)
    assert address in gm.get(encounter.get_absolute_url()).text
    gm.post(address, {"Hesk": "on", "Ysolde": "on"})
    assert {each.character.name for each in encounter.order()} == {"Ogre", "Hesk", "Ysolde"}
    assert address not in gm.get(encounter.get_absolute_url()).text
    assert heroes(game.do("undo")) == {}
    assert encounter.combatants.count() == 1


def test_a_player_asks_for_their_stored_hero_to_be_filled_in(db):
    game = Game("5e-2024", Wren={"max_hp": 30, "level": 5})
    before, player, address = game.sheet("Wren"), game.client("Wren"), game.url("fill-in", game.ids["Wren"])
    assert address in player.get(game.url("sheet", game.ids["Wren"])).text
    assert "Sneak Attack: none → 3d6" in player.post(address, {"class": "rogue", "level": 5, "preview": 1}).text
    assert game.sheet("Wren") == before
    player.post(address, {"class": "rogue", "level": 5})
    assert (game.sheet("Wren").dex, game.sheet("Wren").max_hp) == (18, 30)
    assert "Wren is filled in as a rogue." in game.log()
    assert game.do("undo").sheet("Wren") == before


def test_a_rosters_class_column_stays_a_fact_but_an_export_comes_back(db):
    ruleset = RULESETS["5e-2024"]
    assert not read_roster("Name,HP,Class\nTove,9,Fighter", ruleset).rows[0].sheet.attacks
    assert read_roster("Name,Ready-made class,Level\nTove,Fighter,5", ruleset).rows[0].sheet.max_hp == 44
    game = Game("5e-2024", Odo={"class": "cleric", "level": 5})
    game.do("attacks", "Odo", attacks=["Club +1, 1d4"])
    odo = read_roster(csv_download("Party", roster_cells(game.campaign)).content, ruleset).rows[0].sheet
    assert (odo.class_name, odo.spells, odo.attacks) == ("cleric", game.sheet("Odo").spells, game.sheet("Odo").attacks)
