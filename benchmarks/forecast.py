"""The forecast: what a fight costs on one core, and then its workers."""

import random
import time

from benchmarks.forecast_workers import served, two_cores
from benchmarks.report import figure
from engine.forecast.series import forecast
from tests.forecasts import STANDARD, standard_fight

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
    two_cores()
    served(folder)
