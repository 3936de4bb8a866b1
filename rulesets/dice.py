"""Dice: typed by the table, or rolled by the app."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from rulesets.play import Dice, Refusal
from rulesets.sums import MOST_DICE, MOST_SIDES
from rulesets.sums import DiceExpression as Handful

__all__ = ["MOST_DICE", "MOST_SIDES", "Handful"]


def fair(sides: int) -> int:
    return random.randint(1, sides)


def plain_die(sides: int, typed: int | None, dice: Dice, field: str = "roll") -> int:
    if typed is None:
        return dice(sides)
    if not 1 <= typed <= sides:
        raise Refusal(f"A d{sides} cannot show {typed}.", "dice", field=field)
    return typed


@dataclass
class Cup:
    """Dice that give the typed results first, and remember what they gave."""

    dice: Dice
    typed: list[int]
    rolled: list[int]

    @classmethod
    def holding(cls, typed: Iterable[int], dice: Dice) -> "Cup":
        return cls(dice, list(typed), [])

    def __call__(self, sides: int) -> int:
        self.rolled.append(plain_die(sides, self.typed.pop(0) if self.typed else None, self.dice, "rolls"))
        return self.rolled[-1]
