"""The days of rest that a fight costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, inf
from typing import Any

from engine.context import Table
from engine.limits import MOST_DAYS
from engine.rest.rates import Rate
from engine.ruleset import RestPlan, Ruleset
from engine.sheet.sheet import Sheet


def days_to_recover(ruleset: Ruleset[Any], table: Table, sheet: Sheet) -> float:
    """Plays the game's own rest. Returns infinity if rest alone would not make them whole."""
    rest = next(each for each in ruleset.rests if not each.hours)
    outcome, days = rest.rule(sheet, table, MOST_DAYS, RestPlan())
    at_once = replace(table, rates=dict.fromkeys(table.rates, Rate(everything=True)))
    whole = rest.rule(sheet, at_once, MOST_DAYS, RestPlan())[0].sheet
    is_whole = ruleset.mendable(outcome.sheet) == ruleset.mendable(whole) and whole.hp == ruleset.maximum_hp(whole)
    return days if is_whole else inf


def rest_everyone(
    ruleset: Ruleset[Any], table: Table, heroes: Sequence[Sheet], rates: Mapping[str, Rate], days: list[float]
) -> Iterator[None]:
    """Adds to `days` how long it takes until all who live are whole, if any do. Pauses after each."""
    each_ones = []
    for sheet in heroes:
        if not sheet.dead and not sheet.dying:
            each_ones.append(days_to_recover(ruleset, replace(table, rates=rates), sheet))
            yield
    if each_ones:
        days.append(max(each_ones))


def within(days: Sequence[float], share: float) -> float:
    """Returns the fewest days that are enough for this share of the fights."""
    return sorted(days)[ceil(len(days) * share) - 1]
