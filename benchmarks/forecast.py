"""The forecast: what a fight costs on one core, and then its workers."""

import random
import time

from benchmarks.forecast_workers import served, two_cores
from benchmarks.harness.report import figure
from engine.forecast.series import forecast
from tests.forecasts import prepared_fight

FIGHTS = 1000
CALLS = 500_000
# The scenes, and the most calls of `randint` that one fight may cost. Nobody is in a group.
PREPARED = {"goblins": 4000, "dragon": 12_000, "hounds": None, "drones": None, "wolves": None, "bandits": None}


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
    for name, target in PREPARED.items():
        calls, note = speed(prepared_fight(name))
        figure(f"a prepared fight of {name}.toml, in calls", calls, target, note=note)
    two_cores()
    served(folder)
