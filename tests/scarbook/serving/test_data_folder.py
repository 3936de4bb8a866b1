"""Nothing is lost: not the user's own files, the latest evening, or anyone's seat."""

import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from django.db import connection
from django.utils.crypto import salted_hmac

from tests.scarbook.serving.test_platforms import command_after
from tests.server import ROOT, SCENES, Server, Visitor, hits_and_loss, scarbook

SQLITE = {"DATABASE_URL": ""}


def play(server):
    links = server.keep(SCENES / "training.toml")
    gm = Visitor(server, links["gm"])
    for _ in range(2):
        assert gm.hit(gm.id_of("Post"))[0] == 200
    return gm, links


def lose_the_database_and_restore_as_told(server):
    for file in server.data.glob("scarbook.sqlite3*"):
        file.unlink()
    advice = scarbook("--port", 0, "--data", server.data).stderr.splitlines()[-1]
    assert scarbook(*shlex.split(advice)[1:]).returncode == 0
    server.start()


@pytest.mark.slow
def test_the_users_own_files_are_left_alone(tmp_path):
    names = ["static/maps/dungeon.png", "address", "server.lock", "restoring.sqlite3", "secret-key"]
    names += ["copy.partial", "scarbook-notes.partial/map", "backups/2001-mine.sqlite3.partial"]
    names += [f"backups/19{year}-auto-mine.sqlite3" for year in range(80, 95)]
    data = tmp_path / "mine"
    for name in names:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(name)
    with Server(data, env=SQLITE) as server:
        play(server)
    assert scarbook("backup", data / "copy", "--data", data).returncode == 0
    assert scarbook("restore", data / "copy", "--data", data).returncode == 0
    assert [(data / name).read_text() for name in names] == names


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.slow
def test_the_printed_restore_gives_the_latest_evening(tmp_path, how):
    # Under nohup the server would inherit an ignored SIGHUP.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with Server(tmp_path / "data", env=SQLITE) as server:
        gm, _ = play(server)
        server.stop(signal.Signals[how])
        if how == "SIGKILL":
            server.start()
            wait_for_a_backup(server)
            server.stop(signal.SIGKILL)
        (server.data / "backups" / "2999-01-01-000000-000000-auto.sqlite3").write_text("damaged")
        lose_the_database_and_restore_as_told(server)
        assert hits_and_loss(gm.archive(), "Post") == (2, 2)


def wait_for_a_backup(server):
    for _ in range(600):
        if any(server.data.glob("backups/*.sqlite3")):
            return
        time.sleep(0.1)
    pytest.fail("No backup was made.")


@pytest.mark.slow
def test_a_running_server_backs_up_by_itself(tmp_path):
    hurried = "from scarbook.database import auto_backups as a; a.POLL_SECONDS = a.QUIET_SECONDS = 0.05"
    with Server(tmp_path / "data", command=command_after(hurried), env=SQLITE) as server:
        server.keep(SCENES / "training.toml")
        wait_for_a_backup(server)


@pytest.mark.parametrize(
    ("last_change", "failing", "expected"),
    [(100, False, [160]), (1000, False, [905, 1060]), (100, True, [160, 460, 760, 1060])],
    ids=["after a quiet minute", "when never quiet", "again after a failure"],
)
def test_when_a_backup_is_made(monkeypatch, last_change, failing, expected):
    from scarbook.database import auto_backups

    def back_up():
        made.append(now)
        if failing:
            raise OSError

    monkeypatch.setattr(auto_backups, "_fingerprint", lambda file: [min(now, last_change)])
    monkeypatch.setattr(auto_backups, "back_up_if_changed", back_up)
    made, schedule = [], auto_backups.Schedule()
    for now in range(5, 1200, 5):
        schedule.tick(now)
    assert made == expected


@pytest.mark.slow
def test_one_file_takes_seats_and_links_to_a_new_computer(tmp_path):
    with Server(tmp_path / "old", env=SQLITE) as server:
        gm, links = play(server)
        scarbook("backup", tmp_path / "backup", "--data", server.data)
        server.stop()
        server.data = tmp_path / "new"
        scarbook("restore", tmp_path / "backup", "--data", server.data)
        server.start()
        assert gm.ask(gm.page)[0] == Visitor(server).ask(links["screen"])[0] == 200


@pytest.mark.slow
def test_the_key_file_of_the_first_release_is_taken_into_its_database_and_its_backups(tmp_path):
    def owner_link(folder):
        with Server(folder, env=SQLITE) as server:
            return server.link.removeprefix(server.address)

    old = tmp_path / "old"
    old.mkdir()
    shutil.copyfile(ROOT / "tests/formats/database-1.sqlite3", old / "scarbook.sqlite3")
    with closing(sqlite3.connect(old / "scarbook.sqlite3")) as database:
        database.executescript("UPDATE accounts_user SET is_superuser = 0")
    (old / "secret-key").write_text("the old key")
    scarbook("backup", tmp_path / "backup", "--data", old)
    scarbook("restore", tmp_path / "backup", "--data", tmp_path / "new")
    token = salted_hmac("scarbook.owner", "", secret="the old key", algorithm="sha256").hexdigest()[:32]
    assert token in owner_link(old) and token in owner_link(tmp_path / "new")


@pytest.mark.slow
def test_the_next_backup_clears_up_after_a_killed_one_but_not_a_running_one(tmp_path):
    data, disk = tmp_path / "data", tmp_path / "disk"
    disk.mkdir()
    scarbook("restore", shutil.copy(ROOT / "tests/formats/database-1.sqlite3", tmp_path), "--data", data)
    # It stops where it would check its copy.
    stalling = "from scarbook.database import backups; backups._migrations = lambda *a, **k: input('copied\\n')"
    command = [*command_after(stalling), "backup", disk, "--data", data]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | SQLITE) as stalled:
        stalled.stdout.readline()
        scarbook("backup", disk, "--data", data)
        assert len(list(disk.glob("*.partial"))) == 1
        stalled.kill()
    scarbook("backup", disk, "--data", data)
    assert [file.suffix for file in disk.iterdir()] == [".sqlite3"] * 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="a setting of SQLite")
def test_commits_are_flushed_through_the_drives_cache_on_macos(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
