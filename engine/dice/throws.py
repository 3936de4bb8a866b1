"""A die with something added to it, for which the table can type either the die or the total."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.dice.dice import Dice, Total, Typed, plain_die
from engine.refusal import Refusal

# Each label and value that is added to a die.
Terms = Sequence[tuple[str, int]]


class CouldBeATotal(Refusal):
    """The die cannot show what was typed, so pages offer to take it as the total."""

    def __init__(self, message: str, number: int, field: str) -> None:
        super().__init__(message, "dice", field=field)
        self.total = Total(number)


@dataclass(frozen=True, slots=True)
class Throw:
    # None if a total was typed from which the die cannot be told. It is then neither the best face nor the worst.
    die: int | None
    terms: Terms
    typed: Typed

    @property
    def total(self) -> int:
        if isinstance(self.typed, Total):
            return self.typed.value
        return (self.die or 0) + added(self.terms)

    @property
    def facts(self) -> dict[str, Any]:
        """Returns what an event needs to show the working."""
        terms = [[label, value] for label, value in self.terms if value]
        facts = {"die": self.die, "terms": terms, "typed": self.typed is not None}
        return facts | {"as_total": self.total} if isinstance(self.typed, Total) else facts


def added(terms: Terms) -> int:
    total = 0
    for _, value in terms:
        total += value
    return total


def throw(
    sides: int, typed: Typed, dice: Dice, terms: Terms, field: str = "roll", *, with_other_dice: bool = False
) -> Throw:
    """`with_other_dice` says that a typed total also holds dice which are not among the terms."""
    if isinstance(typed, Total):
        die = typed.value - added(terms)
        return Throw(die if 1 <= die <= sides and not with_other_dice else None, terms, typed)
    if typed is not None and not 1 <= typed <= sides:
        raise CouldBeATotal(f"A d{sides} cannot show {typed}.", typed, field)
    return Throw(plain_die(sides, typed, dice), terms, typed)
