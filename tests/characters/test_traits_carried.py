"""Kinds, traits, regeneration, detachments and spells go through every form and file."""

import pytest

from characters.roster.reading import read_roster
from characters.roster.storing import rows_to_store
from rulesets import RULESETS
from tests.characters.test_attack_form import Page
from tests.game import Game
from tests.scarbook.archive.test_round_trips import assert_everything_imports

pytestmark = pytest.mark.django_db

TROLL = {"kind": "giant", "traits": "evasion, pack tactics", "regeneration": "10, stopped by fire or acid, rises"}
HEX = "Hex, gives Hexed, to hit -1d4, for 2 turns"


@pytest.mark.parametrize(("id", "typed"), [("5e-2024", TROLL), ("cairn", {"detachment": "on"})])
def test_they_pass_through_forms_rosters_and_archives(id, typed):
    game = Game(id, Ash={"max_hp": 9})
    gm, fields = game.client(), RULESETS[id].character_fields_by_name

    def send(address, **changes):
        page = gm.get(address)
        sends = Page(page).sends
        if "attacks" in page.context["form"].fields:
            sends["attacks"] = page.context["form"]["attacks"].value()
        assert gm.post(address, sends | changes).status_code == 302

    def as_typed(sheet):
        return {name: fields[name].as_text(getattr(sheet, name)).lower() for name in typed}

    send(game.url("new-character"), name="Troll", role="npc", max_hp="9", attacks=HEX, **typed)
    troll = game.campaign.characters.get(name="Troll")
    send(game.url("correct", troll.pk), hp="5")
    send(game.url("correct", "Ash"), **typed)
    send(game.url("to-bestiary", troll.pk))
    send(game.url("creature", game.campaign.bestiary.get().pk), name="Old troll")

    new = assert_everything_imports(game)
    sheets = [*(each.sheet for each in new.characters.all()), new.bestiary.get(name="Old troll").sheet]
    assert [as_typed(each) for each in sheets] == [typed] * 3
    assert fields["attacks"].as_text(sheets[-1].attacks) == HEX
    assert ("A detachment" if id == "cairn" else "Regeneration: 10") in gm.get(game.url("bestiary")).text


@pytest.mark.parametrize(
    ("id", "heading", "fits", "other"),
    [
        ("5e-2014", "Traits", "evasion", "brave, greedy"),
        ("5e-2014", "Kind", "Fey", "to animals"),
        ("5e-2014", "Regeneration", "5", "slow"),
        ("cairn", "Detachment", "yes", "Third company"),
    ],
)
def test_a_column_of_that_name_which_holds_other_things_is_a_fact(id, heading, fits, other):
    def rows(*cells):
        text = "\n".join([f"Name\tHP\t{heading}", *(f"Hero {n}\t9\t{cell}" for n, cell in enumerate(cells))])
        return rows_to_store(read_roster(text, RULESETS[id]))

    assert [row.facts for row in rows(fits, other)] == [f"{heading}: {fits}", f"{heading}: {other}"]
    given, empty = rows(fits, "")
    assert not given.facts and getattr(given.sheet, heading.lower()) != getattr(empty.sheet, heading.lower())
