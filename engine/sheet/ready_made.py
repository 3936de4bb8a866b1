"""Heroes whom a game can make whole from a choice or two."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from engine.fields import Field, Values
from engine.sheet.sheet import Sheet
from engine.text.words import folded


@dataclass(frozen=True, kw_only=True)
class ReadyMade:
    # The choice of hero. Forms ask for it even if it is not one of the `character_fields`.
    choice: Field
    # Whatever else the hero depends on, such as a level. These are among the `character_fields`.
    details: tuple[Field, ...] = ()
    # The names of the fields that `fill` may fill in. Forms leave their boxes empty, so that no default seems typed.
    fills: tuple[str, ...]
    # Given what was typed, with None for what was not, returns values for the `character_fields`.
    fill: Callable[[Values], Values]
    # A typical party: the choice for each, by their names.
    party: Mapping[str, str]
    # Given a stored sheet, the choice and the details, returns it filled in. Without this, none can be.
    fill_stored: Callable[[Any, Values], Sheet] | None = None

    @property
    def can_fill_stored(self) -> bool:
        return self.fill_stored is not None

    def party_values(self, names: Iterable[str], details: Values, taken: Iterable[str]) -> list[Values]:
        """Returns what makes these of the party. One whose name is taken gets a number."""
        in_use = set(map(folded, taken))

        def free(name: str) -> str:
            tries = (f"{name} {number}" if number > 1 else name for number in count(1))
            return next(each for each in tries if folded(each) not in in_use)

        return [{"name": free(name), self.choice.name: self.party[name], **details} for name in names]
