"""A table to measure: six heroes and their enemies, a GM, six phones and the screen."""

import re
import resource
import secrets
import sys
import time
from contextlib import suppress
from threading import Thread

import tomlkit

from tests.server import ROOT, Listener, Server, Visitor

HEROES = ["Korg", "Nayair", "Tam", "Hild", "Pell", "Sela"]


def allow_many_sockets():
    """Here, and in the servers started from here."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 32768), most))


def start(folder, *words, database=""):
    command = [sys.executable, "-m", "scarbook" if words else "benchmarks.harness.floor"]
    return Server(folder / "data", *words, command=command, env={"DATABASE_URL": database, "PYTHONPATH": str(ROOT)})


SHEETS = {
    "osr-mighty": {"mighty": 4, "deft": 3, "smart": 2, "max_ap": 2, "defense": 4, "attacks": ["Axe +20, 1d6"]},
    "5e-2024": {"level": 5, "str": 16, "defense": 15, "attacks": ["Axe +20, 1d8+3 slashing"]},
}


# What a hero and an enemy have beside their Axe, at a table of casters.
CASTERS = ["Korg", "Raider 1"]
SPELLS = [
    f"Spell {number}, WIS 15, 3d6 fire, half, prone for 3 turns, save ends, level {number % 5 + 1}, upcast 1d6"
    for number in range(1, 30)
]
SLOTS = [f"Level {level} slots 3/3, each night" for level in range(1, 6)]
CHANGES = [{"to_hit": "1d4"}, {"saves": "1d4"}, {"defense": 1}, {"damage": "1d6"}, {"attacked": "disadvantage"}] * 2


def scene(folder, combatants=12, ruleset="osr-mighty", *, casters=False):
    """With `casters`, two fifth-edition sheets have 30 attacks and 10 conditions."""
    roles = dict.fromkeys(HEROES, "hero") | {f"Raider {n}": "npc" for n in range(1, combatants - 5)}
    cast = {name: {"role": role, "max_hp": 9999, **SHEETS[ruleset]} for name, role in roles.items()}
    steps = [{"do": "start", "initiative": {name: number % 7 for number, name in enumerate(cast)}}]
    if casters:
        for name in CASTERS:
            cast[name] |= {"attacks": [*cast[name]["attacks"], *SPELLS], "counters": SLOTS}
        for number, changes in enumerate(CHANGES, 1):
            steps.append({"do": "condition", "who": CASTERS, "name": f"Charm {number}", "changes": changes})
    file = folder / f"{ruleset}-{combatants}.toml"
    file.write_text(tomlkit.dumps({"title": "The long bridge", "ruleset": ruleset, "steps": steps, "characters": cast}))
    return file


def version(page):
    return int(re.search(r'data-version="(\d+)"', page)[1])


class Gm:
    def __init__(self, visitor):
        self.visitor, self.hits = visitor, 0
        self.page = visitor.ask(visitor.page, htmx=True)[1]
        self.targets = re.findall(r'id="row-(\d+)"', self.page)[:12]

    def hit(self, who=None):
        """Each of twelve combatants in turn, unless one is named."""
        self.hits += 1
        self._answered(self.visitor.hit(who or self.targets[self.hits % len(self.targets)]))

    def attack(self):
        """The app rolls the attack, which hits, and its damage."""
        self.hits += 1
        by, who = (self.targets[(self.hits + step) % len(self.targets)] for step in (0, 1))
        data = {"by": by, "with": "Axe", "who": who, "token": secrets.token_hex(8)}
        self._answered(self.visitor.ask(f"{self.visitor.campaign}attack/", data, htmx=True))

    def press(self, form):
        address, seen = re.search(
            rf'(?s)id="{form}"\s+method="post" action="([^"]+)".*?name="seen"\s+value="(\d+)"', self.page
        ).groups()
        self._answered(self.visitor.ask(address, {"seen": seen, "token": secrets.token_hex(8)}, htmx=True))

    def _answered(self, answer):
        assert answer[0] == 200, answer[:2]
        self.page = answer[1]


class Follower(Thread):
    """Does what live.js does: listens, and fetches its page when it is behind and the news may concern it."""

    def __init__(self, server, visitor, caught_up=lambda: None):
        super().__init__(daemon=True)
        self.visitor, self.caught_up, self.errors = visitor, caught_up, 0
        self.page = visitor.ask(visitor.page)[1]
        self.version, self.times = version(self.page), {}
        self.stream = Listener(server, re.search(r'data-stream="([^"]+)"', self.page)[1])
        self.stream.next()
        self.start()

    def run(self):
        with suppress(OSError):
            while news := self.stream.message():
                newest, *only = news.split()
                mine = only and re.search(r'data-only="([^"]+)"', self.page)
                if mine and int(newest) == self.version + 1 and not set(mine[1].split()) & set(only):
                    self._hold(int(newest))
                elif int(newest) > self.version:
                    self._fetch()

    def _fetch(self):
        status, page, _ = self.visitor.ask(self.visitor.page, htmx=True)
        if status == 200:
            self.page = page
            self._hold(version(page))
        else:
            self.errors += 1

    def _hold(self, newest):
        self.times |= dict.fromkeys(range(self.version + 1, newest + 1), time.perf_counter())
        self.version = newest
        self.caught_up()


def seats(server, links):
    """The six players on their sheets, and the screen."""
    screen = Visitor(server)
    screen.page = links["screen"]
    return [*(Visitor(server, link) for link in links["players"].values()), screen]
