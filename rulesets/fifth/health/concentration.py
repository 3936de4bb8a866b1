"""Concentration, and the conditions and effects that are tied to it."""

from collections.abc import Callable

from engine.context import Context
from engine.dice.dice import Typed
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.conditions import end_condition
from engine.sheet.effects import end_effect
from engine.sheet.sheet import Owed
from rulesets.fifth.editions import edition_of
from rulesets.fifth.rolls import d20
from rulesets.fifth.sheet import CONCENTRATION, FifthSheet


def concentrate(sheet: FifthSheet, context: Context, name: str, *, briefly: bool = False) -> Outcome[FifthSheet]:
    if not sheet.is_alert:
        raise Refusal(f"{sheet.name} is in no state to concentrate.", "concentration")
    ended = end_concentration(sheet)
    after = ended.sheet.but(
        concentrating=name, concentrating_briefly=briefly, times_concentrated=sheet.times_concentrated + 1
    )
    return ended.then(happened(after, "concentrating", on=name))


def drop(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    if not sheet.concentrating:
        raise Refusal(f"{sheet.name} is not concentrating.", "concentration")
    return end_concentration(sheet)


def end_concentration(sheet: FifthSheet) -> Outcome[FifthSheet]:
    if not sheet.concentrating:
        return Outcome(sheet)
    after = sheet.excused(CONCENTRATION).but(concentrating="", concentrating_briefly=False)
    return happened(after, "concentration_ended", on=sheet.concentrating)


def broken_if_unable(outcome: Outcome[FifthSheet]) -> Outcome[FifthSheet]:
    """Ends the concentration of someone whom the outcome has left unconscious or incapacitated."""
    if outcome.sheet.concentrating and not outcome.sheet.is_alert:
        return outcome.then(end_concentration(outcome.sheet))
    return outcome


def owing_a_save(sheet: FifthSheet, context: Context, damage: int) -> FifthSheet:
    if not (sheet.concentrating and sheet.conscious):
        return sheet
    against = min(max(damage // 2, 10), edition_of(context).highest_concentration_save)
    return sheet.owing(CONCENTRATION, against=against)


def concentration_test(sheet: FifthSheet, context: Context, owed: Owed, modifier: int = 0, edge: str = "") -> d20.Test:
    return d20.save(sheet, context, owed.facts["against"], ("CON save", sheet.con_save), modifier, edge)


def concentration_save(sheet: FifthSheet, context: Context, test: d20.Test, roll: Typed) -> Outcome[FifthSheet]:
    thrown = test.roll(context, roll)
    outcome = happened(sheet, "concentration_save", passed=test.passes(thrown), **test.facts(thrown))
    return outcome if test.passes(thrown) else outcome.then(end_concentration(sheet))


def key_of_holder(holder: FifthSheet | None) -> int | None:
    """Returns the key to tie a condition or effect to."""
    if holder and not holder.concentrating:
        raise Refusal(f"{holder.name} is not concentrating.", "concentration", field="tied_to")
    return holder.key if holder else None


def release_what_was_held(before: FifthSheet, after: FifthSheet) -> Callable[[FifthSheet], Outcome[FifthSheet]] | None:
    """What is tied to someone's concentration ends with it, whoever bears it."""
    goes_on = after.concentrating and after.times_concentrated == before.times_concentrated
    if goes_on or not before.concentrating:
        return None
    return lambda sheet: untied(sheet, lambda holder: holder == before.key)


def untied(sheet: FifthSheet, has_ended: Callable[[int], bool]) -> Outcome[FifthSheet]:
    """Ends the conditions and effects that are tied to each holder for whom `has_ended` is true."""
    outcome = Outcome(sheet)
    for condition in sheet.conditions:
        if condition.tied_to is not None and has_ended(condition.tied_to):
            outcome = outcome.then(end_condition(outcome.sheet, None, condition.id))
    for effect in sheet.effects:
        if effect.tied_to is not None and has_ended(effect.tied_to):
            outcome = outcome.then(end_effect(outcome.sheet, None, effect.id))
    return outcome
