"""Conditions and ongoing effects, as they stand on a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from engine.copying import Copyable
from engine.sheet.changes import Changes
from engine.text.words import counted, folded


class Moment(StrEnum):
    START = "start"
    END = "end"
    HEALED = "healed"


@dataclass(frozen=True)
class Until:
    """What ends a condition or an effect, other than a count of turns."""

    moment: Moment
    # The character with whose next turn it ends.
    key: int | None = None
    # That turn has started.
    begun: bool = False


class Endings(Copyable):
    """What ends a condition or an effect. Only some games let a save or damage do so."""

    turns: int | None
    until: Until | None

    @property
    def is_brief(self) -> bool:
        """Whether a rest or a wait ends it."""
        return bool(self.turns or (self.until and self.until.key))

    @property
    def save_that_ends_it(self) -> str:
        """Such as “WIS 15”."""
        return ""

    @property
    def damage_ends_it(self) -> bool:
        return False


@dataclass(frozen=True)
class Effect(Endings):
    id: int
    name: str
    # If it has a `formula`, this is what that last came to.
    amount: int
    heals: bool
    turns: int | None
    until: Until | None = None
    # For an amount that is worked out anew each turn: the sum, what it grows by, and how often it has grown.
    formula: str = ""
    grows: str = ""
    grown: int = 0
    # The name of the attack that gave it, if one did.
    given_by: str = ""
    # Its name is that of an attack which the players may not know.
    secret: bool = False

    @property
    def in_an_event(self) -> dict[str, Any]:
        return {"effect": self.name, "effect_secret": True} if self.secret else {"effect": self.name}

    @property
    def cause(self) -> tuple[object, ...]:
        """A new one with the same cause takes its place."""
        return (folded(self.given_by),) if self.given_by else (self.id,)

    @property
    def is_predictable(self) -> bool:
        """Whether the bearer's sheet alone says what it will do in each turn to come."""
        return not self.formula and not (self.until and self.until.key)


@dataclass(frozen=True)
class Condition(Endings):
    id: int
    name: str
    turns: int | None
    # The turn under way counts against it.
    counting: bool = False
    until: Until | None = None
    changes: Changes | None = None
    # The name of the attack that gave it, if one did.
    given_by: str = ""

    @property
    def cause(self) -> tuple[object, ...]:
        """A new one with the same cause takes its place."""
        return self.name.casefold(), folded(self.given_by)

    @property
    def label(self) -> str:
        return f"{self.name} · {counted(self.turns, 'turn')}" if self.turns else self.name


def with_new_keys(lasting: Condition | Effect, keys: Mapping[int, int]) -> Condition | Effect:
    if not lasting.until or lasting.until.key is None:
        return lasting
    return replace(lasting, until=replace(lasting.until, key=keys[lasting.until.key]))
