import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaign.models import Campaign
from scarbook.archive.writing import write_archive
from web.models import Receipt

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def counted(client, token, **more):
    return client.post("/outcome/", {"token": token, **more}).json()["counted"]


def test_a_press_counts_once_and_only_its_sender_is_told_so(game):
    client = game.client()
    for _ in range(2):
        assert game.act(client, "damage", "Oumen", amount=3, token="press-1").status_code == 302
    assert (counted(client, "press-1"), counted(game.client("Korg"), "press-1")) == (True, False)
    game.act(client, "damage", "Oumen", amount=3, token="press-2")
    game.expect("Oumen", hp=14)


def test_an_action_that_was_said_not_to_have_counted_never_does(game):
    client = game.client()
    assert not counted(client, "press-1")
    assert game.act(client, "damage", "Oumen", amount=3, token="press-1").status_code == 409
    assert not counted(client, "press-1")
    game.expect("Oumen", hp=20)


def test_a_refusal_leaves_no_receipt_and_asking_after_it_writes_nothing(game):
    client = game.client()
    assert game.act(client, "damage", "Oumen", amount="lots", token="press-1").status_code == 422
    assert not counted(client, "press-1", answered=1)
    assert not Receipt.objects.exists()


def test_next_turn_and_undo_sent_again_lead_on_as_they_did(game):
    client, fight = game.client(), game.do("start", initiative={"Oumen": 3, "Korg": 2, "Nayair": 1}).fight
    data = {"seen": fight.turn_version, "token": "press-1"}
    assert {client.post(game.url("next-turn", fight.pk), data).status_code for _ in range(2)} == {302}
    data = {"seen": game.hit("Oumen", 1).campaign.entries.latest("pk").pk, "token": "press-2"}
    assert {client.post(game.url("undo"), data).status_code for _ in range(2)} == {302}
    assert game.expect("Oumen", hp=20).state()["turn"] == "Korg"


def test_an_upload_sent_twice_is_one_campaign_and_another_file_is_another(game):
    client, archive = game.client(), write_archive(game.campaign)
    places = [
        client.post("/campaigns/import/", {"file": SimpleUploadedFile("a.json", content), "token": "t"}).url
        for content in (archive, archive, archive.replace(b"A test", b"Another"))
    ]
    assert places[0] == places[1] != places[2]
    assert Campaign.objects.count() == 3


def test_old_receipts_are_swept_away(monkeypatch):
    Receipt.objects.create(key="old", created=timezone.now().replace(year=2001, day=1))
    Receipt.issue("recent")
    monkeypatch.setattr("web.models.SWEEP_EVERY", 1)
    Receipt.issue("new")
    assert sorted(map(str, Receipt.objects.all())) == ["new", "recent"]
