import logging
import os
import re
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import OperationalError
from django.test import Client

from scarbook.serving.logs import WithoutSecretLinks
from tests.factories import UserFactory
from tests.server import ROOT, SCENES, Listener, Server, Visitor, hits_and_loss

PUBLIC = {"SCARBOOK_URL": "https://table.test"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    workers = ["--workers", "2"] if os.environ.get("TEST_DATABASE_URL") else []
    with Server(tmp_path_factory.mktemp("hosting") / "data", *workers) as server:
        yield server


@pytest.mark.slow
@pytest.mark.postgres
def test_8_clients_send_50_hits_each_at_once_and_all_400_land_once(server):
    gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
    post = gm.id_of("Post")

    def fifty(client):
        visitor = gm.twin()
        # Every tenth is sent by the next client too, as a retry would be.
        tokens = [f"{client}-{n}" for n in range(50)] + [f"{(client + 1) % 8}-{n}" for n in range(0, 50, 10)]
        return {visitor.hit(post, token=token)[0] for token in tokens}

    with ThreadPoolExecutor(8) as pool:
        assert set().union(*pool.map(fifty, range(8))) == {200}
    assert hits_and_loss(gm.archive(), "Post") == (400, 400)


@pytest.mark.slow
@pytest.mark.postgres
def test_every_stream_hears_each_version_and_nothing_else_until_its_address_is_revoked(server):
    links = server.keep(SCENES / "training.toml")
    gm, screen = Visitor(server, links["gm"]), Visitor(server)
    address = re.search(r'data-stream="([^"]+)"', screen.ask(links["screen"])[1])[1]
    streams = [Listener(server, address) for _ in range(12)]
    [version] = {stream.next() for stream in streams}
    gm.hit(gm.id_of("Post"))
    assert {stream.next() for stream in streams} == {str(int(version) + 1)}
    gm.ask(f"{gm.campaign}players/links/", {"kind": "screen"})
    assert {stream.next() for stream in streams} == {None}
    assert Listener(server, address).next() is None
    assert Listener(server, address[:-2]).next() is None


@pytest.mark.slow
@pytest.mark.postgres
def test_pages_that_stall_or_hang_up_keep_no_other_from_catching_up(server):
    request = b"GET /health/ HTTP/1.1\r\nHost: 127.0.0.1\r\nHX-Request: true\r\n%b\r\n"
    with ExitStack() as stack:
        for _ in range(12):
            stalled, gone = (
                stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(2)
            )
            stalled.sendall(request % b"Content-Length: 5\r\n")
            gone.sendall(request % b"")
            gone.close()
        assert {Visitor(server).ask("/health/", htmx=True)[0] for _ in range(8)} == {200}


@pytest.mark.slow
@pytest.mark.postgres
def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    visitor = Visitor(server)
    visitor.ask("/sign-in/")
    status, text, _ = visitor.ask("/campaigns/import/", b"", headers={"Content-Length": "200000000"})
    assert (status, "an archive 100 MB" in text) == (413, True)


@pytest.mark.slow
def test_one_setting_gives_https_cookies_hsts_and_links(tmp_path):
    with Server(tmp_path / "data", env=PUBLIC) as server:
        visitor, proxied = Visitor(server), {"Host": "table.test", "X-Forwarded-Proto": "https"}
        assert visitor.ask("/health/")[:2] == (200, "ok\n")
        assert visitor.ask("/sign-in/")[2]["Location"] == "https://table.test/sign-in/"
        headers = visitor.ask("/sign-in/", headers=proxied)[2]
        assert "Secure" in headers["Set-Cookie"] and headers["Strict-Transport-Security"] == "max-age=31536000"
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    env = os.environ | PUBLIC | {"DJANGO_SETTINGS_MODULE": "scarbook.settings"}
    warnings = subprocess.run(check, env=env, capture_output=True, text=True).stderr
    assert re.findall(r"\(\w+\.[WE]\d+\)", warnings) == ["(security.W005)", "(security.W021)"]


def test_the_nginx_sample_redirects_plain_http_and_logs_no_secret_link():
    servers = re.findall(r"(?ms)^server \{.*?^\}", (ROOT / "docs" / "hosting.md").read_text())
    [plain] = [server for server in servers if "listen 80;" in server]
    assert "return 301 https://scarbook.example.org$request_uri;" in plain
    assert all("access_log off;" in server for server in servers)


def test_guessing_locks_one_name_on_one_address_only(db):
    for name in ("mara", "ro"):
        UserFactory(username=name, password="long enough")

    def sign_in(name, password="long enough", address="192.0.2.1"):
        return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": name, "password": password}).status_code

    assert [sign_in("mara", "guess") for _ in range(5)] == [200] * 4 + [429]
    assert [sign_in("mara"), sign_in("ro"), sign_in("mara", address="192.0.2.2")] == [429, 302, 302]


def test_secret_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": ("/screen/1-abcdef/",)})
    assert WithoutSecretLinks().format(record) == "Internal Server Error: /screen/…"


def test_a_full_disk_is_said_plainly_and_nothing_is_half_done(game, monkeypatch):
    def full(*args, **kwargs):
        error = sqlite3.OperationalError()
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise OperationalError from error

    client = game.client()
    client.raise_request_exception = False
    monkeypatch.setattr("campaign.models.Entry.save", full)
    answer = game.act(client, "damage", "Korg", amount=3)
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)
    game.expect("Korg", ap=4)
