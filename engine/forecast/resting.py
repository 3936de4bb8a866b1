"""The party as if it had rested first, and the days of rest that a fight costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, inf
from typing import Any

from engine.context import Context
from engine.dice.dice import best
from engine.fight.fight import Fight
from engine.limits import MOST_DAYS
from engine.refusal import Refusal
from engine.rest import passing_time
from engine.rest.rates import Rate
from engine.rest.rules import Rest, RestPlan
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet, Status


def as_if_rested(fight: Fight) -> Fight:
    """The enemies stay as they are."""
    sheets = {key: rested(fight, each) if each.of_the_party else each for key, each in fight.sheets.items()}
    return fight.but(sheets=sheets)


def rested(fight: Fight, sheet: Sheet) -> Sheet:
    """Returns them after all the rest that does any good, with their armor repaired. The dying pull through."""
    if sheet.dead:
        return sheet
    ruleset, context = fight.ruleset, replace(fight.context, dice=best)
    if sheet.dying:
        sheet = _pulled_through(ruleset, context, sheet)
    # No time could pass with any of these.
    sheet = sheet.but(owed=(), effects=(), held=None)
    plans = {sheet.key: RestPlan(extra=True)}
    [outcome] = passing_time.rest(ruleset, context, [sheet], _nights(ruleset), MOST_DAYS, plans).outcomes
    after: Sheet = outcome.sheet
    return after


def _pulled_through(ruleset: Ruleset[Any], context: Context, sheet: Sheet) -> Sheet:
    """Not every game has the status "stable", and not everyone can stand, such as the paralysed."""
    try:
        outcome = ruleset.correct(sheet, context, {"status": Status.STANDING, "hp": 1})
    except Refusal:
        outcome = ruleset.correct(sheet, context, {"status": Status.STABLE})
    after: Sheet = outcome.sheet
    return after


def _nights(ruleset: Ruleset[Any]) -> Rest:
    return next(each for each in ruleset.time.rests if not each.hours)


def days_to_recover(ruleset: Ruleset[Any], context: Context, sheet: Sheet) -> float:
    """Plays the game's own rest. Returns infinity if rest alone would not make them whole."""
    rest = _nights(ruleset)
    outcome, days = rest.rule(sheet, context, MOST_DAYS, RestPlan())
    at_once = replace(context, rates=dict.fromkeys(context.rates, Rate(everything=True)))
    whole = rest.rule(sheet, at_once, MOST_DAYS, RestPlan())[0].sheet
    is_whole = ruleset.time.mendable(outcome.sheet) == ruleset.time.mendable(
        whole
    ) and whole.hp == ruleset.sheets.maximum_hp(whole)
    return days if is_whole else inf


def rest_everyone(
    ruleset: Ruleset[Any], context: Context, heroes: Sequence[Sheet], rates: Mapping[str, Rate], days: list[float]
) -> Iterator[None]:
    """Adds to `days` how long it takes until all who live are whole, if any do. Pauses after each."""
    each_ones = []
    for sheet in heroes:
        if not sheet.dead and not sheet.dying:
            each_ones.append(days_to_recover(ruleset, replace(context, rates=rates), sheet))
            yield
    if each_ones:
        days.append(max(each_ones))


def within(days: Sequence[float], share: float) -> float:
    """Returns the fewest days that are enough for this share of the fights."""
    return sorted(days)[ceil(len(days) * share) - 1]
