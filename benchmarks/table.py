"""A table to measure: six heroes and their enemies, a GM, six phones and the screen."""

import re
import resource
import secrets
import sys
import time
from contextlib import suppress
from threading import Thread

from tests.server import ROOT, Listener, Server, Visitor

HEROES = ["Korg", "Nayair", "Tam", "Hild", "Pell", "Sela"]


def allow_many_sockets():
    """Here, and in the servers started from here."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 32768), most))


def start(folder, *words, database=""):
    command = [sys.executable, "-m", "scarbook" if words else "benchmarks.floor"]
    return Server(folder / "data", *words, command=command, env={"DATABASE_URL": database, "PYTHONPATH": str(ROOT)})


def scene(folder, combatants=12):
    cast = dict.fromkeys(HEROES, "hero") | {f"Raider {n}": "npc" for n in range(1, combatants - 5)}
    order = ", ".join(f'"{name}" = {number % 7}' for number, name in enumerate(cast))
    lines = [
        'title = "The long bridge"',
        'ruleset = "osr-mighty"',
        f'steps = [{{ do = "start", initiative = {{ {order} }} }}]',
    ]
    sheet = "mighty = 4, deft = 3, smart = 2, max_hp = 9999, max_ap = 2, defense = 8"
    lines += ["[characters]", *(f'"{name}" = {{ role = "{role}", {sheet} }}' for name, role in cast.items())]
    file = folder / f"{combatants}.toml"
    file.write_text("\n".join(lines))
    return file


def version(page):
    return int(re.search(r'data-version="(\d+)"', page)[1])


class Gm:
    def __init__(self, visitor):
        self.visitor, self.hits = visitor, 0
        self.page = visitor.ask(visitor.page)[1]
        self.targets = re.findall(r'id="row-(\d+)"', self.page)[:12]

    def hit(self):
        """Each of twelve combatants in turn."""
        self.hits += 1
        self._answered(self.visitor.hit(self.targets[self.hits % len(self.targets)]))

    def press(self, form):
        address, seen = re.search(
            rf'(?s)id="{form}"\s+method="post" action="([^"]+)".*?name="seen"\s+value="(\d+)"', self.page
        ).groups()
        self._answered(self.visitor.ask(address, {"seen": seen, "token": secrets.token_hex(8)}, htmx=True))

    def _answered(self, answer):
        assert answer[0] == 200, answer[:2]
        self.page = answer[1]


class Follower(Thread):
    """Does what an open page does: listens, and fetches itself when it is behind."""

    def __init__(self, server, visitor, caught_up=lambda: None):
        super().__init__(daemon=True)
        self.visitor, self.caught_up, self.errors = visitor, caught_up, 0
        page = visitor.ask(visitor.page)[1]
        self.version, self.times = version(page), {}
        self.stream = Listener(server, re.search(r'data-stream="([^"]+)"', page)[1])
        self.stream.next()
        self.start()

    def run(self):
        with suppress(OSError):
            while news := self.stream.next():
                if int(news) > self.version:
                    self._fetch()

    def _fetch(self):
        status, page, _ = self.visitor.ask(self.visitor.page, htmx=True)
        if status != 200:
            self.errors += 1
            return
        now = time.perf_counter()
        self.times |= dict.fromkeys(range(self.version + 1, version(page) + 1), now)
        self.version = version(page)
        self.caught_up()


def seats(server, links):
    """The six players on their sheets, and the screen."""
    screen = Visitor(server)
    screen.page = links["screen"]
    return [*(Visitor(server, link) for link in links["players"].values()), screen]
