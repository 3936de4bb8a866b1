"""These tests drive Chromium against a real server, and never touch the database themselves."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing
from subprocess import PIPE

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.contexts import Contexts
from tests.browser.hands import sit_down
from tests.browser.network import Network
from tests.matrix import usually
from tests.server import ROOT, Server, launch

# Otherwise Chromium imitates one, which costs more than drawing without it.
WITHOUT_A_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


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
        yield launch(playwright, *WITHOUT_A_GPU, "--host-resolver-rules=MAP table.test 127.0.0.1")


@pytest.fixture(scope="package")
def command():
    return [sys.executable, ROOT / "tests" / "browser" / "hurried.py"]


@pytest.fixture(scope="package")
def server(tmp_path_factory, command):
    with SharedServer(tmp_path_factory.mktemp("server") / "data", command=command) as server:
        yield server


@pytest.fixture(scope="package")
def contexts(browser):
    return Contexts(browser)


@pytest.fixture
def new_page(contexts):
    """A page in a browser of its own. A script error on any of them fails the test."""
    contexts.errors.clear()
    with ExitStack() as stack:

        def new_page(width=1280, **options):
            # A page that moves is drawn sixty times a second.
            options.setdefault("reduced_motion", usually("reduce", with_all="no-preference"))
            context = stack.enter_context(contexts.borrowed(viewport={"width": width, "height": 800}, **options))
            return context.new_page()

        yield new_page
    assert contexts.errors == []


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


@pytest.fixture(scope="package")
def shared_network(server):
    """It keeps one address, since a browser's cache goes by address."""
    with closing(Network(server)) as network:
        yield network


@pytest.fixture
def network(shared_network):
    shared_network.reset()
    yield shared_network
    shared_network.release()
