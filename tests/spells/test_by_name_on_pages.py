"""Spells by name on the pages, in storage and in rosters."""

import pytest

from characters.roster.reading import read_roster
from rulesets import RULESETS
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.game import Game, snapshot, without_tokens

pytestmark = pytest.mark.django_db

ILSE = {
    "max_hp": 30,
    "spell_dc": 15,
    "spells": ["Spiritual Weapon", "Fire Bolt", "Misty Step", "Shield", "Sleep, at will", "Fly, 2 uses"],
    "counters": ["Level 2 slots 2/2, each night", "Level 4 slots 1/1, each night"],
}
HAG = {"role": "npc", "max_hp": 90, "spells": ["Blight, 1 use", "Scrying, at will"]}


@pytest.fixture
def game():
    game = Game("5e-2024", Ilse=ILSE, Tove={"max_hp": 40}, Hag=HAG)
    return game.do("start", initiative={"Ilse": 9, "Tove": 5, "Hag": 1})


def in_order(text, *words):
    places = [text.index(each) for each in words]
    return places == sorted(places)


def test_a_sheet_groups_spells_by_level_and_shows_a_strike_while_it_lasts(game):
    phone, address = game.client("Ilse"), game.url("sheet", "Ilse")
    page = phone.get(address).text
    assert in_order(page, "Reactions", "Shield", "Cantrips", "Fire Bolt", "Level 1 spells", "at will", "Misty Step")
    assert "DC 15, +7 to hit" in page and "2 of 2 left" in page and "Spiritual Weapon strike" not in page
    game.use("Ilse", "Spiritual Weapon", "Hag")
    assert in_order(phone.get(address).text, "Bonus actions", "Spiritual Weapon strike", "Cantrips")


def test_the_stat_block_lists_spells_lowest_first_and_bare_names_last(game):
    page = game.client().get(game.fight.get_absolute_url(), follow=True).text
    block = page[page.index('id="section-spell"') :]
    assert in_order(block, "Fire Bolt", "Sleep", "Spiritual Weapon", "Misty Step", "Fly", "Reactions", "Shield")
    assert "Spiritual Weapon strike" not in page and "Multiattack" not in block


def test_what_any_roll_recharges_is_once_a_round():
    game = Game("5e-2024", Hag=HAG | {"spells": ["Blight, recharge 1", "Fear, recharge 5"]})
    game.do("start", initiative={"Hag": 1})
    for address in (game.fight.get_absolute_url(), game.url("sheet", "Hag")):
        page = game.client().get(address, follow=True).text
        assert "once a round" in page and "recharges on 5–6" in page and "1–6" not in page


def test_a_player_lists_their_own_spells(game):
    phone, address = game.client("Tove"), game.url("sheet", "Tove")
    assert "spells" not in without_tokens(phone.get(address)).lower()
    assert "Or list spells by name" in phone.get(game.url("write-attack", "Tove")).text
    assert "Did you mean Bless?" in game.act(phone, "spells", "Tove", spells="Bles").text
    assert game.act(phone, "spells", "Ilse", spells="Bless").status_code == 403
    game.act(phone, "spells", "Tove", spells="bless\r\nLight")
    page = phone.get(address).text
    assert game.sheet("Tove").spells == ("Bless", "Light") and "Edit spells" in page and "Add Level 1 slots" in page
    assert "Bless\nLight" in phone.get(game.url("act", do="spells", who=game.ids["Tove"])).text
    game.act(phone, "spells", "Tove", spells="")
    assert not game.sheet("Tove").spells and game.do("undo").sheet("Tove").spells


def test_players_never_read_an_enemys_spells(game):
    game.use("Hag", "Blight", "Tove").use("Hag", "Scrying")
    game.do("spells", "Hag", spells=["Blight", "Scrying", "Harm"]).correct("Hag", spells=["Scrying"])
    seen = game.log(game.seat("Tove")) + game.client("Tove").get(game.fight.get_absolute_url(), follow=True).text
    assert "Scrying" in game.log() and not any(name in seen for name in ("Blight", "Scrying", "Harm"))


def test_a_cast_undoes_whole_and_an_archive_keeps_its_level(game):
    before = snapshot(game.campaign)
    game.use("Ilse", "Spiritual Weapon", "Hag", level=4)
    archive = write_archive(game.campaign)
    assert snapshot(game.do("undo").campaign) == before
    copy = import_archive(archive).campaign
    assert copy.characters.get(name="Ilse").sheet.all_attacks[1].damage == "3d8+5 force"


def test_a_rosters_spells_column_stays_a_fact():
    roster = read_roster("Name,HP,Spells,Spells by name\nIlse,9,Fireball,Web; Fly\n", RULESETS["5e-2024"])
    assert roster.rows[0].sheet.spells == ("Web", "Fly")
    assert [each.name for each in roster.other_columns.values()] == ["Spells"]


@pytest.mark.parametrize(
    ("edition", "words"), [("5e-2024", "heals 2d8 + modifier"), ("5e-2014", "heals 1d8 + modifier")]
)
def test_the_rules_page_lists_the_spells_of_its_edition(edition, words):
    game = Game(edition)
    assert words in game.client().get(game.url("rules")).text
