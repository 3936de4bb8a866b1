"""A Cairn character."""

from dataclasses import dataclass, replace
from typing import Self

from engine.attacks.attack import Attack
from engine.fields import Values
from engine.sheet.sheet import Role, Sheet, Status

ATTRIBUTES = ("str", "dex", "wil")
HIGHEST_ATTRIBUTE = 999
CRITICAL_SAVE = "critical_save"


@dataclass(frozen=True, kw_only=True)
class _Attributes:
    """A class of their own, in which `str` can be Strength."""

    str: int
    dex: int
    wil: int


@dataclass(frozen=True, kw_only=True)
class CairnSheet(_Attributes, Sheet):
    ROLL_NAMES = {CRITICAL_SAVE: "critical save"}

    armor: int = 0
    # Many who fight as one.
    detachment: bool = False
    str_lost: int = 0
    dex_lost: int = 0
    wil_lost: int = 0
    # Nights toward getting the attributes back.
    nights: int = 0
    # Unconscious until healed or rested, as against paralyzed or delirious.
    knocked_out: bool = False
    # Each scar's row of the table, oldest first, and those that they have yet to get over.
    scar_rows: tuple[int, ...] = ()
    to_outgrow: tuple[int, ...] = ()
    # The rows of those that still deprive them.
    depriving_scars: tuple[int, ...] = ()
    deprived_by_gm: bool = False
    doomed: bool = False
    # How many scars have doomed them while they were doomed already.
    doomed_again: int = 0

    @property
    def all_attacks(self) -> tuple[Attack, ...]:
        """A detachment's attacks are areas."""
        if not self.detachment:
            return self.attacks
        return tuple(each if each.is_rider or each.on == "self" else replace(each, area=True) for each in self.attacks)

    @property
    def str_now(self) -> int:
        return self.now("str")

    @property
    def dex_now(self) -> int:
        return self.now("dex")

    @property
    def wil_now(self) -> int:
        return self.now("wil")

    @property
    def deprived(self) -> bool:
        return self.deprived_by_gm or bool(self.depriving_scars)

    @property
    def disabled(self) -> str:
        """What attribute damage has left them, if it has taken the last of their DEX or WIL."""
        words = {"dex": "paralyzed", "wil": "delirious"}
        return " and ".join(word for name, word in words.items() if self.lost(name) and not self.now(name))

    @property
    def is_drained(self) -> bool:
        return any(map(self.lost, ATTRIBUTES))

    def on_their_feet(self) -> Self:
        """Returns them no longer dying, stable or knocked out."""
        status = Status.STANDING if self.hp else Status.VULNERABLE
        return self.but(status=Status.UNCONSCIOUS if self.disabled else status, knocked_out=False)

    def settled(self) -> Self:
        """Returns them with the status and the count of nights that follow from their HP and attributes."""
        sheet = self if self.is_drained else self.but(nights=0)
        if self.knocked_out or self.status in (Status.DYING, Status.STABLE, Status.DEAD):
            return sheet
        return sheet.on_their_feet()

    def killed(self) -> Self:
        return super().killed().but(knocked_out=False)


def create(values: Values) -> CairnSheet:
    return CairnSheet(**{**values, "role": Role(values["role"])}, hp=values["max_hp"])
