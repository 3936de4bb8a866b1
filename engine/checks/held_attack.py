"""An attack that waits for saves, as it stands on its user's sheet and on the sheets of those who are asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.checks.asked_check import AskedCheck
from engine.dice.dice import Total
from engine.dice.throws import Throw


@dataclass(frozen=True)
class RollToHit:
    """One that was made ahead of the attack, and stands. Its fields are those of a `Blow`."""

    landing: str
    facts: dict[str, Any] = field(default_factory=dict)
    unforeseen: bool = False


@dataclass(frozen=True, kw_only=True)
class HeldAttack:
    """All that the table said of it, as in a `Swing`. Nothing is paid for until it lands."""

    id: int
    name: str
    targets: tuple[int, ...]
    against: tuple[tuple[int, int | Total], ...] = ()
    rolls: tuple[int | Total, ...] = ()
    typed_total: str = ""
    adding: tuple[str, ...] = ()
    level: int | None = None
    resist: bool | None = None
    spare: bool = False
    # Where the save is a rider's.
    to_hit: RollToHit | None = None

    def renumbered(self, keys: Mapping[int, int]) -> "HeldAttack":
        against = tuple((keys[key], typed) for key, typed in self.against)
        return replace(self, targets=tuple(keys[key] for key in self.targets), against=against)


def made_or_held(made: Sequence[str], held: HeldAttack | None) -> tuple[str, ...]:
    """What waits for saves is not made until it lands, but has its place in the turn, and so have its added riders."""
    return (*made, held.name, *held.adding) if held else tuple(made)


@dataclass(frozen=True, kw_only=True)
class AskedSave:
    # The key of whoever holds the attack. Players are never told.
    holder: int
    check: AskedCheck
    # Once it is answered.
    thrown: Throw | None = None
    note: str = ""
