"""Cells and files that could be taken for something else."""

import pytest

from characters.facts import tidy_facts
from characters.roster.errors import BadRoster
from characters.roster.reading import read_roster
from characters.roster.storing import rows_to_store
from rulesets import RULESETS
from scarbook.commands import importing
from tests.characters.bestiary.test_bestiary import fifth, imported
from tests.characters.bestiary.test_reading_again import AXE, TEXT, WIND, attacks, edit, is_offered
from tests.characters.roster.test_roster import errors, import_into, read

KINGS = f"## King\n\n{TEXT}\n\n## Queen\n\n{TEXT}"


def stored_row(text, public=None):
    [row] = rows_to_store(read_roster(text, RULESETS["plain"]), public)
    return row


@pytest.mark.parametrize(
    ("challenge", "cells"),
    [
        ("0.5", ["½", ".5", "0,5", "0.50", "5E-01", "'1/2", "1 / 2"]),
        ("0.25", ["¼", ",25", "1⁄4"]),
        ("0.125", ["⅛", "0.125"]),
        ("10", ["10", "10.0", "1E+01", "１０"]),
    ],
)
def test_a_challenge_is_read_as_a_number(challenge, cells):
    for cell in cells:
        assert read(f"Name;Role;HP;CR\nImp;npc;3;{cell}", "5e-2024")[0]["challenge"] == challenge, cell


@pytest.mark.parametrize("cell", ["1.5", "1-2", "-1", "1 4", "4/1"])
def test_a_challenge_is_not_made_of_a_cells_digits_alone(cell):
    assert f"“{cell}” is no challenge" in errors(f"Name;Role;HP;CR\nImp;npc;3;{cell}", ruleset="5e-2024")


@pytest.mark.django_db
@pytest.mark.parametrize(("written", "challenge"), [("1 / 2", "0.5"), ("0,25", "0.25"), ("1 / 200 XP", "1")])
def test_a_stat_blocks_challenge_is_not_cut_short(written, challenge):
    game = fifth()
    imported(game, "## King\n\n" + TEXT.replace("**Challenge** 5", f"**Challenge** {written}"))
    assert game.campaign.bestiary.get().sheet.challenge == challenge


def test_a_whole_number_with_a_point_makes_a_counter_too():
    assert [each.value for each in stored_row("Name,HP,Gold\nPell,3,1500.0").sheet.counters] == [1500]


@pytest.mark.parametrize("public", [None, {2}])
def test_a_cell_for_the_gm_only_stays_secret_in_a_public_column(public):
    row = stored_row('Name,HP,Doom (counter)\nPell,3,"2 of 5, GM only"', public)
    assert [each.secret for each in row.sheet.counters] == [True]


@pytest.mark.parametrize("line_break", ["\r", "\v", "\u2028"])
def test_a_cell_with_any_kind_of_line_break_is_a_note_and_no_broken_fact(line_break):
    row = stored_row(f'Name,HP,Past\nPell,3,"A thief{line_break}A cook"')
    assert (tidy_facts(row.facts), row.notes.splitlines()) == ("", ["Past: A thief", "A cook"])


@pytest.mark.django_db
def test_class_is_not_offered_beside_a_column_that_gives_it_already():
    game = fifth()
    shown, store = import_into(game, cells="Name,Ready-made class,Class\nPell,rogue,Cat burglar")
    store(played=[column.name for column, ticked in shown.context["to_tick"] if ticked])
    pell = game.campaign.characters.get(name="Pell")
    assert (pell.sheet.class_name, pell.secret_facts) == ("rogue", "Class: Cat burglar")


@pytest.mark.django_db
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_command_never_takes_an_exported_bestiary_for_a_book(encoding):
    game = fifth()
    imported(game, KINGS)
    text = game.client().get(game.url("roster", of="bestiary")).content.decode("utf-8-sig")
    with pytest.raises(BadRoster, match="King is in the bestiary already"):
        importing.import_into(game.campaign, text.encode(encoding), None, bestiary=True)


@pytest.mark.django_db
def test_reading_again_keeps_edits_that_came_through_a_spreadsheet():
    game, other = fifth(), fifth()
    imported(game, KINGS)
    king = game.campaign.bestiary.get(name="King")
    edit(game, king, attacks=f"{AXE.replace('x2', 'x3')}\n{WIND}, legendary", level="2")
    importing.import_into(
        other.campaign, game.client().get(game.url("roster", of="bestiary")).content, None, bestiary=True
    )
    other.client().post(other.url("read-again"))
    sheet = other.campaign.bestiary.get(name="King").sheet
    assert (sheet.level, attacks(sheet)["Axe"].times, "Kick" in attacks(sheet)) == (2, 3, False)
    assert not is_offered(other)
