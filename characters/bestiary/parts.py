"""A creature's values, cut into the parts that an edit or a new reading can change one at a time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.fields import Field, Values
from engine.ruleset import Ruleset
from engine.text.words import folded

# No stat block decides these for the GM.
_NOT_READ = ("name", "role", "ally")
_LISTS_BY_NAME = ("attacks", "counters")


class CreaturePart(NamedTuple):
    """A field, or one of its attacks or counters."""

    field: str
    item: str = ""

    @property
    def key(self) -> str:
        """As in "max_hp" or "attacks:bite". Creatures and archives store these."""
        return f"{self.field}:{self.item}" if self.item else self.field


def parts_of(values: Values) -> dict[CreaturePart, Any]:
    return dict(_parts(values))


def _parts(values: Values) -> Iterator[tuple[CreaturePart, Any]]:
    for name, value in values.items():
        if name in _LISTS_BY_NAME:
            yield from ((CreaturePart(name, folded(item["name"])), item) for item in value)
        elif name not in _NOT_READ:
            yield CreaturePart(name), value


def differing(one: dict[CreaturePart, Any], other: dict[CreaturePart, Any]) -> list[CreaturePart]:
    return [part for part in one | other if one.get(part) != other.get(part)]


def with_parts(values: Values, parts: dict[CreaturePart, Any]) -> dict[str, Any]:
    """The reverse of `parts_of`. An attack or a counter that is None is left out."""
    joined: dict[str, Any] = {name: [] if name in _LISTS_BY_NAME else value for name, value in values.items()}
    for part, value in parts.items():
        if not part.item:
            joined[part.field] = value
        elif value:
            joined[part.field].append(value)
    return joined


def without_blanks(values: Values) -> dict[str, Any]:
    """Returns values that give the same sheet in a fraction of the room: most of an attack's keys are blank."""
    attacks = [
        {name: value for name, value in attack.items() if value or type(value) is int}
        for attack in values.get("attacks", ())
    ]
    return {**values, "attacks": attacks} if attacks else dict(values)


def field_of(part: CreaturePart, ruleset: Ruleset[Any]) -> Field:
    field = ruleset.character_fields_by_name[part.field]
    return field.item if part.item and field.item else field
