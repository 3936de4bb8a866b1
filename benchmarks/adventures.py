"""An adventure's forecast, on two workers that have yet to start."""

import time
from contextlib import closing
from dataclasses import replace

import psutil

from benchmarks.harness.report import check, figure
from combat.forecasts.forecaster import Forecaster
from combat.forecasts.questions import Question
from engine.adventure.adventure import RestStage
from engine.adventure.series import AdventureSeries, forecast
from engine.forecast.tally import Within
from tests.forecasts.adventures import in_genre, scene_adventure

WORKERS = 2


def seconds_until(adventures, margin, until=lambda answers: False):
    """Every chance of each is to be within the margin."""
    within = Within(margin, margin)
    questions = [Question(AdventureSeries(each), most_plays=100_000, is_enough=within) for each in adventures]
    with closing(Forecaster(WORKERS)) as forecaster:
        began = time.perf_counter()
        answers = forecaster.ask("the GM", "the adventure", questions, wait=None, until=until)
        seconds = time.perf_counter() - began
    plays, on_the_processor = sum(each.tally.fights for each in answers), sum(each.seconds for each in answers)
    return seconds, f"{plays:,} plays, in {on_the_processor:.1f} s of processor time"


def has_figures(answers):
    return answers[0].tally and answers[0].tally.is_enough


def repeated(road, times):
    """Its first fight and a rest, so many times. The party is too strong to lose, so that every stage is played."""
    party = tuple(each.but(hp=999, max_hp=999) for each in road.party)
    return replace(road, party=party, stages=(road.stages[0], RestStage(repair=True)) * times)


def seconds_of_a_play(adventure, plays, seed):
    began = time.process_time()
    forecast(adventure, plays, seed=seed)
    return (time.process_time() - began) / plays


def memory_after(adventure):
    with closing(Forecaster(1)) as forecaster:
        question = Question(AdventureSeries(adventure), most_plays=40)
        [answer] = forecaster.ask("the GM", "the adventure", [question], wait=None)
        [worker] = forecaster.workers.values()
        return psutil.Process(worker.process.pid).memory_info().rss / 1e6, answer.tally.wins == 40


def ten_times_the_stages(road):
    short, long = repeated(road, 3), repeated(road, 30)
    # In turns, so that a slow moment of the machine falls on both.
    pairs = [(seconds_of_a_play(short, 100, seed), seconds_of_a_play(long, 10, seed)) for seed in range(6)]
    few, many = map(sum, zip(*pairs, strict=True))
    figure("60 stages against 6, in processor time", many / few, 10, "×")
    (small, _), (large, played_all) = memory_after(short), memory_after(long)
    figure("and in a worker's memory", large / small, 1.05, "×", f"{large:.0f} MB")
    check("every one of those stages was played", played_all)


def run(folder):
    road, day = in_genre(scene_adventure("ashen-road"), "sword-and-sorcery"), scene_adventure("dragon-day")
    genres = [in_genre(road, each) for each in road.ruleset.campaigns.genres]
    for what, most, *asked in (
        ("ashen-road.toml: first figures", 1, [road], 0.03, has_figures),
        ("dragon-day.toml: first figures", 1, [day], 0.04, has_figures),
        ("ashen-road.toml: within 3 points", 4, [road], 0.03),
        ("ashen-road.toml: within 3 points in all five genres", 15, genres, 0.03),
        ("dragon-day.toml: within 4 points", 15, [day], 0.04),
    ):
        seconds, note = seconds_until(*asked)
        figure(what, seconds, most, "s", note)
    ten_times_the_stages(in_genre(road, "superhero"))
