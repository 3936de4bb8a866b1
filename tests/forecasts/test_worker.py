"""The worker, as a real process."""

import subprocess
import sys
import time

import psutil
import pytest

from combat.forecasts import forecaster as module
from combat.forecasts.forecaster import Forecaster
from combat.forecasts.questions import Question, packed
from combat.forecasts.worker import Job, Rota
from engine.forecast.playing import Aim
from engine.forecast.series import forecast
from tests.forecasts import fight_of, standard_fight
from tests.forecasts.test_playing import foe, hero, sure
from tests.server import ROOT

pytestmark = pytest.mark.slow

PATIENCE = 60


def question(fights, seconds=PATIENCE, fight=None):
    return Question(fight=packed(fight or standard_fight("plain")), aim=Aim.SPREAD, fights=fights, seconds=seconds)


def to_the_end(forecaster, gm, asked):
    return forecaster.ask(gm, "it", asked, wait=PATIENCE, until=lambda answer: False)


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def forecaster():
    forecaster = Forecaster()
    yield forecaster
    if process := forecaster.process:
        process.kill()


def test_it_starts_when_it_is_wanted_and_comes_back_when_it_dies(forecaster):
    assert forecaster.process is None
    endless = question(10**9)
    assert not forecaster.ask(1, "it", endless, wait=PATIENCE).finished
    first = forecaster.process
    assert psutil.Process(first.pid).nice() > psutil.Process().nice()
    first.kill()
    eventually(lambda: forecaster.ask(1, "it", endless).report and forecaster.process not in (first, None))


def test_a_change_drops_the_old_forecast_and_the_answer_is_the_engines(forecaster):
    forecaster.ask(1, "it", question(10**9), wait=PATIENCE)
    assert to_the_end(forecaster, 1, question(50)).report.tally == forecast(standard_fight("plain"), 50, seed=0)
    eventually(lambda: psutil.Process(forecaster.process.pid).cpu_percent(0.3) == 0)


def test_a_forecast_that_nobody_asks_after_is_paused_and_loses_nothing(forecaster, monkeypatch):
    endless = question(10**9, seconds=999)
    seen = forecaster.ask(1, "it", endless, wait=PATIENCE, until=lambda answer: answer.seconds > 0.3)
    with monkeypatch.context() as patch:
        patch.setattr(module, "LONGEST_UNASKED", 0)
        eventually(lambda: psutil.Process(forecaster.process.pid).cpu_percent(0.3) == 0)
    paused = forecaster.ask(1, "it", endless)
    assert paused.seconds >= seen.seconds
    later = forecaster.ask(1, "it", endless, wait=PATIENCE, until=lambda answer: answer is not paused)
    assert later.report.tally.fights > paused.report.tally.fights


@pytest.mark.parametrize("gms", [[1] * 4, [1] * 15, range(25)])
def test_however_many_ask_at_once_each_gets_their_figures(forecaster, monkeypatch, gms):
    monkeypatch.setattr(module, "MOST_IN_ALL", 20)
    waiting, asked, fights = dict(enumerate(gms)), question(20), []

    def all_are_answered():
        for subject, gm in list(waiting.items()):
            if (answer := forecaster.ask(gm, subject, asked)).finished:
                fights.append(answer.report.tally.fights)
                del waiting[subject]
        return not waiting

    eventually(all_are_answered)
    assert fights == [20] * len(gms)


def test_one_too_many_waits_for_room_and_takes_nobodys_place(forecaster, monkeypatch):
    monkeypatch.setattr(module, "MOST_FOR_A_GM", 1)
    monkeypatch.setattr(module, "LONGEST_UNASKED", PATIENCE)
    forecaster.ask(1, "endless", question(10**9), wait=PATIENCE)
    assert forecaster.ask(1, "it", question(1), wait=0.3).report is None
    assert to_the_end(forecaster, 2, question(1)).finished
    monkeypatch.setattr(module, "LONGEST_UNASKED", 0)
    assert to_the_end(forecaster, 1, question(1)).report.tally.fights == 1


def test_an_endless_fight_of_200_costs_only_the_budget(forecaster):
    cast = {"A": hero(9999, sure(1)), **{f"F{number}": foe(9999, sure(0, times=9)) for number in range(199)}}
    answer = to_the_end(forecaster, 1, question(10_000, 0.3, fight_of("plain", cast)))
    assert answer.finished and answer.seconds < 2 and not answer.report.tally.is_enough


def test_a_fight_that_cannot_be_played_spoils_no_other(forecaster):
    broken = Question(fight={"ruleset": "unknown"}, aim=Aim.SPREAD, seconds=1)
    assert to_the_end(forecaster, 1, broken).report is None
    assert to_the_end(forecaster, 2, question(5)).report.tally.fights == 5


def test_each_gm_has_the_same_share_however_much_they_ask():
    rota = Rota()
    for number, gm in enumerate("aaab"):
        rota.add(gm, Job(number, question(1)))
    assert [rota.next().number for _ in range(6)] == [2, 3, 1, 3, 0, 3]


def test_it_ends_with_a_server_that_is_killed():
    script = (
        "from tests.forecasts.test_worker import *; f = Forecaster(); f.ask(1, 1, question(10**9), wait=PATIENCE);"
        "print(f.process.pid, flush=True); time.sleep(PATIENCE)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=ROOT) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
