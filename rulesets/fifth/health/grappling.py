"""A grapple ends when whoever holds it falls."""

from collections.abc import Callable

from engine.outcome import Outcome
from engine.sheet.durations import end_where
from rulesets.fifth.health.concentration import release_what_was_held
from rulesets.fifth.sheet import FifthSheet


def let_go(before: FifthSheet, after: FifthSheet) -> Callable[[FifthSheet], Outcome[FifthSheet]] | None:
    """The game's side effect: others are freed from someone's grasp and from their concentration."""
    untie = release_what_was_held(before, after)
    is_as_it_was = after.status is before.status and after.conditions is before.conditions
    if is_as_it_was or after.is_alert or not before.is_alert or not any(each.escape for each in before.attacks):
        return untie

    def free(sheet: FifthSheet) -> Outcome[FifthSheet]:
        outcome = untie(sheet) if untie else Outcome(sheet)
        held = {each.id for each in outcome.sheet.lasting if each.held_by == before.key}
        return outcome.then(end_where(outcome.sheet, lambda each: each.id in held))

    return free
