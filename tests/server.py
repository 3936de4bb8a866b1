"""A real Scarbook server in a process of its own, and a real browser."""

import copy
import gzip
import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from functools import cache
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psycopg
import wsproto
from wsproto import events

from scripts.environment import chromium
from tests.forking import Forked, run_forked
from tests.matrix import ALL

SCARBOOK = [sys.executable, "-m", "scarbook"]
# scripts/check_package.py names the command of a wheel that it has installed.
if installed := os.environ.get("TEST_SCARBOOK_COMMAND"):
    SCARBOOK = [installed]
# A usual run forks its commands and copies a migrated database. The benchmarks, a wheel and --all start from nothing.
SHORTCUTS = "PYTEST_VERSION" in os.environ and not installed and not ALL
ROOT = Path(__file__).parent.parent
SCENES = ROOT / "tests" / "scenes"
SAMPLES = {file.stem: file for file in ROOT.glob("rulesets/*/samples/fights/*.toml")}
SAMPLE_ADVENTURES = {file.stem: file for file in ROOT.glob("rulesets/*/samples/*.toml")}

# A shell ignores Ctrl-C for a job in the background, and the servers would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def scarbook(*words, env=None, forked=SHORTCUTS):
    """The command, on SQLite unless `env` says otherwise."""
    words, env = [*map(str, words)], os.environ | {"DATABASE_URL": ""} | (env or {})
    if forked:
        return run_forked(words, env, timeout=300)
    return subprocess.run([*SCARBOOK, *words], capture_output=True, text=True, timeout=300, env=env)


@cache
def migrated_database():
    """The bytes of an SQLite database that has its tables, and no secret key yet."""
    with TemporaryDirectory() as data:
        env = os.environ | {"SCARBOOK_DATA": data, "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "scarbook.settings"}
        subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "-v0", "--skip-checks"], env=env, check=True)
        return Path(data, "scarbook.sqlite3").read_bytes()


def new_database(cluster=None):
    """An empty database of the kind that the tests are running on."""
    if not (cluster := cluster or os.environ.get("TEST_DATABASE_URL")):
        return ""
    name = f"scarbook_{secrets.token_hex(4)}"
    with psycopg.connect(cluster, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
    return f"{cluster.rpartition('/')[0]}/{name}"


class Server:
    def __init__(self, data, *words, command=SCARBOOK, env=None):
        self.data, self.words, self.command, self.port = data, words, command, 0
        self.env = os.environ | (env or {})
        # Python reads its own variables only as it starts, and several workers need a main module to import.
        self.forks = SHORTCUTS and command == SCARBOOK and not words and "PYTHONPATH" not in (env or {})
        if "DATABASE_URL" not in (env or {}):
            self.env["DATABASE_URL"] = new_database()
        if SHORTCUTS and not self.env["DATABASE_URL"] and not data.exists():
            data.mkdir(mode=0o700)
            (data / "scarbook.sqlite3").write_bytes(migrated_database())
        self.start()

    def start(self):
        words = ["serve", "--data", str(self.data), "--port", str(self.port), *self.words]
        place = {"cwd": self.data.parent, "env": self.env}
        if self.forks:
            self.process = Forked(words, **place)
        else:
            self.process = subprocess.Popen([*self.command, *words], stdout=subprocess.PIPE, text=True, **place)
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/\S*", line):
                self.link, self.address, self.port = found[0], found[1], int(found[2])
                return
        raise RuntimeError(f"The server did not start: {self.output}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=20)
        return self.process.returncode

    def keep(self, scene):
        """Store a scene as a campaign, and answer its links."""
        return self.keep_all([scene])[0]

    def keep_all(self, scenes):
        done = scarbook("replay", *scenes, "--json", "--keep", "--data", self.data, env=self.env)
        assert done.returncode == 0, done.stderr
        return [json.loads(line)["links"] for line in done.stdout.splitlines()]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.stop()


def put_together(steps, held):
    """The name and text of each piece of a page, as render.js finds them."""
    return [piece for a, b in steps for piece in (held[a : a + b] if isinstance(a, int) else [(a, b)])]


class Visitor:
    """A browser without the browser: one connection, its cookies, and the headers that htmx sends."""

    def __init__(self, server, link=None):
        self.port, self.cookies, self.page = server.port, {}, "/"
        self.server, self.process, self.fresh_until = server, None, 0
        self.pieces, self.answer_size = [], 0
        self.connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        if link:
            self.page = link
            self.ask(link)
            self.page = self.ask(link, {})[2]["Location"]

    def twin(self):
        twin = copy.copy(self)
        twin.connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        return twin

    def ask(self, path, data=None, *, htmx=False, headers=None):
        """The status, text and headers of the answer. With data it is a POST."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip", **(headers or {})}
        held = self.pieces
        if htmx:
            headers |= {"HX-Request": "true", "HX-Current-URL": f"http://127.0.0.1:{self.port}{self.page}"}
            headers["Scarbook-Pieces"] = "".join(name for name, _ in held[:950]) or "none"
        if data is not None:
            headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
            # Each server gives the cookie's name an ending of its own.
            tokens = [value for name, value in self.cookies.items() if name.startswith("scarbook_csrf")]
            headers.setdefault("X-CSRFToken", tokens[-1])
        body = urlencode(data, doseq=True) if isinstance(data, dict) else data
        # The server closes a connection after five idle seconds, and when it restarts.
        if time.monotonic() > self.fresh_until or self.process is not self.server.process:
            self.connection.close()
        try:
            self.connection.request("GET" if data is None else "POST", path, body, headers)
            answer = self.connection.getresponse()
            content = answer.read()
        except (OSError, HTTPException):
            self.connection.close()
            raise
        self.process, self.fresh_until = self.server.process, time.monotonic() + 3
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            self.cookies.update([cookie.partition(";")[0].split("=", 1)])
        text = gzip.decompress(content) if answer.headers["Content-Encoding"] == "gzip" else content
        self.answer_size = len(text)
        if htmx and answer.headers["Content-Type"] == "application/json" and text.startswith(b"["):
            self.pieces = put_together(json.loads(text), held)
            return answer.status, "".join(piece for _, piece in self.pieces), answer.headers
        return answer.status, text.decode(), answer.headers

    @property
    def campaign(self):
        return re.match(r"/campaigns/\d+/", self.page)[0]

    def id_of(self, name):
        return re.search(rf'id="row-(\d+)"[^>]*data-character="{name}"', self.ask(self.page)[1])[1]

    def hit(self, who, amount=1, token=None):
        data = {"do": "damage", "who": who, "amount": amount, "token": token or secrets.token_hex(8)}
        return self.ask(f"{self.campaign}hit/", data, htmx=True)

    def archive(self):
        return json.loads(self.ask(f"{self.campaign}archive.json")[1])


class Listener:
    """One live stream."""

    def __init__(self, server, address):
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        self.protocol = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)
        self.socket.sendall(self.protocol.send(events.Request(host="127.0.0.1", target=address)))

    def next(self):
        """The version in the next message, or None once the stream has ended."""
        message = self.message()
        return message and message.split()[0]

    def message(self):
        while True:
            for event in self.protocol.events():
                if isinstance(event, events.TextMessage):
                    return event.data
                if isinstance(event, events.Ping):
                    self.socket.sendall(self.protocol.send(event.response()))
                elif isinstance(event, events.CloseConnection | events.RejectConnection):
                    return None
            self.protocol.receive_data(self.socket.recv(4096) or None)


def hits_and_loss(archive, name):
    """How many hits the log has on someone, and how many HP their sheet lacks."""
    events = [event for entry in archive["log"] if not entry["undone"] for event in entry["events"]]
    [sheet] = [each["sheet"] for each in archive["characters"] if each["sheet"]["name"] == name]
    return sum(event["kind"] == "hit" and event["name"] == name for event in events), sheet["max_hp"] - sheet["hp"]


def launch(playwright, *flags):
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=chromium(), args=["--disable-background-networking", *flags])


def take_seat(page, link):
    page.goto(link)
    page.get_by_role("button", name="Take my seat").click()
    page.wait_for_url("**/campaigns/**")
    return page
