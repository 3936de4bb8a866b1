"""A disk that is full or read-only, and what is said of each kind of trouble."""

import errno
import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg.errors
import pytest
from django.db import IntegrityError, OperationalError, connection

from accounts.models import User
from scarbook.serving.logs import WithoutSecretLinks
from tests.server import SCENES, Server, Visitor, hits_and_loss, scarbook


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Mounting a small disk needs root.")
    yield folder
    subprocess.check_call(["umount", folder])


def fill(disk):
    with suppress(OSError):
        (disk / "ballast").write_bytes(bytes(9_000_000))


def make_read_only(disk):
    subprocess.check_call(["mount", "-o", "remount,ro", disk])


@pytest.mark.parametrize(
    ("spoil", "stop", "cause"),
    [
        (fill, None, "disk is full"),
        (fill, signal.SIGINT, "disk is full"),
        (fill, signal.SIGKILL, "disk is full"),
        (make_read_only, signal.SIGINT, "folder is read-only"),
        (make_read_only, signal.SIGKILL, "folder is read-only"),
    ],
)
@pytest.mark.slow
def test_everything_can_be_read_and_saved_elsewhere_when_nothing_can_be_written(disk, tmp_path, spoil, stop, cause):
    with Server(disk / "data", env={"DATABASE_URL": ""}) as server:
        gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
        post = gm.id_of("Post")
        if stop == signal.SIGKILL:
            # An open connection keeps the hit in the write-ahead log, where a kill in mid-request leaves it.
            hold = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('PRAGMA user_version')"
            command = [sys.executable, "-c", f"{hold}; print(); input()", server.data / "scarbook.sqlite3"]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
                holder.stdout.readline()
                gm.hit(post)
                server.stop(stop)
                holder.kill()
            assert (server.data / "scarbook.sqlite3-wal").stat().st_size
        else:
            gm.hit(post)
            if stop:
                server.stop(stop)
        spoil(disk)

        (tmp_path / "healthy").mkdir()
        done = scarbook("backup", tmp_path / "healthy", "--data", server.data)
        assert done.returncode == 0, done.stderr
        [backup] = (tmp_path / "healthy").iterdir()
        with closing(sqlite3.connect(backup)) as database:
            assert database.execute("SELECT 1 FROM campaign_entry WHERE events LIKE '%\"hit\"%'").fetchall() == [(1,)]

        # Folding the write-ahead log in may have freed some room.
        spoil(disk)
        if stop:
            server.start()
        assert gm.ask(gm.page)[0] == 200
        assert hits_and_loss(gm.archive(), "Post") == (1, 1)
        status, text, _ = gm.hit(post)
        assert (status, cause in text) == (503, True)
        if spoil is fill:
            (disk / "ballast").unlink()
            assert gm.hit(post)[0] == 200
            assert hits_and_loss(gm.archive(), "Post") == (2, 2)


def test_the_terminal_names_a_full_disk_whatever_sqlite_calls_it(disk, settings):
    settings.DATA = disk
    fill(disk)
    error = OperationalError("attempt to write a readonly database")
    assert "is full" in WithoutSecretLinks().formatException((OperationalError, error, None))


def no_room_for_sessions(execute, sql, *rest):
    if sql.startswith('UPDATE "django_session"'):
        raise OperationalError from sqlite_error(sqlite3.SQLITE_FULL)
    return execute(sql, *rest)


def test_signing_in_on_a_full_disk_names_the_cause(game, client):
    game.gm.user.set_password("long enough")
    game.gm.user.save()
    client.raise_request_exception = False
    with connection.execute_wrapper(no_room_for_sessions):
        answer = client.post("/sign-in/", {"username": game.gm.user.username, "password": "long enough"})
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)


def test_a_sign_in_that_cannot_be_renewed_still_gets_its_pages(game):
    client = game.client()
    session = client.session
    session["renewed"] = "2001-01-01"
    session.save()
    with connection.execute_wrapper(no_room_for_sessions):
        assert client.get(game.campaign.get_absolute_url()).status_code == 200
    client.get(game.campaign.get_absolute_url())
    assert client.session["renewed"] != "2001-01-01"


def sqlite_error(code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    return error


@pytest.mark.parametrize(
    ("error", "from_driver", "status", "said"),
    [
        (OperationalError(), sqlite_error(sqlite3.SQLITE_BUSY_SNAPSHOT), 503, "is locked"),
        (OperationalError(), sqlite_error(sqlite3.SQLITE_READONLY_DIRECTORY), 503, "is read-only"),
        (OperationalError(), sqlite_error(sqlite3.SQLITE_CORRUPT), 503, "is damaged"),
        (OperationalError(), psycopg.errors.UntranslatableCharacter(), 503, "must be UTF8"),
        (OperationalError(), psycopg.errors.DiskFull("Kein Platz"), 503, "disk is full"),
        (OperationalError(), psycopg.errors.AdminShutdown(), 503, "cannot be reached"),
        (OSError(errno.ENOSPC, "Kein Platz"), None, 503, "disk is full"),
        (IntegrityError("full_name is taken"), sqlite_error(sqlite3.SQLITE_CONSTRAINT), 500, "has a fault"),
    ],
)
def test_the_cause_is_told_by_its_code(db, client, monkeypatch, error, from_driver, status, said):
    def fail():
        raise error from from_driver

    monkeypatch.setattr(User.objects, "exists", fail)
    client.raise_request_exception = False
    answer = client.get("/health/")
    assert (answer.status_code, said in answer.text, "not applied" in answer.text) == (status, True, False)


@pytest.mark.slow
@pytest.mark.postgres
def test_an_archive_is_of_one_moment_while_people_play(tmp_path):
    with Server(tmp_path / "data") as server, ThreadPoolExecutor() as pool:
        gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
        post, player = gm.id_of("Post"), gm.twin()
        playing = pool.submit(lambda: {player.hit(post)[0] for _ in range(30)})
        while not playing.done():
            hits, loss = hits_and_loss(gm.archive(), "Post")
            assert hits == loss
        assert playing.result() == {200}
