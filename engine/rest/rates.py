"""Rates of recovery: an amount for so many nights."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from engine.dice.dice import Dice
from engine.dice.sums import DiceExpression, NotASum, read_sum
from engine.limits import LARGEST_NUMBER, MOST_DICE, MOST_SIDES
from engine.refusal import Refusal

_PERIODS = {1: "a night", 7: "a week", 30: "a month"}


@dataclass(frozen=True)
class Rate:
    """With neither an amount nor `everything`, it is never."""

    nights: int = 1
    amount: DiceExpression | None = None
    everything: bool = False

    @property
    def never(self) -> bool:
        return not (self.amount or self.everything)

    @property
    def has_dice(self) -> bool:
        return self.amount is not None and self.amount.has_dice

    def roll(self, dice: Dice, missing: int) -> int:
        """Returns what comes back once it has had its nights."""
        return int(self.amount.total(dice)) if self.amount else missing

    @property
    def in_words(self) -> str:
        if self.never:
            return "never"
        amount = re.sub(r"(?<![0-9])d", "1d", self.amount.text) if self.amount else "all"
        return f"{amount} {_PERIODS.get(self.nights, f'every {self.nights} nights')}"


@dataclass(frozen=True, kw_only=True)
class RateKind:
    """Something that comes back with rest. A genre has two cells for it: an amount, and the nights that it takes."""

    # The amount's cell, and the key in `Context.rates`.
    name: str
    nights_name: str
    # What it is called in a sentence, such as "HP", and the heading over its amounts, such as "HP regained".
    word: str
    heading: str


@dataclass(frozen=True)
class StandardGenre:
    """One of the genres with which a campaign starts."""

    name: str
    cells: Mapping[str, Any]
    is_default: bool = False


def rates_in_words(kinds: Iterable[RateKind], rates: Mapping[str, Rate]) -> str:
    """Returns a phrase such as “HP 1 a night” for each kind."""
    return ", ".join(f"{kind.word} {rates[kind.name].in_words}" for kind in kinds)


@lru_cache
def read_rate(text: str, nights: int = 1) -> Rate:
    word = text.strip().lower()
    if word in ("all", "never"):
        return Rate(nights, everything=word == "all")
    try:
        amount = read_sum(text)
    except NotASum:
        raise Refusal("Give a whole number, dice such as 1d6 or 2d4+1, “all” or “never”.") from None
    lowest, highest = amount.bounds
    if lowest < 1:
        raise Refusal("It must come to at least 1. For no recovery, write “never”.")
    # Dice may add as much again.
    if highest > LARGEST_NUMBER + (MOST_DICE * MOST_SIDES if amount.has_dice else 0):
        raise Refusal(f"The number can be at most {LARGEST_NUMBER:,}.")
    return Rate(nights, amount)
