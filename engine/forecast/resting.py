"""The days of rest that a fight costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, inf
from typing import Any

from engine.context import Context
from engine.limits import MOST_DAYS
from engine.rest.rates import Rate
from engine.rest.rules import RestPlan
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet


def days_to_recover(ruleset: Ruleset[Any], context: Context, sheet: Sheet) -> float:
    """Plays the game's own rest. Returns infinity if rest alone would not make them whole."""
    rest = next(each for each in ruleset.time.rests if not each.hours)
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
