"""Dice: typed by the table, or rolled by the app."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass

from rulesets.fields import MOST
from rulesets.play import Dice, Refusal

MOST_DICE = MOST_SIDES = 100
_DICE = "[0-9]{0,9}d[0-9]{1,9}"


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


@dataclass(frozen=True)
class Handful:
    """An amount given as dice, such as 2d6+1: the sides of each die, and a number to add."""

    text: str
    dice: tuple[int, ...]
    plus: int

    def roll(self, dice: Dice) -> tuple[int, str]:
        """The total, never below 0, and its working."""
        rolls = [dice(sides) for sides in self.dice]
        total = sum(rolls) + self.plus
        plus = f" {'−' if self.plus < 0 else '+'} {abs(self.plus)}" * bool(self.plus)
        result = total if total >= 0 else f"−{-total}, which counts as 0"
        return max(total, 0), f"{self.text}, rolled by the app: {' + '.join(map(str, rolls))}{plus} = {result}"


def read_handful(text: str) -> Handful | None:
    """None for text that is not dice."""
    text = "".join(text.lower().replace("−", "-").split())
    if "d" not in text or not re.fullmatch(rf"{_DICE}(\+{_DICE}|[+-][0-9]{{1,9}})*", text):
        return None
    groups = [(int(count or 1), int(sides)) for count, sides in re.findall(r"([0-9]*)d([0-9]+)", text)]
    if not 0 < sum(count for count, _ in groups) <= MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE} dice.")
    if not all(2 <= sides <= MOST_SIDES for _, sides in groups):
        raise Refusal(f"A die has from 2 to {MOST_SIDES} sides.")
    plus = sum(map(int, re.findall(r"[+-][0-9]+(?![0-9]*d)", text)))
    handful = Handful(text, tuple(sides for count, sides in groups for _ in range(count)), plus)
    if sum(handful.dice) + plus > MOST:
        raise Refusal(f"That could come to more than {MOST:,}.")
    return handful
