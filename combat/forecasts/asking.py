"""Puts an encounter to the workers. Nothing here takes a lock, or writes.

A subject names all that a GM's pages can differ in, so that only a change to the encounter replaces a question.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from campaign.models import Genre, Member
from combat.forecasts.forecaster import Forecaster, cores
from combat.forecasts.questions import Answer, Question
from engine.adventure.series import AdventureSeries
from engine.adventure.tally import AdventureTally
from engine.display import Line
from engine.fight.fight import Fight
from engine.forecast.batches import Work
from engine.forecast.playing import Aim
from engine.forecast.series import Series
from engine.forecast.study import Recovery, Telling, under_ruleset
from engine.forecast.tally import Tally, Within
from rulesets import RULESETS

T = TypeVar("T")

# Each web process has workers of its own, and each of those costs memory.
MOST_WORKERS = 8
# In seconds. One play holds a worker for as long as it takes, and others may be waiting.
LONGEST_PLAY = 2.0

# The most fights that each plays, and the most seconds that it may take.
IN_FULL = 10_000, 30.0
FROM_HERE = 2_500, 3.0
FOR_COMPARISON = 1_000, 3.0
FOR_DAYS_OF_REST = 200, 3.0
# So many bring any chance within 3 points.
FOR_AN_ADVENTURE = 1_100, 30.0

forecaster = Forecaster(min(cores(), MOST_WORKERS), LONGEST_PLAY)


def question(
    fight: Fight, aim: Aim, within: Within, limits: tuple[int, float], *, is_main: bool = False
) -> Question[Tally]:
    fights, seconds = limits
    return Question(Series(fight, aim), is_enough=within, most_plays=fights, most_seconds=seconds, is_main=is_main)


def in_full(gm: Hashable, subject: Hashable, fight: Fight, aim: Aim, wait: float) -> Answer[Tally]:
    questions = [question(fight, aim, Within(0.02, others=0.03), IN_FULL, is_main=True)]
    return forecaster.ask(gm, (subject, "in full"), questions, wait=wait, until=has_figures)[0]


def from_here(gm: Hashable, subject: Hashable, fight: Fight, aim: Aim, wait: float) -> Answer[Tally]:
    questions = [question(fight, aim, Within(0.03, others=0.03), FROM_HERE, is_main=True)]
    return forecaster.ask(gm, (subject, "from here"), questions, wait=wait, until=has_figures)[0]


def adventure_in_full(
    gm: Hashable,
    subject: Hashable,
    series: AdventureSeries,
    wait: float,
    until: Callable[[list[Answer[Any]]], bool] = lambda answers: False,
) -> Answer[AdventureTally]:
    plays, seconds = FOR_AN_ADVENTURE
    questions = [Question(series, most_plays=plays, most_seconds=seconds, is_main=True)]
    return forecaster.ask(gm, (subject, "in full"), questions, wait=wait, until=until)[0]


def if_fresh(gm: Hashable, subject: Hashable, series: Series, wait: float) -> Answer[Tally]:
    questions = [question(series.fight, series.aim, Within(0.03), FOR_COMPARISON, is_main=True)]
    return forecaster.ask(gm, (subject, "if fresh"), questions, wait=wait, until=has_figures)[0]


@dataclass(frozen=True)
class Lethality:
    # For each genre, the days of rest that each fight cost which was won.
    days: list[list[float]]
    # By their labels, with the campaign's own first. Empty if the game has no other.
    by_ruleset: dict[str, Tally]
    finished: bool

    @property
    def fights(self) -> int:
        return sum(map(len, self.days)) + sum(tally.fights for tally in self.by_ruleset.values())


def lethality(viewer: Member, subject: Hashable, fight: Fight, aim: Aim, genres: list[Genre]) -> Lethality:
    others = [each for each in RULESETS.values() if each.game == fight.ruleset.game and each is not fight.ruleset]
    variants = [under_ruleset(fight, each, each.settings_from(viewer.campaign.options)) for each in others]
    fights, seconds = FOR_DAYS_OF_REST
    questions: list[Question[Any]] = [
        Question(Recovery(fight, aim, tuple(genre.rates for genre in genres)), most_plays=fights, most_seconds=seconds),
        *(question(each, aim, Within(0.03), FOR_COMPARISON) for each in variants),
    ]
    recovery, *compared = forecaster.ask(viewer.user_id, (subject, "lethality"), questions)
    days = [list(each.elements()) for each in recovery.tally.by_genre] if recovery.tally else [[] for _ in genres]
    answers = {each.label: answer for each, answer in zip(others, compared, strict=True)}
    if answers:
        answers = {fight.ruleset.label: in_full(viewer.user_id, subject, fight, aim, 0), **answers}
    finished = recovery.finished and all(answer.finished for answer in answers.values())
    return Lethality(days, {label: answer.tally or Tally({}) for label, answer in answers.items()}, finished)


def one_fight(gm: Hashable, subject: Hashable, fight: Fight, aim: Aim, seed: int) -> tuple[str, list[Line]] | None:
    return once(gm, (subject, seed), Telling(fight, aim, seed))


def once(gm: Hashable, subject: Hashable, work: Work[T]) -> T | None:
    questions = [Question(work, most_plays=1, is_main=True)]
    answer: Answer[T] = forecaster.ask(gm, (subject, "once"), questions, wait=LONGEST_PLAY + 2)[0]
    return answer.tally


def has_figures(answers: list[Answer[Any]]) -> bool:
    main = answers[0]
    return main.finished or bool(main.tally and main.tally.is_enough)
