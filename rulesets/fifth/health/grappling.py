"""A grapple ends when whoever holds it falls, leaves, or has no attack left that grapples."""

from collections.abc import Callable
from functools import partial

from engine.outcome import Outcome
from engine.sheet.durations import end_where
from rulesets.fifth.health.concentration import release_what_was_held
from rulesets.fifth.sheet import FifthSheet


def let_go(before: FifthSheet, after: FifthSheet) -> Callable[[FifthSheet], Outcome[FifthSheet]] | None:
    """The game's side effect: others are freed from someone's grasp and from their concentration."""
    untie = release_what_was_held(before, after)
    is_as_it_was = after.status is before.status and after.conditions is before.conditions
    falls = not is_as_it_was and not after.is_alert and before.is_alert
    is_disarmed = after.attacks is not before.attacks and not _can_grapple(after)
    if not ((falls or is_disarmed) and _can_grapple(before)):
        return untie

    def free(sheet: FifthSheet) -> Outcome[FifthSheet]:
        outcome = untie(sheet) if untie else Outcome(sheet)
        return outcome.then(_freed_from(before, outcome.sheet))

    return free


def loosen_grip(holder: FifthSheet) -> Callable[[FifthSheet], Outcome[FifthSheet]] | None:
    """For someone who leaves. Their concentration goes on, since a spell needs nobody at hand."""
    return partial(_freed_from, holder) if _can_grapple(holder) else None


def _can_grapple(sheet: FifthSheet) -> bool:
    return any(each.escape for each in sheet.attacks)


def _freed_from(holder: FifthSheet, sheet: FifthSheet) -> Outcome[FifthSheet]:
    held = {each.id for each in sheet.lasting if each.held_by == holder.key}
    return end_where(sheet, lambda each: each.id in held)
