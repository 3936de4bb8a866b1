"""The forecast's workers: what a second core gives, how soon figures show, and what another table feels of them."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

import psutil

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import Gm, scene, start
from benchmarks.speed import timed
from tests.forecasts import FOLDER
from tests.server import ROOT, Visitor

FIGHTS = 4000
# In seconds, as a page asks at first.
BETWEEN_ASKS = 0.25


def two_cores():
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if len(cores) < 2:
        print("  two cores against one: skipped, since it needs Linux and two cores")
        return
    one, two = command_on(cores[:1]), command_on(cores[:2])
    speedup = one.pop("seconds") / two.pop("seconds")
    figure(f"{FIGHTS:,} goblin fights, two cores against one", speedup, unit="×")
    check("that is at least 1.7 ×", speedup >= 1.7)
    check("the same seed gives the same figures on both", one == two)


def command_on(cores):
    words = ["forecast", FOLDER / "goblins.toml", "--fights", str(FIGHTS), "--seed", "0", "--json"]
    output = subprocess.check_output(
        [sys.executable, "-m", "scarbook", *words], cwd=ROOT, preexec_fn=lambda: os.sched_setaffinity(0, cores)
    )
    return json.loads(output)


class Forecast:
    """A GM who is looking at a prepared copy of a scene's encounter."""

    def __init__(self, server, file):
        self.visitor = Visitor(server, server.keep(file)["gm"])
        self.visitor.page = self.visitor.ask(f"{self.visitor.page}run/", {"do": "copy"})[2]["Location"]
        self.gm = Gm(self.visitor)

    def figures(self):
        return self.visitor.ask(f"{self.visitor.page}forecast/figures/?part=odds", htmx=True)[1]

    def wait_for(self, holds, gap=BETWEEN_ASKS):
        while not holds(figures := self.figures()):
            assert not is_finished(figures), figures
            time.sleep(gap)

    def anew(self):
        """Changes the encounter. Returns the milliseconds until there are figures."""
        self.gm.hit()
        return timed(lambda: self.wait_for(has_figures, gap=0))


def has_figures(figures):
    return int(re.search(r'data-fights="(\d+)"', figures)[1]) > 0


def is_within_3_points(figures):
    return re.search(r"within [123] point", figures)


def is_finished(figures):
    return "data-finished" in figures


def served(folder):
    with start(folder) as server:
        workers = psutil.Process(server.process.pid).children
        other = Gm(Visitor(server, server.keep(scene(folder))["gm"]))
        forecasts = {name: Forecast(server, FOLDER / f"{name}.toml") for name in ("goblins", "dragon")}
        check("no worker until a forecast is wanted", not workers())
        figure("first figures, with the workers still to start", forecasts["goblins"].anew(), 500, "ms")
        for name, most in (("goblins", 3), ("dragon", 6)):
            sharpening(name, forecasts[name], most)
        another_table(other, forecasts["dragon"], workers)
        figure("a worker's memory after those", memory(workers), 100, "MB")
        for combatants in (12, 200):
            endless(Forecast(server, scene(folder, combatants, "5e-2024", casters=True)), combatants, workers)
        last = workers()
    check("the workers end with the server", last and all(map(ends, last)))


def sharpening(name, forecast, most_seconds):
    figure(f"the {name}: first figures (median of 5)", median(forecast.anew() for _ in range(5)), 500, "ms")
    milliseconds = forecast.anew() + timed(lambda: forecast.wait_for(is_within_3_points))
    figure(f"the {name}: within 3 points", milliseconds / 1000, most_seconds, "s")
    forecast.wait_for(is_finished)


def another_table(other, forecast, workers):
    beside, alone = [], []
    for _ in range(12):
        forecast.anew()
        beside += [timed(other.hit) for _ in range(10)]
        assert not is_finished(forecast.figures())
        with suspended(workers()):
            alone += [timed(other.hit) for _ in range(10)]
    figure("a hit at another table while a forecast runs", median(beside) / median(alone), 1.3, "×")


@contextmanager
def suspended(processes):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def endless(forecast, combatants, workers):
    """Everyone has 9,999 HP. It is watched until it is given up, or for five seconds."""
    deadline, peak = time.monotonic() + 5, 0
    while not is_finished(forecast.figures()) and time.monotonic() < deadline:
        time.sleep(BETWEEN_ASKS)
        peak = max(peak, memory(workers))
    figure(f"a worker's memory in an endless fight of {combatants}", peak, 100, "MB")


def memory(workers):
    return max(worker.memory_info().rss for worker in workers()) / 1e6


def ends(worker):
    """An orphan is a zombie until the system reaps it."""
    psutil.wait_procs([worker], timeout=1)
    return not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
