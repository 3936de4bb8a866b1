"""What every game's corrections share."""

from collections.abc import Iterable
from typing import Any

from engine.fields import Values
from engine.refusal import Refusal
from engine.sheet import Role, S, Status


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
