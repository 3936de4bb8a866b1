import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaign.models import Campaign, Entry
from characters.models import Character
from engine.refusal import Refusal
from scarbook.archive import storing
from scarbook.archive.reading import read_archive
from scarbook.archive.unfinished import discard_abandoned
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from web.models import Receipt

pytestmark = pytest.mark.django_db


def changed(game, path, value):
    archive = holder = json.loads(write_archive(game.campaign))
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return json.dumps(archive).encode()


def upload(client, data, **more):
    return client.post("/campaigns/import/", {"file": SimpleUploadedFile("a.json", data), **more})


@pytest.mark.parametrize(
    ("path", "item", "count", "cause"),
    [
        (["log"], {}, 100_000, r"log\.0\.chapter: Field required"),
        (["characters"], {}, 100_000, r"characters\.0\.sheet: Field required"),
        (["genres"], {"wounds": [], "hp": []}, 900, "4,500 faults"),
        (["chapters"], 0, 200_000, "chapters, or too large"),
        (["settings", "scars"], [], 100_000, "settings, or too large"),
        (["characters", 0, "sheet", "attacks"], {}, 100_000, r"characters\.0, or too large"),
        (["log", 0, "events"], {}, 600_000, r"log\.0, or too large.*scarbook import"),
        (["log", 0, "events", 0, "rolls"], {}, 100_000, "“rolls” is not a number"),
    ],
)
def test_a_long_list_of_rubbish_is_refused_wherever_it_is(game, path, item, count, cause):
    with pytest.raises(Refusal, match=cause):
        read_archive(changed(game, path, [item] * count))


def test_an_entry_with_a_great_many_keys_is_refused(game):
    with pytest.raises(Refusal, match=r"log\.0: its keys"):
        read_archive(changed(game, ["log", 0], dict.fromkeys(range(50_000))))


def test_a_hit_on_nobody_is_refused(game):
    archive = json.loads(write_archive(game.hit("Korg", 1).campaign))
    del archive["log"][-1]["events"][0]["who"]
    with pytest.raises(Refusal, match="whom it is about"):
        read_archive(json.dumps(archive).encode())


def test_the_command_takes_all_the_dice_that_an_earlier_release_logged(game):
    data = changed(game, ["log", 0, "events", 0, "rolls"], [1] * 1_100_000)
    assert len(next(iter(read_archive(data, any_size=True).log)).events[0]["rolls"]) == 1_100_000


@pytest.mark.parametrize("layout", [{"indent": "\t", "sort_keys": True}, {"separators": (",", ":")}])
@pytest.mark.postgres
def test_any_layout_of_the_json_is_read_and_punctuation_in_text_is_only_text(game, layout):
    game.campaign.note({"kind": "note", "text": '\\"]}],{[ \\u0000 é\\', "secret": False}, by=game.gm)
    written = write_archive(game.campaign)
    data = json.dumps(json.loads(written), **layout).encode("utf-8-sig")
    assert json.loads(write_archive(import_archive(data).campaign)) == json.loads(written)


@pytest.mark.parametrize("ending", [b",]}", b"]}x", b"],}", b"}}", b" 1]}", b"", b'],"\xff":1}'])
def test_broken_json_is_refused(game, ending):
    with pytest.raises(Refusal, match="or it is damaged"):
        read_archive(write_archive(game.campaign).removesuffix(b"]}\n") + ending)


def rows():
    return Campaign.objects.count(), Character.with_retired.count(), Entry.objects.count()


@pytest.mark.postgres
def test_an_import_that_fails_half_way_leaves_nothing(game, monkeypatch):
    archive, before = write_archive(game.do("start", initiative={"Korg": 1}).campaign), rows()
    monkeypatch.setattr("campaign.models.Evening.divide_log", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_archive(archive, game.gm.user)
    assert rows() == before


@pytest.mark.postgres
def test_what_a_killed_import_left_is_out_of_reach_and_then_discarded(game, monkeypatch):
    archive, before = read_archive(write_archive(game.campaign)), rows()
    game.campaign.retire(True)
    with monkeypatch.context() as killed:
        killed.setattr("scarbook.archive.unfinished._discard", lambda campaign: None)
        with storing.storing(archive) as left:
            pass
    assert game.client().get(left.get_absolute_url()).status_code == 404 and rows() != before
    discard_abandoned()
    assert rows() == before


def test_a_server_that_starts_leaves_an_import_that_is_under_way_alone(game):
    with storing.storing(read_archive(write_archive(game.campaign))) as campaign:
        discard_abandoned()
        assert campaign.entries.count() == game.campaign.entries.count()


@pytest.mark.postgres
def test_an_import_holds_no_transaction_between_its_pieces_and_can_be_cancelled_there(game, monkeypatch):
    client, before, depths = game.client(), rows(), []

    def between_pieces(*_):
        depths.append(len(connection.atomic_blocks))
        client.post("/outcome/", {"token": "press-1"})

    monkeypatch.setattr("campaign.models.Evening.divide_log", between_pieces)
    assert upload(client, write_archive(game.campaign), token="press-1").status_code == 409
    assert depths == [len(connection.atomic_blocks)]
    assert rows() == before and Receipt.objects.get().cancelled
