"""These tests drive Chromium against a real server, and never touch the database themselves."""

import json
import subprocess
import sys
from contextlib import closing
from subprocess import PIPE

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.hands import sit_down
from tests.browser.network import Network
from tests.matrix import usually
from tests.server import ROOT, SCARBOOK, Server, launch

# Playwright acts on whatever it can see, and could get there before the page's scripts do.
UNSEEN_UNTIL_LOADED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""


class SharedServer(Server):
    """Nearly every test keeps a scene, so one process stays up to store them all."""

    def __enter__(self):
        command = [sys.executable, "-m", "tests.browser.keeper", self.data]
        self.keeper = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, cwd=ROOT, env=self.env)
        return self

    def keep(self, scene):
        print(scene, file=self.keeper.stdin, flush=True)
        return json.loads(self.keeper.stdout.readline())["links"]

    def __exit__(self, *error):
        self.keeper.communicate(timeout=20)
        super().__exit__(*error)
        assert self.keeper.returncode == 0


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, "--host-resolver-rules=MAP table.test 127.0.0.1")


@pytest.fixture(scope="package")
def command():
    return usually([sys.executable, ROOT / "tests" / "browser" / "hurried.py"], with_all=SCARBOOK)


@pytest.fixture(scope="package")
def server(tmp_path_factory, command):
    with SharedServer(tmp_path_factory.mktemp("server") / "data", command=command) as server:
        yield server


@pytest.fixture
def new_page(browser):
    """A page in a browser of its own. A script error on any of them fails the test."""
    contexts, errors = [], []

    def new_page(width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        if options.get("java_script_enabled", True):
            contexts[-1].add_init_script(UNSEEN_UNTIL_LOADED)
        contexts[-1].set_default_timeout(10_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        contexts[-1].on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts[-1].on("response", lambda got: "/static/" in got.url and got.status >= 400 and errors.append(got.url))
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def table(server, new_page):
    """Keeps a scene, and answers a function that seats the GM, or a hero's player on a phone."""

    def table(scene):
        links = server.keep(scene)

        def seat(hero=None, **options):
            link = links["players"][hero] if hero else links["gm"]
            return sit_down(new_page(**{"width": 390 if hero else 1280} | options), server, link)

        seat.links = links
        return seat

    return table


@pytest.fixture
def network(server):
    with closing(Network(server)) as network:
        yield network
