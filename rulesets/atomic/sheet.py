"""An Atomic character, and the values that follow from their Traits."""

from dataclasses import dataclass
from typing import Any

from engine.fields import Values
from engine.limits import LARGEST_NUMBER
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet, Status

TRAITS = ("body", "mind", "spirit")
WORKED_OUT = ("max_hp", "dying_rate", "revived_hp", "death_limit")
HIGHEST_SCORE = 999
# What the formula gives for the highest Traits and level. Whatever it can work out may also be typed, or copied.
HIGHEST_DYING_RATE = len(TRAITS) * HIGHEST_SCORE * HIGHEST_SCORE // 10


@dataclass(frozen=True, kw_only=True)
class AtomicSheet(Sheet):
    ROLL_NAMES = {"revive_check": "Revive Check"}

    level: int
    body: int
    mind: int
    spirit: int
    body_lost: int = 0
    mind_lost: int = 0
    spirit_lost: int = 0
    dying_rate: int
    revived_hp: int
    death_limit: int
    revive_bonus: int = 0
    # Raise Dead has left a Trait at 0.
    spent: bool = False
    # The campaign's day of each death.
    deaths: tuple[int, ...] = ()

    @property
    def emptied(self) -> bool:
        return any(self.lost(trait) and not self.now(trait) for trait in TRAITS)

    @property
    def status_by_hp(self) -> Status:
        if self.hp < self.death_limit:
            return Status.DEAD
        if self.hp < 0:
            return Status.DYING
        return Status.STANDING if self.hp and not self.spent else Status.UNCONSCIOUS


def worked_out(values: Values) -> dict[str, Any]:
    """The four values that come from the formulas wherever they are not typed."""
    base = _base_hp(values)
    if not (max_hp := values["max_hp"] or base):
        raise Refusal("These Traits give no HP: type the maximum.", "values", field="max_hp")
    if max_hp > LARGEST_NUMBER:
        raise Refusal(f"These Traits give more than {LARGEST_NUMBER:,} HP: type the maximum.", "values", field="max_hp")
    return {
        "max_hp": max_hp,
        "dying_rate": max(base // 10, 1) if values["dying_rate"] is None else values["dying_rate"],
        "revived_hp": min(values["revived_hp"] or max(max_hp // 4, 1), max_hp),
        # Sheets write the limit with its minus sign or without.
        "death_limit": -(max_hp // 2 if values["death_limit"] is None else abs(values["death_limit"])),
    }


def after_a_level(sheet: AtomicSheet, raised: Values) -> Values:
    """Has each value worked out anew that is what its formula gives now. The others were typed, and stay."""
    usual = worked_out(vars(sheet) | dict.fromkeys(WORKED_OUT[1:]))
    usual["max_hp"] = _base_hp(vars(sheet))
    return {name: None for name in WORKED_OUT if getattr(sheet, name) == usual[name]}


def _base_hp(values: Values) -> int:
    return int(sum(values[trait] for trait in TRAITS) * values["level"])


def create(values: Values) -> AtomicSheet:
    values = {**values, **worked_out(values), "role": Role(values["role"])}
    return AtomicSheet(**values, hp=values["max_hp"])
