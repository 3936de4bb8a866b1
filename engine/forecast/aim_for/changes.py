"""The changes that a GM can be offered. Each is played on a `Fight` here, and stored by `Cast.make_changes`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Protocol
from zlib import crc32

from engine.fight import turns
from engine.fight.fight import Fight
from engine.forecast.aim_for.kinds import in_group_of, kind_of
from engine.outcome import Outcome
from engine.sheet.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Change(ABC):
    # The character whom it concerns, who stands for all of their kind.
    key: int
    # Such as “Give Oumen 9 HP, not 12”.
    words: str
    # Roughly the share of one side's strength that it adds or takes away.
    size: float

    @property
    @abstractmethod
    def code(self) -> str:
        """Tells it from the other changes to one fight, for a form."""

    @abstractmethod
    def applied_to(self, fight: Fight) -> Fight:
        """Returns the fight with this change."""


@dataclass(frozen=True, kw_only=True)
class Resize(Change):
    """The last to enter leave first. Newcomers are unhurt copies of the typical member, and join their group."""

    number: int

    @property
    def code(self) -> str:
        return f"number-{self.key}-{self.number}"

    def applied_to(self, fight: Fight) -> Fight:
        kind = kind_of(fight, self.key)
        for key in kind.keys[self.number :]:
            fight = turns.leave(fight, key).fight
        if not 0 < len(kind.keys) < self.number:
            return fight
        model = kind.typical
        copy = fight.ruleset.new_sheet(fight.ruleset.creation_values(model))
        # Below every real character's key, since an ally may yet join.
        keys = [min(0, *fight.sheets) - each for each in range(1, self.number - len(kind.keys) + 1)]
        fight = turns.join(fight, [(copy.but(key=key), fight.initiatives[model.key]) for key in keys]).fight
        return in_group_of(fight, model.key, keys)


@dataclass(frozen=True, kw_only=True)
class Rewrite(Change):
    """Changes the sheet of each of a kind."""

    @abstractmethod
    def outcome(self, fight: Fight, sheet: Sheet) -> Outcome[Any]:
        """Changes one of them, as the GM could by hand."""

    def outcomes(self, fight: Fight) -> list[Outcome[Any]]:
        return [self.outcome(fight, sheet) for sheet in kind_of(fight, self.key).members]

    def applied_to(self, fight: Fight) -> Fight:
        return fight.apply(self.outcomes(fight)).fight


@dataclass(frozen=True, kw_only=True)
class SetHp(Rewrite):
    """Whoever is hurt stays as hurt, in proportion."""

    max_hp: int

    @property
    def code(self) -> str:
        return f"hp-{self.key}-{self.max_hp}"

    def outcome(self, fight: Fight, sheet: Sheet) -> Outcome[Any]:
        values = {"max_hp": self.max_hp, "hp": ceil(sheet.hp * self.max_hp / sheet.max_hp)}
        return fight.ruleset.correct(sheet, fight.context, values)


@dataclass(frozen=True, kw_only=True)
class SetTimes(Rewrite):
    """Sets how often one attack is made in a turn."""

    attack: str
    times: int

    @property
    def code(self) -> str:
        return f"times-{self.key}-{self.times}"

    def outcome(self, fight: Fight, sheet: Sheet) -> Outcome[Any]:
        attacks = [replace(each, times=self.times) if each.name == self.attack else each for each in sheet.attacks]
        return fight.ruleset.action("attacks").apply_to(sheet, fight.context, {"attacks": attacks})


@dataclass(frozen=True, kw_only=True)
class Bring(Change):
    """Someone of the party's side joins it."""

    sheet: Sheet

    @property
    def code(self) -> str:
        return f"bring-{self.key}"

    def applied_to(self, fight: Fight) -> Fight:
        return turns.join(fight, [(self.sheet, None)]).fight


def changed(fight: Fight, changes: Iterable[Change]) -> Fight:
    for change in changes:
        fight = change.applied_to(fight)
    return fight


class Adjustment(Protocol):
    """A change to a fight, or to an adventure."""

    @property
    def words(self) -> str: ...
    @property
    def size(self) -> float: ...
    @property
    def code(self) -> str: ...


def code_of(changes: Iterable[Adjustment]) -> str:
    return " ".join(change.code for change in changes)


def fingerprint(fight: Fight) -> int:
    """Differs once anyone has come, gone or changed, so that a button can name the fight that it was meant for."""
    return crc32(repr(sorted(fight.sheets.items())).encode())
