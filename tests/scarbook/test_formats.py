"""What each release stored opens whole. The files in tests/formats are never edited; a new format adds its own."""

import json
import shutil
import subprocess
import sys

import pytest

from accounts.models import User
from scarbook.archive.reading import read_archive, store_archive
from scarbook.archive.writing import write_archive
from tests.server import ROOT, scarbook

FORMATS = ROOT / "tests" / "formats"
EXPORT = """
from scarbook.archive.writing import write_archive
print("[", ",".join(write_archive(each).decode() for each in Campaign.objects.order_by("pk")), "]")
"""


def holds(now, then):
    """Everything that was stored is still there, whatever has been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items() if key != "version")
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("file", sorted(FORMATS.glob("archive-*.json")), ids=lambda file: file.stem)
def test_an_archive_opens_whole(db, client, file):
    gm = store_archive(read_archive(file.read_bytes()), User.objects.create_user("gm"))
    assert holds(json.loads(write_archive(gm.campaign)), json.loads(file.read_bytes()))
    client.force_login(gm.user)
    for thing in (gm.campaign, *gm.campaign.characters.all(), *gm.campaign.encounters.all()):
        assert client.get(thing.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("file", sorted(FORMATS.glob("database-*.sqlite3")), ids=lambda file: file.stem)
def test_a_database_opens_whole(tmp_path, file):
    """Each holds the campaigns of the archives with its number."""
    data = tmp_path / "data"
    assert scarbook("restore", shutil.copy(file, tmp_path), "--data", data).returncode == 0
    assert "/password/" in scarbook("link", "gm0", "--data", data).stdout
    env = {"SCARBOOK_DATA": str(data), "PYTHONUTF8": "1"}
    export = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", EXPORT]
    campaigns = json.loads(subprocess.run(export, env=env, capture_output=True, check=True).stdout)
    archives = (FORMATS / f"{file.stem.replace('database', 'archive')}-{game}.json" for game in ("osr", "atomic"))
    assert holds(campaigns, [json.loads(each.read_bytes()) for each in archives])
