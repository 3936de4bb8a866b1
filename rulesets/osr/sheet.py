"""An OSR+ character, and the bookkeeping that keeps their sheet consistent."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.fields import Values
from engine.sheet.sheet import Role, Sheet, Status

ATTRIBUTES = ("mighty", "deft", "smart")
HERO_FATE = 3


@dataclass(frozen=True)
class IllusionTally:
    """What one illusion has taken."""

    name: str
    ap: int = 0
    hp: int = 0
    wounds: int = 0
    # It has the name of an attack, which is not for the players.
    of_an_attack: bool = False


@dataclass(frozen=True, kw_only=True)
class Door:
    """One fall to death's door."""

    countdown: int = 2
    beyond_saving: bool = False
    failed_helpers: tuple[int, ...] = ()
    # The illusion that felled them, until anything else wounds them.
    felled_by: str = ""
    # The illusions whose tallies held a wound when they fell.
    wounded_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class KeptDefense:
    """A total that stands against every attack of one turn."""

    turn: str
    total: int


@dataclass(frozen=True, kw_only=True)
class OsrSheet(Sheet):
    ROLL_NAMES = {"wound_check": "wound check"}

    mighty: int
    deft: int
    smart: int
    mighty_lost: int = 0
    deft_lost: int = 0
    smart_lost: int = 0
    ap: int = 0
    max_ap: int = 0
    armor_soak: int = 0
    armor_mighty: int = 0
    soak: int = 0
    fate: int = 0
    max_fate: int = 0
    wounds: int = 0
    subdual_wounds: int = 0
    subdual_hp: int = 0
    illusions: tuple[IllusionTally, ...] = ()
    # Hits that soak would cancel deal 0 and 1 in turn; this says that the next deals 1.
    graze_due: bool = False
    door: Door | None = None
    kept_defense: KeptDefense | None = None
    wound_nights: int = 0
    hp_nights: int = 0

    @property
    def countdown(self) -> int | None:
        return self.door.countdown if self.door else None

    @property
    def beyond_saving(self) -> bool:
        return bool(self.door and self.door.beyond_saving)

    @property
    def drained(self) -> bool:
        """Attribute damage has left all three at 0."""
        return not any(map(self.now, ATTRIBUTES)) and any(map(self.lost, ATTRIBUTES))

    @property
    def armor_too_heavy(self) -> bool:
        return self.now("mighty") < self.armor_mighty

    def killed(self) -> Self:
        return super().killed().but(door=None)

    def renumbered(self, keys: Mapping[int, int]) -> Self:
        sheet = super().renumbered(keys)
        if not self.door:
            return sheet
        return sheet.but(door=replace(self.door, failed_helpers=tuple(keys[key] for key in self.door.failed_helpers)))

    def tally(self, illusion: str) -> IllusionTally | None:
        return next((tally for tally in self.illusions if tally.name.casefold() == illusion.casefold()), None)


def create(values: Values) -> OsrSheet:
    role = Role(values["role"])
    max_hp = values["max_hp"] or values["mighty"] + 1
    fate = values["fate"]
    if fate is None:
        fate = HERO_FATE if role is Role.HERO else 0
    worked_out = {"role": role, "max_hp": max_hp, "hp": max_hp, "ap": values["max_ap"], "fate": fate, "max_fate": fate}
    return OsrSheet(**{**values, **worked_out})


def recovered(sheet: OsrSheet, *, hp: int = 0, wounds: int = 0, ap: int = 0) -> OsrSheet:
    """Give back up to so much. Any HP gained wake everyone but the dying."""
    hp = min(sheet.hp + hp, sheet.max_hp)
    status = Status.STANDING if hp > sheet.hp and not sheet.dying else sheet.status
    return settled(
        sheet.but(hp=hp, status=status, wounds=max(sheet.wounds - wounds, 0), ap=min(sheet.ap + ap, sheet.max_ap))
    )


def settled(sheet: OsrSheet) -> OsrSheet:
    """Let no tally claim more than is missing, and forget the nights spent on a track that is whole."""
    missing_hp = sheet.max_hp - sheet.hp
    illusions = _shrunk(sheet.illusions, "hp", missing_hp)
    illusions = _shrunk(illusions, "ap", sheet.max_ap - sheet.ap)
    illusions = _shrunk(illusions, "wounds", sheet.wounds)
    return sheet.but(
        illusions=illusions,
        subdual_hp=min(sheet.subdual_hp, missing_hp - sum(tally.hp for tally in illusions)),
        wound_nights=sheet.wound_nights if sheet.wounds else 0,
        hp_nights=sheet.hp_nights if missing_hp else 0,
    )


def _shrunk(tallies: tuple[IllusionTally, ...], what: str, missing: int) -> tuple[IllusionTally, ...]:
    """The oldest shrink first, so the newest claim first."""
    kept = []
    for tally in reversed(tallies):
        claim: dict[str, Any] = {what: min(getattr(tally, what), missing)}
        missing -= claim[what]
        kept.append(replace(tally, **claim))
    return tuple(reversed(kept))
