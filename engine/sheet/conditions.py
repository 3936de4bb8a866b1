"""Conditions such as "Stunned", which the rules count down. One may change some numbers too."""

from collections.abc import Callable

from engine.action import Action
from engine.common_fields import OWED
from engine.fields import Field, Kind
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet import durations
from engine.sheet.change_fields import changes_as_text, changes_field
from engine.sheet.changes import Changes
from engine.sheet.lasting import Condition
from engine.sheet.sheet import S, Sheet

MOST_CONDITIONS = 20
USUAL = "Blinded Charmed Confused Deafened Frightened Grappled Invisible Paralyzed Poisoned Prone Slowed Stunned"


def add_condition(
    sheet: S,
    context: object,
    name: str,
    turns: int | None,
    until: str = "",
    turn_of: Sheet | None = None,
    changes: Changes | None = None,
    given_by: str = "",
    record: Callable[..., Condition] = Condition,
) -> Outcome[S]:
    """Giving one that they have from the same cause starts it afresh. `record` makes a game's own kind."""
    ending, facts = durations.chosen(sheet, until, turn_of)
    new = record(sheet.serial, name, turns, until=ending, changes=changes, given_by=given_by)
    others = tuple(each for each in sheet.conditions if each.cause != new.cause)
    if len(others) >= MOST_CONDITIONS:
        raise Refusal(f"{sheet.name} has {MOST_CONDITIONS} conditions already.", "conditions")
    if changes:
        facts["changes"] = changes_as_text(changes)
    sheet = sheet.but(conditions=(*others, new), serial=sheet.serial + 1)
    return happened(sheet, "condition", condition=name, turns=turns, **facts)


def end_condition(sheet: S, context: object, condition: int) -> Outcome[S]:
    if not (ending := [each for each in sheet.conditions if each.id == condition]):
        raise Refusal("That condition has ended already.", "conditions")
    return durations.end_where(sheet, lambda each: each in ending)


def start_counting(sheet: S) -> S:
    """Only a turn that a condition was there for from its start counts against it."""
    if all(each.counting == bool(each.turns) for each in sheet.conditions):
        return sheet
    return sheet.but(conditions=tuple(each.but(counting=bool(each.turns)) for each in sheet.conditions))


def count_down(sheet: S) -> Outcome[S]:
    if not any(each.counting for each in sheet.conditions):
        return Outcome(sheet)
    counted = (
        each.but(turns=each.turns - 1, counting=False) if each.turns and each.counting else each
        for each in sheet.conditions
    )
    sheet = sheet.but(conditions=tuple(counted))
    return durations.end_where(sheet, lambda each: each.turns == 0)


CHANGES = changes_field()
_HINT = "Only a reminder, unless you say what it changes. For bleeding and the like, add an effect from their menu."
_FIELDS = (
    Field("name", "Condition", Kind.TEXT, required=True, suggestions=tuple(USUAL.split()), help=_HINT),
    durations.TURNS,
    durations.UNTIL,
    durations.TURN_OF,
    CHANGES,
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
