"""Whoever wakes in a fight lies there until their turn."""

from engine.context import Context
from engine.outcome import Outcome
from engine.sheet.conditions import MOST_CONDITIONS
from engine.sheet.durations import end_where
from engine.sheet.lasting import Moment
from rulesets.fifth.health.conditions import add_condition
from rulesets.fifth.sheet import FifthSheet, TiedCondition


def wake_in_fight(sheet: FifthSheet, context: Context, own_turn: bool) -> Outcome[FifthSheet]:
    if own_turn:
        return end_where(sheet, lambda each: each in _prone(sheet))
    # Neither of these may refuse the healing that woke them.
    if "prone" in sheet.immune or len(sheet.conditions) >= MOST_CONDITIONS:
        return Outcome(sheet)
    return add_condition(sheet, context, "Prone", tied_to=None, turns=None, until=Moment.START.value)


def _prone(sheet: FifthSheet) -> list[TiedCondition]:
    """Nobody stands up while someone's concentration holds them down."""
    return [each for each in sheet.conditions if each.name.casefold() == "prone" and each.tied_to is None]
