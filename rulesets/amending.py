"""What every game's corrections share."""

from collections.abc import Iterable
from typing import Any

from rulesets.interface import Values
from rulesets.play import Refusal, S
from rulesets.sheet import Role, Status


def with_changes(sheet: S, changes: Values, caps: Iterable[tuple[str, str]]) -> S:
    """Set the values. Of each (value, maximum), a typed value must fit, and any other follows its maximum down."""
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
