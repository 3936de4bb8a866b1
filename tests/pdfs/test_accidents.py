"""A newer PDF takes nothing away that its preview did not show, or that it merely leaves blank."""

import json

import pytest

from characters.models import CampaignRoster
from tests.game import Game
from tests.pdfs import fillable, read
from tests.pdfs.test_pages import send, store

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_process_for_each_file(monkeypatch):
    monkeypatch.setattr("characters.pdfs.reading._fields_of", json.loads)


def with_asta(fields):
    game = Game("5e-2024", {}, None, Pell={"max_hp": 9})
    [asta] = CampaignRoster(game.campaign).add_all([(read(fields)[0], {})], by=game.gm)
    game.ids["Asta"] = asta.pk
    return game


@pytest.mark.parametrize("change", ["weapon", "number"])
def test_what_was_written_since_the_preview_is_shown_before_it_goes(change):
    game = with_asta(fillable())
    client = game.client()
    shown = send(client, game.url("import-pdfs"), fillable(HPMax="50"))
    if change == "weapon":
        game.do("add_attack", "Asta", name="Flame tongue", bonus=8, damage="3d6")
    else:
        game.correct("Asta", defense=21)
    before = game.sheet("Asta")
    again = store(client, shown)
    assert again.status_code == 422 and "has changed since" in again.text and game.sheet("Asta") == before
    assert ("Keep Flame tongue" if change == "weapon" else "21 → 18") in again.text
    assert store(client, again).status_code == 302 and game.sheet("Asta").max_hp == 50


def test_a_hit_since_the_preview_does_not_hold_it_up():
    game = with_asta(fillable())
    shown = send(game.client(), game.url("import-pdfs"), fillable(HPMax="50"))
    game.hit("Asta", 7)
    assert store(game.client(), shown).status_code == 302 and game.sheet("Asta").hp == 43


@pytest.mark.parametrize(
    ("whole", "blanks"),
    [
        ("Fighter 11", {"ClassLevel": "Fighter"}),
        ("Cleric 9", {"ClassLevel": "Cleric"}),
        ("Cleric 9", {"DEX": "", "DEXmod ": "", "WIS": "", "WISmod ": ""}),
    ],
)
def test_what_follows_from_a_blank_level_or_score_stays_too(whole, blanks):
    game = with_asta(fillable(whole))
    before = game.sheet("Asta")
    shown = send(game.client(), game.url("newer-pdf", "Asta"), fillable(whole, **blanks))
    assert store(game.client(), shown).status_code == 302 and game.sheet("Asta") == before


def test_a_hit_die_that_nothing_tells_stays():
    game = with_asta(fillable("Gunslinger 5", HDTotal="5d10"))
    store(game.client(), send(game.client(), game.url("newer-pdf", "Asta"), fillable("Gunslinger 6")))
    assert (game.sheet("Asta").level, game.sheet("Asta").hit_die) == (6, 10)


def test_of_two_with_one_name_the_partys_hero_is_updated_and_not_the_hidden_one():
    game = with_asta(fillable())
    game.character("Asta").hide(True, by=game.gm)
    players = CampaignRoster(game.campaign).add_one({"name": "Asta", "max_hp": 5}, by=game.seat("Pell"))
    assert send(game.client(), game.url("import-pdfs"), fillable()).context["form"].previews[0].hero == players


def test_after_a_refusal_the_preview_still_says_what_would_change():
    game = with_asta(fillable())
    client = game.client()
    shown = send(client, game.url("import-pdfs"), fillable(HPMax="50"), fillable(CharacterName="Bo"))
    refused = store(client, shown, name1="Pell")
    assert "called Pell already" in refused.text and "44 → 50" in refused.text
    assert store(client, refused, name1="Bo").status_code == 302
