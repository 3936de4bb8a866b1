"""The forecast: a fight's cost in each game, how soon figures show, and what another table feels of it."""

import random
import re
import time
from statistics import median

import psutil

from benchmarks.report import check, figure
from benchmarks.speed import timed
from benchmarks.table import Gm, scene, start
from engine.forecast.series import forecast
from tests.forecasts import FOLDER, STANDARD, standard_fight
from tests.server import Visitor

FIGHTS = 1000
CALLS = 500_000


def seconds_of_a_call():
    began = time.process_time()
    for _ in range(CALLS):
        random.randint(1, 20)
    return (time.process_time() - began) / CALLS


def speed(fight):
    """Returns a fight's cost in calls of `randint`, and the fights in a second."""
    before = seconds_of_a_call()
    began = time.process_time()
    forecast(fight, FIGHTS, seed=0)
    seconds = (time.process_time() - began) / FIGHTS
    return round(2 * seconds / (before + seconds_of_a_call())), f"{1 / seconds:,.0f} fights a second"


def run(folder):
    for ruleset, name in STANDARD.items():
        calls, note = speed(standard_fight(ruleset))
        figure(f"a fight of {name}.toml in {ruleset}, in calls", calls, note=note)
    prepared = standard_fight("5e-2024", started=False)
    group = {key: 1 for key, sheet in prepared.sheets.items() if sheet.is_npc}
    for how, fight in (("as a group", prepared.but(groups=group)), ("one by one", prepared)):
        calls, note = speed(fight)
        figure(f"the goblins, prepared, rolling initiative {how}", calls, note=note)
    served(folder)


def served(folder):
    with start(folder) as server:
        other = Gm(Visitor(server, server.keep(scene(folder))["gm"]))
        gm = Visitor(server, server.keep(FOLDER / "goblins.toml")["gm"])
        gm.page = gm.ask(f"{gm.page}run/", {"do": "copy"})[2]["Location"]
        own = Gm(gm)

        def figures():
            return gm.ask(f"{gm.page}forecast/figures/", htmx=True)[1]

        def first_figures():
            while not int(re.search(r'data-fights="(\d+)"', figures())[1]):
                pass

        def ask_anew():
            own.hit()
            return timed(first_figures)

        check("no worker until a forecast is wanted", not psutil.Process(server.process.pid).children())
        figure("first figures, with the worker still to start", ask_anew(), unit="ms")
        [worker] = psutil.Process(server.process.pid).children()
        firsts, beside, alone = [], [], []
        for _ in range(10):
            firsts.append(ask_anew())
            for _ in range(3):
                beside += [timed(other.hit) for _ in range(6)]
                assert "data-finished" not in figures()
            worker.suspend()
            alone += [timed(other.hit) for _ in range(18)]
            worker.resume()
        figure("first figures after a change", median(firsts), unit="ms")
        figure("a hit at another table while a forecast runs", median(beside) / median(alone), 1.3, "×")
        while "data-finished" not in figures():
            time.sleep(0.5)
        figure("the worker's memory after a whole forecast", worker.memory_info().rss / 1e6, unit="MB")
