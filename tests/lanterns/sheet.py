from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from engine.fields import Values
from engine.sheet.sheet import Role, Sheet


@dataclass(frozen=True)
class Keepsake:
    name: str
    worth: int


@dataclass(frozen=True, kw_only=True)
class LanternSheet(Sheet):
    ROLL_NAMES = {"waking": "waking roll"}

    wards: tuple[str, ...] = ()
    keepsakes: tuple[Keepsake, ...] = ()
    # The key of the character whose lantern takes 1 off each hit.
    sheltered_by: int | None = None

    def renumbered(self, keys: Mapping[int, int]) -> Self:
        sheet = super().renumbered(keys)
        return sheet if self.sheltered_by is None else sheet.but(sheltered_by=keys[self.sheltered_by])


def create(values: Values) -> LanternSheet:
    return LanternSheet(**{**values, "role": Role(values["role"])}, hp=values["max_hp"])
