"""Death's door: the fall, the countdown, and the ways back."""

from dataclasses import replace
from typing import Any

from engine.context import Context
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.scars import owing_a_scar
from engine.sheet.sheet import Status
from rulesets.osr.rolls.die import RollInput
from rulesets.osr.sheet import Door, OsrSheet, recovered

BASE_TARGET = 7
SKILL = 2


def on_deaths_door(sheet: OsrSheet, felled_by: str = "") -> OsrSheet:
    wounded_by = tuple(tally.name for tally in sheet.illusions if tally.wounds)
    door = Door(felled_by=felled_by, wounded_by=wounded_by)
    return sheet.excused("wound_check").but(status=Status.DYING, door=door)


def fall(sheet: OsrSheet, context: Context, *, subdual: bool = False, illusion: str = "") -> OsrSheet:
    if sheet.dying:
        return sheet
    if subdual:
        return sheet if sheet.hp or sheet.status is Status.STABLE else sheet.but(status=Status.UNCONSCIOUS)
    return owing_a_scar(on_deaths_door(sheet, illusion), context)


def end_round(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    if not sheet.door:
        return Outcome(sheet)
    left = sheet.door.countdown - 1
    after = sheet.but(door=replace(sheet.door, countdown=left)) if left else sheet.killed()
    return happened(after, "count", left=left)


def stabilized(sheet: OsrSheet, at_zero: Status = Status.STABLE) -> OsrSheet:
    return sheet.but(status=Status.STANDING if sheet.hp else at_zero, door=None)


def target_number(sheet: OsrSheet) -> int:
    return BASE_TARGET + sheet.wounds


def past_help(sheet: OsrSheet) -> str:
    """Returns why no check, fate point or Revive can help, if none can."""
    if sheet.beyond_saving:
        return f"{sheet.name} is beyond saving."
    if sheet.drained:
        return f"{sheet.name} is drained of every attribute: restore a point first."
    return ""


def cannot_help(helper: OsrSheet, sheet: OsrSheet) -> str:
    if helper.key == sheet.key:
        return f"{sheet.name} cannot stabilize themselves."
    if not helper.conscious:
        return f"{helper.name} is not conscious, and cannot help."
    if not helper.can_act:
        return f"{helper.name} is in no state to help."
    if sheet.door and helper.key in sheet.door.failed_helpers:
        return f"{helper.name} has tried and failed: someone else must help {sheet.name}."
    return ""


def attribute_terms(helper: OsrSheet, attribute: str, skill: bool) -> list[tuple[str, int]]:
    score = helper.now(attribute)
    skill_bonus = SKILL if skill and score else 0
    return [(attribute.capitalize(), score), ("skill", skill_bonus), ("wounds", -helper.wounds)]


def stabilize(
    sheet: OsrSheet, context: Context, by: OsrSheet, attribute: str, skill: bool, critical: str, **roll_input: Any
) -> Outcome[OsrSheet]:
    door = _savable(sheet)
    if reason := cannot_help(by, sheet):
        raise Refusal(reason, "deaths-door", field="by")
    check = RollInput(**roll_input).check(by, context.dice, attribute_terms(by, attribute, skill), target_number(sheet))
    result = ""
    if not check.success:
        result = "beyond_saving" if check.fumble and critical == "usual" else ""
        door = replace(door, beyond_saving=bool(result), failed_helpers=(*door.failed_helpers, by.key))
        sheet = sheet.but(door=door)
    elif check.critical and critical == "wake":
        result, sheet = "wake", stabilized(sheet, Status.VULNERABLE)
    elif check.critical and critical == "usual" and sheet.wounds:
        result, sheet = "mend", recovered(stabilized(sheet), wounds=1)
    else:
        sheet = stabilized(sheet)
    return happened(sheet, "stabilize", helper=by.name, result=result, **check.facts)


def defy_death(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    _savable(sheet)
    return spend_fate(stabilized(sheet), context)


def spend_fate(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    if sheet.dying:
        return defy_death(sheet, context)
    if not sheet.fate:
        raise Refusal(f"{sheet.name} has no fate points left.", "fate")
    return happened(sheet.but(fate=sheet.fate - 1), "fate_spent", left=sheet.fate - 1)


def revive(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    if sheet.conscious:
        raise Refusal(f"{sheet.name} is conscious, and needs no Revive.", "deaths-door")
    if reason := past_help(sheet):
        raise Refusal(reason, "deaths-door")
    after = recovered(stabilized(sheet), hp=1, wounds=1)
    return happened(after, "revived", hp=after.hp - sheet.hp, wounds=sheet.wounds - after.wounds)


def _savable(sheet: OsrSheet) -> Door:
    if not sheet.door:
        raise Refusal(f"{sheet.name} is not on death's door.", "deaths-door")
    if reason := past_help(sheet):
        raise Refusal(reason, "deaths-door")
    return sheet.door
