"""What each release stored opens whole. The files in tests/formats are never edited; a new format adds its own."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from campaign.viewers import Onlooker
from characters.cards.log import entry_texts
from engine.refusal import Refusal
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from tests.archives import import_archive
from tests.factories import UserFactory
from tests.server import ROOT, scarbook

FORMATS = ROOT / "tests" / "formats"
# In the order of the campaigns in a database.
GAMES = ("osr", "atomic", "5e-2014", "5e-2024", "cairn", "plain")
EXPORT = """
from scarbook.archive.writing import write_archive
print("[", ",".join(write_archive(each).decode() for each in Campaign.objects.order_by("pk")), "]")
"""


def imported(file):
    return import_archive(file.read_bytes(), UserFactory(username=file.stem, host=True))


def holds(now, then):
    """Everything that was stored is still there, whatever has been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items() if key != "version")
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("file", sorted(FORMATS.glob("archive-*.json")), ids=lambda file: file.stem)
@pytest.mark.postgres
@pytest.mark.slow
def test_an_archive_opens_whole(db, client, file):
    gm = imported(file)
    assert holds(json.loads(write_archive(gm.campaign)), json.loads(file.read_bytes()))
    client.force_login(gm.user)
    for thing in (gm.campaign, *gm.campaign.characters.all(), *gm.campaign.encounters.all()):
        assert client.get(thing.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("file", sorted(FORMATS.glob("database-*.sqlite3")), ids=lambda file: file.stem)
@pytest.mark.slow
def test_a_database_opens_whole(db, tmp_path, file):
    """Each holds the campaigns of the archives that are named like it, and is upgraded just as they are."""
    data = tmp_path / "data"
    assert scarbook("restore", shutil.copy(file, tmp_path), "--data", data).returncode == 0
    assert "/password/" in scarbook("link", "gm0", "--data", data).stdout
    env = {"SCARBOOK_DATA": str(data), "PYTHONUTF8": "1"}
    export = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", EXPORT]
    campaigns = json.loads(subprocess.run(export, env=env, capture_output=True, check=True).stdout)
    named_alike = [FORMATS / f"{file.stem.replace('database', 'archive')}-{game}.json" for game in GAMES]
    archives = [each for each in named_alike if each.exists()]
    assert holds(campaigns, [json.loads(each.read_bytes()) for each in archives])
    assert campaigns == [json.loads(write_archive(imported(each).campaign)) for each in archives]
    if file.stem.startswith("database-1"):
        assert (undoable_entries(shutil.copy(file, tmp_path)) > 0, undoable_entries(next(data.glob("*.sqlite3")))) == (
            True,
            0,
        )


def undoable_entries(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM campaign_entry WHERE depth OR changes IS NOT NULL").fetchone()[0]


def turns_to_come(encounter):
    """Passes the turn to the end of the round, and returns who had it."""
    names, number = [], encounter.round
    while True:
        encounter.next_turn(by=None)
        if encounter.round != number:
            return names
        names.append(str(encounter.turn))


@pytest.mark.postgres
def test_fights_stored_in_mid_round_by_version_1_go_on_with_one_turn_each(db):
    """At the bridge Korg delays, the Guard was passed while out cold, Pell came late, and Oumen acts, now last."""
    campaign = imported(FORMATS / "archive-1-mid-round-osr.json").campaign
    bridge, cellar = (campaign.encounters.get(name=name) for name in ("The bridge", "The cellar"))
    korg = bridge.combatants.get(character__name="Korg")
    hp = korg.character.hp
    bridge.turn_order.step_in(korg.pk, by=None)
    assert (str(bridge.turn), campaign.characters.get(name="Korg").hp) == ("Korg", hp)
    assert turns_to_come(bridge) == ["Nayair", "Viper", "Tam"]
    bridge.end(by=None)
    cellar.start(by=None)
    assert (str(cellar.turn), turns_to_come(cellar)) == ("Pell", ["Korg"])
    # In round 2 Jax has acted, and was then put last.
    assert turns_to_come(imported(FORMATS / "archive-1-mid-round-atomic.json").campaign.encounters.get()) == ["Vex"]


def test_those_whom_the_party_had_not_met_vanish_from_a_version_1_log(db):
    campaign = imported(FORMATS / "archive-1-mid-round-osr.json").campaign
    assert {each.name for each in campaign.characters.all() if each.is_secret} == {"Lurker", "Schemer", "Viper"}
    log = " ".join(each.words for each in entry_texts(Onlooker(campaign), campaign.entries.all()))
    assert "Herald is revealed" in log and "Oumen is hit" in log
    assert "Lurker" not in log and "Scrying" not in log


def test_a_fight_that_version_1_ended_shows_only_what_its_log_holds(db, client):
    gm = imported(FORMATS / "archive-1-mid-round-osr.json")
    client.force_login(gm.user)
    fight = client.get(gm.campaign.encounters.get(name="The ford").get_absolute_url()).context["fight"]
    assert (gm.campaign.day, fight.when) == (3, "Day 1")
    assert [(row.card.name, row.card.status, row.card.health and row.card.health.hp) for row in fight.rows] == [
        ("Korg", "standing", 4),
        ("Oumen", "", None),
        ("Guard", "unconscious", None),
    ]


@pytest.mark.parametrize(
    ("old", "new"), [('"role": "hero",', ""), ('"who":1', '"who":[1]'), ('"party":[[1', '"party":[[[]')]
)
def test_a_damaged_version_1_archive_is_refused(old, new):
    text = (FORMATS / "archive-1-mid-round-osr.json").read_text(encoding="utf-8")
    with pytest.raises(Refusal, match="damaged"):
        read_archive(text.replace(old, new).encode())
