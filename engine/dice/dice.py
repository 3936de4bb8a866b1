"""Dice: typed by the table, or rolled by the app."""

import random
from collections.abc import Callable, Iterable

from engine.refusal import Refusal

# Given a number of sides, rolls that die.
Dice = Callable[[int], int]


def fair(sides: int) -> int:
    return random.randint(1, sides)


def worst(sides: int) -> int:
    return 1


def best(sides: int) -> int:
    return sides


def plain_die(sides: int, typed: int | None, dice: Dice, field: str = "roll") -> int:
    """Returns the typed result if the die can show it, or else a roll. `field` is the input to blame."""
    if typed is None:
        return dice(sides)
    if not 1 <= typed <= sides:
        raise Refusal(f"A d{sides} cannot show {typed}.", "dice", field=field)
    return typed


def with_edge(dice: Dice, edge: int) -> Dice:
    """Returns dice that keep the higher of two rolls if `edge` is 1, and the lower if it is -1."""
    if not edge:
        return dice
    keep = max if edge > 0 else min
    return lambda sides: keep(dice(sides), dice(sides))


class TypedDice:
    """Dice that give the typed results first, and remember all that they gave."""

    def __init__(self, typed: Iterable[int], dice: Dice) -> None:
        self._unused = list(typed)
        self._dice = dice
        self.results: list[int] = []
        self.typed_count = 0

    @property
    def never_vary(self) -> bool:
        """Whether a die of one size will show the same from now on, as it does in a preview."""
        return not self._unused and self._dice in (worst, best)

    def __call__(self, sides: int) -> int:
        typed = None
        if self._unused:
            typed = self._unused.pop(0)
            self.typed_count += 1
        self.results.append(plain_die(sides, typed, self._dice, "rolls"))
        return self.results[-1]
