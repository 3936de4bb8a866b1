"""Numbers as people type them: sums of numbers and dice, such as 7+3, 3+2d6 and (2d6+3)/2."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from unicodedata import normalize

from engine.dice.dice import Dice
from engine.limits import LONGEST_SUM, MOST_DICE, MOST_SIDES
from engine.refusal import Refusal
from engine.text.words import signed

_SAME_SIGNS = str.maketrans({"−": "-", "–": "-", "x": "*", "×": "*", "÷": "/"})
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)")
_WHOLE = re.compile(r"[0-9]+(?:\.0(?![0-9]))?")
_DECIMAL = re.compile(r"[0-9]*[.,][0-9]+|[0-9]+")
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "or": max,
}
_PRINTED = {"+": "+", "-": "−", "*": "×", "/": "÷", "or": "or"}


class NotASum(Refusal):
    """The text does not follow the grammar. Whoever asked for it knows better what to say."""


@dataclass(frozen=True)
class _Number:
    value: float
    dice = 0

    @property
    def bounds(self) -> tuple[float, float]:
        return self.value, self.value

    @property
    def groups(self) -> tuple["_Roll", ...]:
        return ()

    def doubled(self) -> "_Term":
        return self

    def ways(self) -> dict[float, int]:
        return {self.value: 1}

    def result(self, shown: Iterator[int]) -> float:
        return self.value

    def roll(self, dice: Dice) -> tuple[float, str]:
        return self.value, signed(self.value)


@dataclass(frozen=True)
class _Roll:
    dice: int
    sides: int

    @property
    def bounds(self) -> tuple[float, float]:
        return self.dice, self.dice * self.sides

    @property
    def groups(self) -> tuple["_Roll", ...]:
        return (self,)

    def doubled(self) -> "_Term":
        return _Roll(self.dice * 2, self.sides)

    def ways(self) -> dict[float, int]:
        # Each die makes every count the sum of a window of the counts before it.
        counts = [1]
        for _ in range(self.dice):
            sums = [0, *accumulate([*counts, *[0] * (self.sides - 1)])]
            counts = [sums[end] - sums[max(end - self.sides, 0)] for end in range(1, len(sums))]
        return {self.dice + above: count for above, count in enumerate(counts)}

    def result(self, shown: Iterator[int]) -> float:
        return sum(islice(shown, self.dice))

    def roll(self, dice: Dice) -> tuple[float, str]:
        results = [dice(self.sides) for _ in range(self.dice)]
        return sum(results), " + ".join(map(str, results))


@dataclass(frozen=True)
class _Operation:
    left: "_Term"
    sign: str
    right: "_Term"

    @property
    def dice(self) -> int:
        return self.left.dice + self.right.dice

    @property
    def bounds(self) -> tuple[float, float]:
        rights = self.right.bounds
        results = [_OPERATIONS[self.sign](left, right) for left in self.left.bounds for right in rights]
        return min(results), max(results)

    @property
    def groups(self) -> tuple[_Roll, ...]:
        return self.left.groups + self.right.groups

    def doubled(self) -> "_Term":
        return _Operation(self.left.doubled(), self.sign, self.right.doubled())

    def ways(self) -> dict[float, int]:
        ways: Counter[float] = Counter()
        rights = self.right.ways()
        for left, left_ways in self.left.ways().items():
            for right, right_ways in rights.items():
                ways[_OPERATIONS[self.sign](left, right)] += left_ways * right_ways
        return ways

    def result(self, shown: Iterator[int]) -> float:
        return _OPERATIONS[self.sign](self.left.result(shown), self.right.result(shown))

    def roll(self, dice: Dice) -> tuple[float, str]:
        left, left_working = self.left.roll(dice)
        right, right_working = self.right.roll(dice)
        if self.sign in "*/" and " " in left_working:
            left_working = f"({left_working})"
        if self.sign != "+" and " " in right_working:
            right_working = f"({right_working})"
        return _OPERATIONS[self.sign](left, right), f"{left_working} {_PRINTED[self.sign]} {right_working}"


_Term = _Number | _Roll | _Operation


@dataclass(frozen=True)
class DiceExpression:
    """A sum, which may have dice in it."""

    text: str
    term: _Term

    @property
    def has_dice(self) -> bool:
        return self.term.dice > 0

    @property
    def is_plain_number(self) -> bool:
        return isinstance(self.term, _Number)

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest that it can come to."""
        lowest, highest = self.term.bounds
        return _rounded(lowest), _rounded(highest)

    @property
    def average(self) -> int:
        return int(sum(self.bounds) // 2)

    @cached_property
    def dice(self) -> tuple[tuple[int, int], ...]:
        """Each group's count and sides, in the order written."""
        return tuple((group.dice, group.sides) for group in self.term.groups)

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """Those of each die, in the order written."""
        return tuple(sides for count, sides in self.dice for _ in range(count))

    @cached_property
    def doubled(self) -> "DiceExpression":
        """With twice as many dice."""
        return DiceExpression(self.text, self.term.doubled())

    def plus(self, other: "DiceExpression") -> "DiceExpression":
        return DiceExpression(f"{self.text}+{other.text}", _Operation(self.term, "+", other.term))

    def or_higher(self, other: "DiceExpression") -> "DiceExpression":
        """Returns the one that rolls both, and keeps the higher."""
        return DiceExpression(f"{self.text} or {other.text}", _Operation(self.term, "or", other.term))

    def ways(self) -> dict[int, int]:
        """Returns in how many ways the dice give each total. The work grows with the square of the range."""
        return {int(total): count for total, count in self.term.ways().items()}

    def chances(self) -> dict[int, float]:
        ways = self.ways()
        all_ways = sum(ways.values())
        return {total: count / all_ways for total, count in ways.items()}

    def total(self, dice: Dice) -> float:
        return self.total_of(map(dice, self.sides))

    def total_of(self, shown: Iterable[int]) -> float:
        """Takes what each die showed, in the order written."""
        return _rounded(self.term.result(iter(shown)))

    def roll(self, dice: Dice, least: int = 0) -> tuple[int, str]:
        """Returns the total, raised to `least` if it is lower, and its working."""
        total, working = self.term.roll(dice)
        working = f"{working} = {signed(total)}"
        if total < least:
            working += f", which counts as {least}"
        if self.has_dice:
            working = f"{self.text}, rolled by the app: {working}"
        return max(int(total), least), working


def _rounded(number: float) -> float:
    """A whole number as an int, and any other without the dust that adding floats leaves."""
    if isinstance(number, int):
        return number
    number = round(number, 4)
    return int(number) if number == int(number) else number


@lru_cache(maxsize=1024)
def read_sum(text: str, *, decimals: bool = False) -> DiceExpression:
    # "3 5" is more likely a slip than 35.
    if len(text) > LONGEST_SUM or re.search(r"[0-9]\s+[0-9]", text):
        raise NotASum("That is not a sum.")
    text = _tidied(text).removeprefix("=")
    term = _Parser(text, _DECIMAL if decimals else _WHOLE).whole_text()
    if term.dice > MOST_DICE:
        raise Refusal(f"Roll from 1 to {MOST_DICE} dice.")
    return DiceExpression(text, term)


def applied_to(current: str, typed: str, *, shown: str) -> str:
    """Returns the whole sum that is meant in a box which showed a value. There a leading sign is a change."""
    sign = _tidied(typed)[:1]
    if sign == "+" or (sign == "-" and not _tidied(shown).startswith("-")):
        return f"{current}{typed.strip()}"
    return typed


def _tidied(text: str) -> str:
    # Full-width digits are digits, but "2²" is not 22.
    text = re.sub("[\uff01-\uff5e]", lambda wide: normalize("NFKC", wide[0]), text)
    return "".join(text.lower().split()).translate(_SAME_SIGNS)


class _Parser:
    def __init__(self, text: str, number: re.Pattern[str]) -> None:
        self.rest, self.number = text, number

    def whole_text(self) -> _Term:
        term = self._sum()
        if self.rest:
            raise NotASum("That is not a sum.")
        return term

    def _take(self, *signs: str) -> str:
        """Steps over the next character and returns it, if it is one of these."""
        if not self.rest.startswith(signs):
            return ""
        sign, self.rest = self.rest[0], self.rest[1:]
        return sign

    def _sum(self) -> _Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = _Operation(term, sign, self._product())
        return term

    def _product(self) -> _Term:
        term = self._signed()
        while sign := self._take("*", "/"):
            right = self._signed()
            if sign == "*" and term.dice and right.dice:
                raise Refusal("Multiply dice by a plain number, not by other dice.")
            if sign == "/" and (right.dice or right.bounds[0] == 0):
                raise Refusal("Divide by a plain number that is not 0.")
            term = _Operation(term, sign, right)
        return term

    def _signed(self) -> _Term:
        if self._take("+", "-") != "-":
            return self._single()
        term = self._single()
        return _Number(-term.value) if isinstance(term, _Number) else _Operation(_Number(0), "-", term)

    def _single(self) -> _Term:
        if self._take("("):
            term = self._sum()
            if not self._take(")"):
                raise Refusal("A bracket is not closed.")
            return term
        if dice := _DICE.match(self.rest):
            self.rest = self.rest[dice.end() :]
            return _roll_of(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
        if number := self.number.match(self.rest):
            self.rest = self.rest[number.end() :]
            return _Number(_rounded(float(number[0].replace(",", "."))))
        raise NotASum("That is not a sum.")


def _roll_of(count: int, sides: int) -> _Roll:
    if count < 1:
        raise Refusal(f"Roll from 1 to {MOST_DICE} dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 2 to {MOST_SIDES} sides.")
    return _Roll(count, sides)
