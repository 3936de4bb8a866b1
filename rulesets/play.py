"""What a rule is given, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rulesets.sheet import Sheet

S = TypeVar("S", bound=Sheet)

# Given a number of sides, rolls that die.
Dice = Callable[[int], int]

# What happened, as JSON: a "kind" and its facts. Events are stored for ever, so kinds and keys are a file format.
Event = dict[str, Any]


class Refusal(Exception):
    """The rules forbid this. `rule` is an anchor on the rules page, and `field` the input to blame."""

    def __init__(self, message: str, rule: str = "", *, field: str = "") -> None:
        super().__init__(message)
        self.rule = rule
        self.field = field


@dataclass(frozen=True)
class Rate:
    """So many dice plus a number, for so many nights. No dice and no number is never."""

    nights: int = 1
    count: int = 0
    sides: int = 0
    plus: int = 0
    everything: bool = False

    @property
    def never(self) -> bool:
        return not (self.count or self.plus or self.everything)


@dataclass(frozen=True, kw_only=True)
class Table:
    """How one campaign plays."""

    ruleset: str
    settings: Mapping[str, Any]
    dice: Dice
    day: int
    wound_rate: Rate
    hp_rate: Rate
    scars: tuple[str, ...]


@dataclass(frozen=True)
class RestPlan:
    """What a player chose for a rest, and the dice that they rolled for it."""

    focus: str = ""
    rolls: tuple[int, ...] = ()


@dataclass(frozen=True)
class Outcome(Generic[S]):
    sheet: S
    events: tuple[Event, ...] = ()
    scar: str = ""

    def then(self, later: "Outcome[S]") -> "Outcome[S]":
        return Outcome(later.sheet, self.events + later.events, later.scar or self.scar)


def happened(sheet: S, kind: str, **facts: Any) -> Outcome[S]:
    return Outcome(sheet, ({"kind": kind, **facts},))


def consequences(before: Sheet, after: Sheet) -> list[Event]:
    """The news that no rule needs to announce for itself: a new status, and newly owed rolls."""
    events: list[Event] = []
    if after.status is not before.status:
        events.append({"kind": "status", "status": after.status.value, "was": before.status.value, "hp": after.hp})
    return events + [{"kind": "owes", "roll": roll.label} for roll in after.owed if roll.id >= before.serial]
