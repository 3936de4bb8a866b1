"""Conditions: reminders such as "Stunned", which the rules count down but otherwise leave to the table."""

from dataclasses import replace

from engine.action import Action
from engine.common_fields import OWED
from engine.fields import Field, Kind
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet import durations
from engine.sheet.sheet import Condition, S, Sheet

MOST_CONDITIONS = 20
USUAL = "Blinded Charmed Confused Deafened Frightened Grappled Invisible Paralyzed Poisoned Prone Slowed Stunned"


def add_condition(
    sheet: S, context: object, name: str, turns: int | None, until: str = "", turn_of: Sheet | None = None
) -> Outcome[S]:
    """Giving one that they have already starts it afresh."""
    others = tuple(each for each in sheet.conditions if each.name.casefold() != name.casefold())
    if len(others) >= MOST_CONDITIONS:
        raise Refusal(f"{sheet.name} has {MOST_CONDITIONS} conditions already.", "conditions")
    ending, facts = durations.chosen(sheet, until, turn_of)
    sheet = sheet.but(conditions=(*others, Condition(sheet.serial, name, turns, until=ending)), serial=sheet.serial + 1)
    return happened(sheet, "condition", condition=name, turns=turns, **facts)


def end_condition(sheet: S, context: object, condition: int) -> Outcome[S]:
    if not (ending := [each for each in sheet.conditions if each.id == condition]):
        raise Refusal("That condition has ended already.", "conditions")
    return durations.end_where(sheet, lambda each: each in ending)


def start_counting(sheet: S) -> S:
    """Only a turn that a condition was there for from its start counts against it."""
    if not sheet.conditions:
        return sheet
    return sheet.but(conditions=tuple(replace(each, counting=bool(each.turns)) for each in sheet.conditions))


def count_down(sheet: S) -> Outcome[S]:
    if not sheet.conditions:
        return Outcome(sheet)
    counted = (
        replace(each, turns=each.turns - 1, counting=False) if each.turns and each.counting else each
        for each in sheet.conditions
    )
    sheet = sheet.but(conditions=tuple(counted))
    return durations.end_where(sheet, lambda each: each.turns == 0)


_HINT = "A reminder, which changes no number. For bleeding and the like, add an effect from their menu."
_FIELDS = (
    Field("name", "Condition", Kind.TEXT, required=True, suggestions=tuple(USUAL.split()), help=_HINT),
    durations.TURNS,
    durations.UNTIL,
    durations.TURN_OF,
)
_WHICH = OWED.but(name="condition", required=True)
ADD_CONDITION = Action(
    "condition",
    "Add a condition",
    add_condition,
    _FIELDS,
    gm_only=True,
    several=True,
    check=durations.require_one_duration,
)
END_CONDITION = Action("end_condition", "End a condition", end_condition, (_WHICH,), gm_only=True)
