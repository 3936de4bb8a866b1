"""The forecaster, with real processes."""

import os
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from combat.forecasts import forecaster as module
from combat.forecasts.forecaster import Forecaster
from combat.forecasts.questions import Question
from engine.forecast.series import Series, forecast
from engine.forecast.tally import Within
from tests.forecasts import fight_of
from tests.forecasts.works import Broken, Deadly, Imports, Slow
from tests.server import ROOT

pytestmark = pytest.mark.slow

PATIENCE = 60
SWING = [{"name": "Swing", "damage": "1d6"}]
DUEL = fight_of("plain", {"A": {"max_hp": 6, "attacks": SWING}, "B": {"role": "npc", "max_hp": 6, "attacks": SWING}})


def duel(plays, **more):
    return Question(Series(DUEL), most_plays=plays, **more)


def endless(name="", seconds=0.001):
    return Question(Slow(seconds, name), most_plays=10**9)


def answer_to(forecaster, question, gm=1, until=lambda answer: False):
    return forecaster.ask(gm, "it", [question], wait=PATIENCE, until=lambda answers: until(answers[0]))[0]


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def processes(forecaster):
    return [worker.process for worker in list(forecaster.workers.values())]


@pytest.fixture(scope="module")
def shared():
    with closing(Forecaster(1, longest_play=0.2)) as forecaster:
        yield forecaster


@pytest.fixture
def forecaster(shared):
    """One worker, which is already running after the first test."""
    yield shared
    for gm in (1, 2):
        shared.ask(gm, "it", [])


def test_any_number_of_workers_give_the_engines_figures_even_if_they_are_killed(forecaster):
    question = duel(5000, seed=4, is_enough=Within(0.04))
    alone = answer_to(forecaster, question).tally
    assert alone.fights < 1000 and alone == forecast(DUEL, alone.fights, seed=4)
    with closing(Forecaster(2)) as two:
        assert not two.workers
        answer_to(two, endless(), until=lambda answer: answer.tally and len(two.workers) == 2)
        two.ask(1, "it", [question])
        first = processes(two)
        for process in first:
            assert psutil.Process(process.pid).nice() > psutil.Process().nice() or os.nice(0) == 19
            process.kill()
        assert answer_to(two, question).tally == alone
        later = processes(two)
    assert all(process.poll() is not None for process in first + later)


def test_a_worker_has_no_django(forecaster):
    modules = answer_to(forecaster, Question(Imports(), most_plays=1)).tally
    assert "engine" in modules and "django" not in modules


def test_what_nobody_asks_after_waits_and_loses_nothing_and_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_UNASKED", 0)
    monkeypatch.setattr(module, "LONGEST_IDLE", 0.05)
    with closing(Forecaster(1)) as forecaster:
        seen = answer_to(forecaster, endless(), until=lambda answer: (answer.tally or 0) > 100).tally
        eventually(lambda: not forecaster.workers)
        assert seen <= (kept := forecaster.ask(1, "it", [endless()])[0].tally)
        assert answer_to(forecaster, endless(), until=lambda answer: answer.tally > kept).tally > kept


def test_a_main_question_comes_first_on_any_subject(forecaster, monkeypatch):
    monkeypatch.setattr("combat.forecasts.jobs.HEAD_START", 100)
    main = replace(endless("main"), is_main=True)
    forecaster.ask(1, "the main figure", [main])
    assert answer_to(forecaster, endless(), until=lambda answer: answer.tally).tally
    assert forecaster.ask(1, "the main figure", [main])[0].tally >= 100
    forecaster.ask(1, "the main figure", [])


def test_questions_that_are_asked_again_go_on_and_those_left_out_are_dropped(forecaster):
    questions = [endless(name) for name in "ab"]
    forecaster.ask(1, "it", questions, wait=PATIENCE, until=lambda answers: all(each.tally for each in answers))
    assert forecaster.ask(1, "it", questions[1:])[0].tally
    assert forecaster.ask(1, "it", questions)[0].tally is None


def test_each_gm_has_the_same_time_however_much_they_ask(forecaster, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_UNASKED", PATIENCE)
    many = [endless(name, 0.002) for name in "abcdef"]
    answer_to(forecaster, many[0], gm="greedy", until=lambda answer: answer.seconds > 0.2)

    def had():
        return sum(answer.seconds for answer in forecaster.ask("greedy", "it", many))

    before = had()
    modest = answer_to(forecaster, endless(), gm="modest", until=lambda answer: answer.seconds > 0.3)
    assert had() - before == pytest.approx(modest.seconds, rel=0.5)
    for gm in ("greedy", "modest"):
        forecaster.ask(gm, "it", [])


def test_old_answers_make_room_and_those_that_are_wanted_stay(forecaster, monkeypatch):
    monkeypatch.setattr(module, "MOST_KEPT", 2)
    for subject in range(6):
        forecaster.ask(3, subject, [duel(1)], wait=PATIENCE)
    monkeypatch.setattr(module, "LONGEST_UNASKED", 0)
    assert all(forecaster.ask(3, subject, [duel(1)])[0].finished for subject in range(6))
    assert forecaster.ask(3, 5, [duel(1)])[0].finished and not forecaster.ask(3, 0, [duel(1)])[0].finished


def test_work_stops_when_its_time_is_up_and_so_does_an_endless_fight_of_200(forecaster):
    answer = answer_to(forecaster, Question(Slow(0.001), most_plays=10**9, most_seconds=0.05))
    assert answer.finished and answer.tally
    foe = {"role": "npc", "max_hp": 9999, "attacks": [{"name": "Tap", "damage": "1", "times": 9}]}
    cast = {f"F{number}": foe | {"ally": number % 2 == 0} for number in range(199)}
    huge = fight_of("plain", {"A": {"max_hp": 9999}, **cast})
    answer = answer_to(forecaster, Question(Series(huge), most_plays=10_000))
    assert (answer.finished, answer.failed, answer.tally) == (True, False, None) and answer.seconds < 2


@pytest.mark.parametrize("work", [Broken(), Deadly(), lambda: "cannot be pickled"], ids=["raises", "dies", "unsent"])
def test_work_that_cannot_be_played_spoils_no_other(forecaster, monkeypatch, work):
    monkeypatch.setattr("combat.forecasts.jobs.MOST_TRIES", 2)
    answer = answer_to(forecaster, Question(work, most_plays=100))
    assert (answer.finished, answer.failed, answer.tally) == (True, True, None)
    assert answer_to(forecaster, duel(5), gm=2).tally.fights == 5


def test_a_worker_ends_in_mid_play_with_a_server_that_is_killed():
    script = """if True:
        import time
        from combat.forecasts.forecaster import Forecaster, Question
        from tests.forecasts.works import Slow
        forecaster = Forecaster(1)
        forecaster.ask(1, 1, [Question(Slow(0), most_plays=1)], wait=None)
        forecaster.ask(1, 1, [Question(Slow(999), most_plays=1)], wait=0.1)
        print(*(worker.process.pid for worker in forecaster.workers.values()), flush=True)
        time.sleep(99)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=ROOT) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
