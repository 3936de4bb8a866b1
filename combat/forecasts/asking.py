"""Puts an encounter to the workers. Nothing here takes a lock, or writes.

A subject names all that a GM's pages can differ in, so that only a change to the encounter replaces a question.
"""

from typing import Any

from campaign.models import Campaign, Genre, Member
from combat.forecasts.forecaster import Forecaster, cores
from combat.forecasts.questions import Answer, Question
from combat.models import Encounter
from engine.display import Line
from engine.fight.fight import Fight
from engine.forecast.playing import Aim
from engine.forecast.series import Series
from engine.forecast.study import Findings, Recovery, Telling, under_ruleset
from engine.forecast.tally import Tally, Within
from engine.forecast.tuning import crowds, resized, sizes_to_try
from rulesets import RULESETS

# Each web process has workers of its own, and each of those costs memory.
MOST_WORKERS = 8
# In seconds. One play holds a worker for as long as it takes, and others may be waiting.
LONGEST_PLAY = 2.0

# The most fights that each plays, and the most seconds that it may take.
IN_FULL = 10_000, 30.0
FROM_HERE = 2_500, 3.0
FOR_COMPARISON = 400, 3.0
MOST_CROWDS = 3

forecaster = Forecaster(min(cores(), MOST_WORKERS), LONGEST_PLAY)


def genres_of(campaign: Campaign) -> list[Genre]:
    return list(campaign.genres.all()) if campaign.ruleset.campaigns.genres else []


def question(fight: Fight, aim: Aim, within: Within, limits: tuple[int, float]) -> Question[Tally]:
    fights, seconds = limits
    return Question(Series(fight, aim), is_enough=within, most_plays=fights, most_seconds=seconds)


def in_full(
    viewer: Member, encounter: Encounter, fight: Fight, aim: Aim, genres: list[Genre], wait: float
) -> Answer[Findings]:
    kinds = [] if fight.round else crowds(fight)[:MOST_CROWDS]
    sizes = [(crowd, size) for crowd in kinds for size in sizes_to_try(fight, crowd)]
    others = [each for each in RULESETS.values() if each.game == fight.ruleset.game and each is not fight.ruleset]
    variants = [
        *(resized(fight, crowd, size) for crowd, size in sizes),
        *(under_ruleset(fight, each, each.settings_from(viewer.campaign.options)) for each in others),
    ]
    rates = tuple(genre.rates for genre in genres) or (fight.context.rates,)
    questions: list[Question[Any]] = [
        question(fight, aim, Within(0.02, others=0.03), IN_FULL),
        Question(Recovery(fight, aim, rates), most_plays=100, most_seconds=FOR_COMPARISON[1]),
        *(question(each, aim, Within(0.05), FOR_COMPARISON) for each in variants),
    ]
    answers = forecaster.ask(viewer.user_id, (encounter.pk, "in full", aim), questions, wait=wait, until=_has_figures)
    main, recovery, *compared = answers
    if not main.tally:
        return main
    findings = Findings(main.tally, days=[[] for _ in rates])
    if recovery.tally:
        findings.days = [list(days.elements()) for days in recovery.tally.by_genre]
    tallies = [answer.tally or Tally({}) for answer in compared]
    for (crowd, size), tally in zip(sizes, tallies, strict=False):
        findings.tuning.setdefault(crowd, {})[size] = main.tally if size == len(crowd.keys) else tally
    findings.other_rulesets = {each.label: tally for each, tally in zip(others, tallies[len(sizes) :], strict=True)}
    return Answer(findings, all(answer.finished for answer in answers), seconds=main.seconds)


def from_here(viewer: Member, encounter: Encounter, fight: Fight, aim: Aim, wait: float) -> Answer[Findings]:
    questions = [question(fight, aim, Within(0.03, others=0.03), FROM_HERE)]
    [main] = forecaster.ask(viewer.user_id, (encounter.pk, "from here", aim), questions, wait=wait, until=_has_figures)
    return Answer(Findings(main.tally), main.finished, seconds=main.seconds) if main.tally else main


def one_fight(viewer: Member, encounter: Encounter, fight: Fight, aim: Aim, seed: int) -> tuple[str, list[Line]] | None:
    questions = [Question(Telling(fight, aim, seed), most_plays=1)]
    [answer] = forecaster.ask(viewer.user_id, (encounter.pk, "one fight", aim, seed), questions, wait=LONGEST_PLAY + 2)
    return answer.tally


def _has_figures(answers: list[Answer[Tally]]) -> bool:
    main = answers[0]
    return main.finished or bool(main.tally and main.tally.is_enough)
