"""How a sheet lists spells, slots and riders, and tells what came of them."""

import pytest

from tests.combat.attacks.test_casting import ASH, WYRM, use
from tests.game import Game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    more = [
        {"name": "Darts", "damage": "1d4+1 force", "shots": 3, "slot": 1},
        {"name": "Hex", "when": "bonus", "gives": "Hexed", "slot": 1, "concentration": True},
        {"name": "Kick", "when": "bonus", "bonus": 5, "damage": "1"},
    ]
    ash = ASH | {"attacks": ASH["attacks"] + more, "counters": ["Gold 5", *reversed(ASH["counters"])]}
    plain = {"max_hp": 9, "attacks": ["Bow +2, 1d8"], "counters": ["Level 1 slots 1/1"]}
    return Game("5e-2024", Ash=ash, Bo=plain, Wyrm=WYRM).do("start", initiative={"Ash": 3, "Wyrm": 2, "Bo": 1})


def sheet_of(game, name):
    return game.client(name).get(game.url("sheet", name))


def rows(game):
    return {row.card.name: row for each in sheet_of(game, "Ash").context["attacks"].groups for row in each.rows}


def test_attacks_are_grouped_under_the_hp_and_the_slots(game):
    page = sheet_of(game, "Ash")
    attacks = page.context["attacks"]
    assert [(each.title, [row.card.name for row in each.rows]) for each in attacks.groups] == [
        ("Actions", ["Blade", "Bless", "Bane"]),
        ("Bonus actions", ["Kick"]),
        ("Spells", ["Hold", "Darts", "Hex"]),
        ("Reactions", ["Shield"]),
        ("On a hit", ["Sneak", "Smite"]),
    ]
    assert [each.name for each in attacks.other_counters] == ["Gold"]
    marks = ['id="left-', "Level 1 slots: 2 of 2", "Level 2 slots: 1 of 1", "Blade"]
    assert sorted(marks, key=page.text.index) == marks and page.text.count('id="left-') == 1


def test_a_plain_sheet_has_no_titles_and_no_pips(game):
    page = sheet_of(game, "Bo").text
    assert [each for each in ("attack-group", 'id="slots"', "hp-first") if each in page] == []
    assert "Spend 1 Level 1 slots" in page


def test_it_offers_only_what_can_be_used_now(game):
    assert [name for name, row in rows(game).items() if not row.usable] == ["Sneak", "Smite"]
    game.do("next")
    assert [name for name, row in rows(game).items() if row.usable] == ["Shield"]


def test_it_says_what_is_left_of_a_spell_and_which_rider_is_used(game):
    ash = game.client("Ash")
    use(game, ash, "Darts", "Wyrm")
    use(game, ash, "Blade", "Wyrm", roll=15, adding="Sneak")
    now = rows(game)
    assert "2 shots" in now["Darts"].card.state
    assert (now["Sneak"].note, now["Smite"].note) == ("used in this turn", "once a turn")


def test_the_result_of_a_spell_shows_though_its_entry_begins_with_concentration(game):
    use(game, game.client("Ash"), "Hex", "Wyrm")
    told = [each.text for each in sheet_of(game, "Ash").context["own_attack"].sentences]
    assert told == ["Ash concentrates on Hex.", "Ash uses Hex on Wyrm.", "Wyrm: Hexed."]
