"""Puts an encounter to the worker. Nothing here takes a lock, or writes.

A subject names all that a GM's pages can differ in, so that only a change to the encounter replaces a question.
"""

from campaign.models import Campaign, Genre, Member
from combat.forecasts.forecaster import forecaster
from combat.forecasts.questions import Answer, Question, packed
from combat.models import Encounter
from engine.fight.fight import Fight
from engine.forecast.playing import Aim
from rulesets import RULESETS

# How many fights each plays, and the most seconds that it may take.
IN_FULL = 10_000, 30.0
FROM_HERE = 2_500, 3.0
SECONDS_TO_WATCH = 2.0


def genres_of(campaign: Campaign) -> list[Genre]:
    return list(campaign.genres.all()) if campaign.ruleset.campaigns.genres else []


def in_full(viewer: Member, encounter: Encounter, fight: Fight, aim: Aim, genres: list[Genre], wait: float) -> Answer:
    game, options = fight.ruleset.game, viewer.campaign.options
    others = [each for each in RULESETS.values() if each.game == game and each is not fight.ruleset]
    fights, seconds = IN_FULL
    question = Question(
        fight=packed(fight),
        aim=aim,
        fights=fights,
        seconds=seconds,
        compares_sizes=not fight.round,
        rulesets={each.id: each.settings_from(options) for each in others},
        genres=tuple(genre.rates for genre in genres) or (fight.context.rates,),
    )
    return forecaster.ask(viewer.user_id, (encounter.pk, "in full", aim), question, wait=wait, until=has_figures)


def from_here(viewer: Member, encounter: Encounter, fight: Fight, aim: Aim, wait: float) -> Answer:
    fights, seconds = FROM_HERE
    question = Question(fight=packed(fight), aim=aim, fights=fights, seconds=seconds)
    return forecaster.ask(viewer.user_id, (encounter.pk, "from here", aim), question, wait=wait, until=has_figures)


def one_fight(viewer: Member, encounter: Encounter, fight: Fight, aim: Aim, seed: int) -> Answer:
    question = Question(fight=packed(fight), aim=aim, seed=seed, seconds=SECONDS_TO_WATCH)
    subject, wait = (encounter.pk, "one fight", aim, seed), SECONDS_TO_WATCH + 2
    return forecaster.ask(viewer.user_id, subject, question, wait=wait, until=lambda answer: False)


def has_figures(answer: Answer) -> bool:
    return bool(answer.report and answer.report.tally.is_enough)
