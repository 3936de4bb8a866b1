"""Bringing a PDF: as the GM, when joining, and for a hero who is there already."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaign.links import standing_link
from engine.counters.counter import Counter
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from tests.game import Game, snapshot
from tests.pdfs import beyond


@pytest.fixture(autouse=True)
def no_process_for_each_file(monkeypatch):
    monkeypatch.setattr("characters.pdfs.reading._fields_of", json.loads)


@pytest.fixture
def game(db):
    korg = {"max_hp": 30, "attacks": ["Club +2, 1d4"]}
    return Game("5e-2024", {"scars": True}, None, Korg=korg, Pell={"max_hp": 9}, Viper={"max_hp": 9, "role": "villain"})


def send(client, address, *sheets):
    files = [SimpleUploadedFile(f"{number}.pdf", json.dumps(each).encode()) for number, each in enumerate(sheets)]
    return client.post(address, {"pdfs": files})


def store(client, shown, address=None, **typed):
    form = shown.context["form"]
    data = {name: form[name].value() or "" for name in form.fields} | {"understood": shown.context["understood"]}
    return client.post(address or shown.context["page"].store_address, data | typed)


def test_the_gm_brings_several_in_one_undo_and_a_bad_file_holds_up_no_other(game):
    client, before = game.client(), snapshot(game.campaign)
    shown = send(client, game.url("import-pdfs"), beyond(), [], beyond(CharacterName="korg"), beyond())
    for words in (
        "1.pdf: This PDF has no fields",
        "3.pdf: An earlier file is Asta",
        "Maximum HP: 30 → 44",
        "Longsword +6",
    ):
        assert words in shown.text
    assert snapshot(game.campaign) == before
    assert store(client, shown).status_code == 302
    assert [(each.name, each.max_hp) for each in game.campaign.characters.filter(max_hp=44)] == [
        ("Korg", 44),
        ("Asta", 44),
    ]
    archive = write_archive(game.campaign)
    assert read_archive(archive) and b"Realname" not in archive
    assert snapshot(game.do("undo").campaign) == before


def test_a_name_that_is_taken_stores_nothing_and_can_be_changed(game):
    client, before = game.client(), snapshot(game.campaign)
    shown = send(client, game.url("import-pdfs"), beyond(), beyond(CharacterName="Viper"))
    refused = store(client, shown)
    assert "called Viper already" in refused.text and snapshot(game.campaign) == before
    store(client, refused, name1="Adder")
    assert game.campaign.characters.get(name="Adder").is_hero


@pytest.mark.parametrize(("count", "message"), [(0, "Choose a PDF first"), (13, "at most 12 PDFs")])
def test_no_file_and_too_many_are_refused(game, count, message):
    assert message in send(game.client(), game.url("import-pdfs"), *[beyond()] * count).text


def test_a_player_updates_their_own_hero_who_keeps_scars_hurts_and_notes(game):
    game.hit("Korg", 7).do("scar", "Korg", place="Face").character("Korg").save_text(notes="Likes figs")
    game.character("Korg").write_counter(Counter(name="Hidden debt", value=3, secret=True), by=game.gm)
    client = game.client("Korg")
    shown = send(client, game.url("newer-pdf", "Korg"), beyond())
    assert "This PDF is Asta" in shown.text and "Keep Club" in shown.text and "Hidden debt" not in shown.text
    store(client, shown, keep0="on")
    korg = game.character("Korg")
    assert (korg.name, korg.hp, korg.max_hp, korg.notes, len(korg.scar_list)) == ("Korg", 37, 44, "Likes figs", 1)
    assert {"Club", "Longsword"} <= {each.name for each in korg.sheet.attacks}
    assert "Korg is brought up to date from a PDF." in game.log(game.seat("Pell"))


def test_a_preview_counts_only_on_the_page_that_showed_it(game):
    client, gm = game.client("Pell"), game.client()
    korgs = send(gm, game.url("newer-pdf", "Korg"), beyond())
    before = snapshot(game.campaign)
    assert "from another page" in store(client, korgs, game.url("store-newer-pdf", "Pell")).text
    assert "from another page" in store(Client(), korgs, standing_link(game.campaign, "join") + "pdf/store/").text
    assert "out of date" in store(gm, korgs, understood="nonsense").text
    assert gm.get(game.url("newer-pdf", "Viper")).status_code == 404 and snapshot(game.campaign) == before


def test_a_newcomer_joins_with_their_pdf_once_however_often_they_tap(game):
    client, link = Client(), standing_link(game.campaign, "join")
    assert "Bring your PDF" in client.get(link).text
    address = client.post(f"{link}new/", {"player": "Sam", "pdf": "1"}).url
    shown, seats = send(client, address, beyond()), game.campaign.members.count()
    assert store(client, shown, name0="Korg").status_code == 422 and game.campaign.members.count() == seats
    for _ in range(2):
        page = client.get(store(client, shown, token="once").url, follow=True)
        assert page.context["card"].name == "Asta"
    assert game.campaign.characters.get(name="Asta").player.name == "Sam"


def test_other_games_offer_none_of_it(db):
    game = Game()
    link = standing_link(game.campaign, "join")
    pages = [game.client().get(game.url("campaign")), game.client().get(game.url("sheet", "Korg")), Client().get(link)]
    assert not any("PDF" in page.text for page in pages)
    assert "reads no PDF sheets" in Client().get(reverse("bring-pdf", args=[link.split("/")[-2]])).text


def test_it_is_offered_to_the_gm_and_on_a_players_own_sheet(game):
    korg = game.client("Korg")
    assert "Heroes from PDFs" in game.client().get(game.url("campaign")).text
    assert "Update from a PDF" in korg.get(game.url("sheet", "Korg")).text
    assert 'name="pdfs"' in korg.get(game.url("newer-pdf", "Korg")).text
    assert not any("PDF" in korg.get(page).text for page in (game.url("campaign"), game.url("sheet", "Pell")))
