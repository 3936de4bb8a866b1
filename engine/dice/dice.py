"""Dice: typed by the table, or rolled by the app."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.refusal import Refusal

# Given a number of sides, rolls that die.
Dice = Callable[[int], int]


@dataclass(frozen=True, slots=True)
class Total:
    """What a roll came to, with all that is added to its die. It is typed as “=23”."""

    value: int

    def __str__(self) -> str:
        return f"={self.value}"


# What the table typed for a roll: its die, its total, or nothing for the app to roll.
Typed = int | Total | None


def fair(sides: int) -> int:
    return random.randint(1, sides)


def seeded(chance: random.Random) -> Dice:
    return lambda sides: chance.randrange(sides) + 1


def worst(sides: int) -> int:
    return 1


def best(sides: int) -> int:
    return sides


def as_die(typed: int | Total) -> int:
    return typed.value if isinstance(typed, Total) else typed


def plain_die(sides: int, typed: Typed, dice: Dice, field: str = "roll") -> int:
    """Returns the typed result if the die can show it, or else a roll. `field` is the input to blame.

    Nothing is added to this die, so a total is the die. `throw` is for one that has something added.
    """
    if typed is None:
        return dice(sides)
    typed = as_die(typed)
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

    def __init__(self, typed: Iterable[int | Total], dice: Dice) -> None:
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
