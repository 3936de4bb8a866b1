"""Pages stay current when news of a version does not reach their worker, and when PostgreSQL restarts."""

import os
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scripts.postgres import Cluster
from tests.scarbook.serving.test_platforms import SQLITE, command_after
from tests.server import SCENES, Listener, Server, Visitor, hits_and_loss

pytestmark = pytest.mark.slow
on_postgresql = pytest.mark.skipif(not os.environ.get("TEST_DATABASE_URL"), reason="runs with the tests on PostgreSQL")

HURRIED = "from web.live import notifications, stream; stream.CHECK_SECONDS = 0.1"
# After its first check, this server has only its listener to go by.
UNCHECKED = "from web.live import notifications, stream; stream.CHECK_SECONDS = 600"
LOGGED = "until PostgreSQL's LISTEN works again"


@pytest.fixture(scope="module")
def cluster():
    with Cluster(durable=False) as cluster:
        yield cluster


def seat_and_stream(server):
    gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
    stream = Listener(server, re.search(r'data-stream="([^"]+)"', gm.ask(gm.page)[1])[1])
    return gm, stream, int(stream.next())


def write(server, statement):
    with closing(sqlite3.connect(server.data / "scarbook.sqlite3")) as database, database:
        database.execute(statement)


def test_pages_follow_what_another_process_writes(tmp_path):
    with Server(tmp_path / "data", command=command_after(HURRIED), env=SQLITE) as server:
        _, stream, version = seat_and_stream(server)
        write(server, "UPDATE campaign_campaign SET version = version + 1")
        assert stream.next() == str(version + 1)
        write(server, "UPDATE campaign_campaign SET version = version + 1, epoch = epoch + 1")
        assert stream.next() is None


def test_heartbeats_go_on_only_while_the_database_can_be_read(tmp_path):
    command = command_after(f"{HURRIED}; stream.HEARTBEAT_SECONDS = 0.2")
    with Server(tmp_path / "data", command=command, env=SQLITE) as server:
        _, stream, version = seat_and_stream(server)
        assert [stream.next(), stream.next()] == [str(version)] * 2
        write(server, "ALTER TABLE campaign_campaign RENAME COLUMN epoch TO unreadable")
        assert any(stream.next() is None for _ in range(50))


@on_postgresql
@pytest.mark.postgres
def test_after_postgresql_restarts_the_first_action_counts_and_open_streams_hear_it(cluster, tmp_path):
    with Server(tmp_path / "data", command=command_after(UNCHECKED), env={"DATABASE_URL": cluster.url}) as server:
        gm, stream, version = seat_and_stream(server)
        post = gm.id_of("Post")
        # So that the pool has many connections to lose.
        with ThreadPoolExecutor(10) as pool:
            assert set(pool.map(lambda _: gm.twin().hit(post)[0], range(30))) == {200}
        cluster.stop()
        cluster.start()
        assert gm.hit(post)[0] == 200
        assert hits_and_loss(gm.archive(), "Post") == (31, 31)
        assert str(version + 31) in iter(stream.next, None)


@on_postgresql
@pytest.mark.postgres
def test_a_stalled_listener_is_logged_and_replaced_and_pages_follow_meanwhile(cluster, tmp_path, capfd):
    command = command_after(f"{HURRIED}; notifications.LONGEST_SILENCE_SECONDS = 2")
    with Server(tmp_path / "data", command=command, env={"DATABASE_URL": cluster.url}) as server:
        gm, stream, version = seat_and_stream(server)
        with cluster.listeners_stalled():
            gm.hit(gm.id_of("Post"))
            assert stream.next() == str(version + 1)
            cluster.listeners(at_least=2)
    assert LOGGED in capfd.readouterr().err


@on_postgresql
@pytest.mark.postgres
def test_a_listener_that_cannot_start_is_logged_once_and_ends_no_stream(cluster, tmp_path, capfd):
    command = command_after(f"{HURRIED}; notifications.RETRY_SECONDS = 0.05; notifications.CHANNEL = '?'")
    with Server(tmp_path / "data", command=command, env={"DATABASE_URL": cluster.url}) as server:
        gm, stream, version = seat_and_stream(server)
        for hits in (1, 2, 3):
            gm.hit(gm.id_of("Post"))
            assert stream.next() == str(version + hits)
    assert capfd.readouterr().err.count(LOGGED) == 1


@on_postgresql
@pytest.mark.postgres
def test_the_listener_works_on_an_event_loop_that_psycopg_refuses(cluster, tmp_path, capfd):
    # Under these names psycopg makes the check that it makes on Windows, and takes our loop for the Proactor.
    windows = """
import asyncio, types, psycopg.connection_async
psycopg.connection_async.sys = types.SimpleNamespace(platform="win32")
asyncio.ProactorEventLoop = asyncio.SelectorEventLoop"""
    command = command_after(UNCHECKED + windows)
    with Server(tmp_path / "data", command=command, env={"DATABASE_URL": cluster.url}) as server:
        gm, stream, version = seat_and_stream(server)
        gm.hit(gm.id_of("Post"))
        assert stream.next() == str(version + 1)
    assert LOGGED not in capfd.readouterr().err
