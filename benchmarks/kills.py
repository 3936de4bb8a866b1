"""Kills the server without warning during hits and attacks, and checks that each counts exactly once."""

import json
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from itertools import count

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import start
from tests.server import Visitor, hits_and_loss

KILLS = 200
# The share of actions whose sender hangs up without reading the answer.
LOST = 0.2

# Hits go to the post and attacks to the dummy. The dart needs no roll, so each of them takes 1 HP.
SCENE = """
title = "Two that take any beating"
ruleset = "osr-mighty"
steps = [{ do = "start", initiative = { Korg = 3, Post = 2, Dummy = 1 } }]

[characters]
Korg = { mighty = 5, deft = 3, smart = 2, attacks = ["Dart, 1"] }
Post = { role = "npc", mighty = 1, deft = 0, smart = 0, max_hp = 9999 }
Dummy = { role = "npc", mighty = 1, deft = 0, smart = 0, max_hp = 9999 }
"""
TARGETS = ("Post", "Dummy")


class HangingUp(HTTPConnection):
    def getresponse(self):
        # Before the server has begun, or while it works, or after it has answered.
        time.sleep(random.uniform(0, 0.04))
        raise ConnectionAbortedError


class Player:
    """Keeps its own account of what has counted."""

    def __init__(self, gm, ids, name):
        self.visitor, self.careless, self.ids = gm.twin(), gm.twin(), ids
        self.careless.connection = HangingUp("127.0.0.1", gm.port)
        self.tokens, self.rng = (f"press-{name}-{number}" for number in count()), random.Random(name)
        self.counted, self.fates, self.unanswered, self.sound = Counter(), Counter(), [], True

    def send(self, visitor, target, token):
        if target == "Post":
            return visitor.hit(self.ids[target], token=token)[0]
        data = {"by": self.ids["Korg"], "with": "Dart", "who": self.ids[target], "token": token}
        return visitor.ask(f"{visitor.campaign}attack/", data, htmx=True)[0]

    def play_until_cut_off(self):
        while True:
            action = self.rng.choice(TARGETS), next(self.tokens)
            visitor = self.careless if self.rng.random() < LOST else self.visitor
            try:
                status = self.send(visitor, *action)
            except (OSError, HTTPException):
                self.unanswered.append(action)
                if visitor is self.visitor:
                    return
            else:
                self.sound &= status == 200
                self.counted[action[0]] += 1

    def settle(self):
        """As a page does: it sends the action again, or asks what became of it."""
        while self.unanswered:
            target, token = self.unanswered.pop()
            fate = "sent again"
            if self.rng.random() < 0.5:
                outcome = json.loads(self.visitor.ask("/outcome/", {"token": token}, htmx=True)[1])
                fate = "had counted" if outcome["counted"] else "cancelled"
            if fate != "had counted":
                self.sound &= self.send(self.visitor, target, token) == (409 if fate == "cancelled" else 200)
            if fate != "cancelled":
                self.counted[target] += 1
            self.fates[fate] += 1


def kills(folder):
    (folder / "scene.toml").write_text(SCENE)
    rng, sound, began = random.Random(0), True, time.perf_counter()
    with start(folder) as server, ThreadPoolExecutor() as pool:
        gm = Visitor(server, server.keep(folder / "scene.toml")["gm"])
        ids = {name: gm.id_of(name) for name in ("Korg", *TARGETS)}
        first, second = players = [Player(gm, ids, name) for name in ("first", "second")]
        for _ in range(KILLS):
            playing = [pool.submit(player.play_until_cut_off) for player in players]
            time.sleep(rng.uniform(0.05, 0.3))
            server.stop(signal.SIGKILL)
            for each in playing:
                each.result()
            server.start()
            for player in players:
                player.settle()
            counted, archive = first.counted + second.counted, gm.archive()
            sound &= all(hits_and_loss(archive, name) == (counted[name], counted[name]) for name in TARGETS)
    what = f"{KILLS} kills: {counted['Post']} hits and {counted['Dummy']} attacks are there, once, and whole"
    check(what, sound and first.sound and second.sound)
    fates = first.fates + second.fates
    note = ", ".join(f"{number} {fate}" for fate, number in fates.items())
    figure("  answers that were lost", fates.total(), note=note)
    figure("  the drill took", time.perf_counter() - began, unit="s")
