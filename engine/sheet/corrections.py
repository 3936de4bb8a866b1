"""What every game's corrections share."""

from collections.abc import Iterable
from typing import Any

from engine.fields import Values
from engine.refusal import Refusal
from engine.sheet.sheet import Role, S, Status


def with_changes(sheet: S, changes: Values, caps: Iterable[tuple[str, str]]) -> S:
    """Returns the sheet with these values set. `caps` pairs each value that has a maximum with that maximum.

    A value that was typed must fit its maximum, and any other follows it down.
    """
    values: dict[str, Any] = dict(changes)
    values["role"] = Role(values.get("role", sheet.role))
    values["status"] = Status(values.get("status", sheet.status))
    sheet = sheet.but(**values)
    for name, cap in caps:
        if getattr(sheet, name) > (most := getattr(sheet, cap)):
            if name in changes:
                raise Refusal(f"That is more than {sheet.name}'s maximum of {most}.", "corrections", field=name)
            sheet = sheet.but(**{name: most})
    return sheet


def agreeing_with_hp(before: S, sheet: S, changes: Values, *, at_zero: Status) -> S:
    """For a game in which 0 HP means being down. Of HP and status, the one that was not typed gives way.

    `at_zero` is what a hero or villain then becomes.
    """
    if sheet.dead:
        if changes.get("hp") and "status" not in changes:
            raise Refusal(f"{sheet.name} is dead: change their status too.", "corrections", field="hp")
        return sheet.killed().but(hp=0)
    is_down = sheet.status in (Status.DYING, Status.STABLE)
    if sheet.is_npc and is_down:
        if "status" in changes:
            raise Refusal(f"An NPC or minion is never {sheet.status}.", "corrections", field="status")
        return sheet.but(status=Status.STANDING if sheet.hp else Status.UNCONSCIOUS)
    agrees = not is_down if sheet.hp else not sheet.conscious
    if "status" not in changes:
        if sheet.hp and (is_down or not before.hp):
            return sheet.but(status=Status.STANDING)
        return sheet if agrees else sheet.but(status=Status.UNCONSCIOUS if sheet.is_npc else at_zero)
    if agrees:
        return sheet
    if "hp" in changes:
        raise Refusal(f"Nobody is {sheet.status} at {sheet.hp} HP.", "corrections", field="status")
    return sheet.but(hp=0 if is_down else 1)
