"""Damage and healing: what was typed, and what it came to once it was rolled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.dice.dice import Dice, TypedDice
from engine.dice.sums import DiceExpression, NotASum, read_sum
from engine.fields import Field
from engine.refusal import Refusal

# A number or a sum, or one of those for each type of damage. The type "" is none.
TypedAmount = int | DiceExpression | Mapping[str, int | DiceExpression]

# Letters that are not the d of dice or the x of a product.
_TYPE_WORD = re.compile(r"(?<![a-z])(?!x?d[0-9%]|x(?![a-z]))([a-z]+)")

SHARES = {"half": 0.5, "double": 2}


class Part(NamedTuple):
    amount: int
    type: str = ""
    # What each of its dice showed.
    rolls: tuple[int, ...] = ()


@dataclass(frozen=True)
class Amount:
    parts: tuple[Part, ...]
    # How it came about, if there is anything to show.
    working: str = ""

    @classmethod
    def of(cls, amount: int, type: str = "") -> "Amount":
        return cls((Part(amount, type),))

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    def by_type(self) -> "Amount":
        """Returns it with the parts of each type added up."""
        totals: dict[str, int] = {}
        for part in self.parts:
            totals[part.type] = totals.get(part.type, 0) + part.amount
        return Amount(tuple(Part(amount, type) for type, amount in totals.items()), self.working)

    def shared(self, share: str) -> "Amount":
        """Returns "half" or "double" of each part, rounded down."""
        parts = tuple(Part(int(part.amount * SHARES[share]), part.type, part.rolls) for part in self.parts)
        working = f"{self.working}; {share}" if self.working else f"{share.capitalize()} {self.total}"
        return Amount(parts, working)


def roll_amount(field: Field, typed: Amount | TypedAmount | None, dice: Dice) -> Amount:
    if isinstance(typed, Amount):
        return typed
    if not isinstance(typed, DiceExpression | Mapping):
        return Amount.of(field.clean(typed))
    parts, workings = [], []
    for type, value in _by_type(typed).items():
        if type and type not in field.types:
            raise Refusal(f"This game has no {type} damage.", field=field.name)
        rolled = TypedDice((), dice)
        if isinstance(value, int):
            amount = field.clean(value)
        else:
            amount, working = value.roll(rolled)
            if not value.is_plain_number:
                workings.append(f"{working} {type}".strip())
        parts.append(Part(amount, type, tuple(rolled.results)))
    if not parts:
        raise Refusal(f"{field.label} is needed.", field=field.name)
    total = Amount(tuple(parts), "; ".join(workings))
    field.clean(total.total)
    return total


def extremes(typed: TypedAmount) -> tuple[dict[str, int], dict[str, int]]:
    """Returns the lowest and the highest that each part can come to."""
    lowest, highest = {}, {}
    for type, value in _by_type(typed).items():
        if isinstance(value, int):
            lowest[type] = highest[type] = value
        else:
            lowest[type], highest[type] = (max(int(bound), 0) for bound in value.bounds)
    return lowest, highest


def _by_type(typed: TypedAmount) -> Mapping[str, int | DiceExpression]:
    return typed if isinstance(typed, Mapping) else {"": typed}


def has_types(text: str) -> bool:
    return bool(_TYPE_WORD.search(text.lower()))


def read_parts(text: str, types: Sequence[str], usual_type: str = "") -> dict[str, DiceExpression]:
    """Reads a sum whose parts may each end in a type, such as “2d6+3 slashing + 4 fire”. Those of one type add up.

    `usual_type` is for what has none.
    """
    untyped, text = split_off_untyped(text) if usual_type else ([], text)
    sums = {usual_type: untyped} if untyped else {}
    for type, expression in read_parts_in_order(text, types):
        sums.setdefault(type or usual_type, []).append(expression.text)
    return {type: read_sum("+".join(texts)) for type, texts in sums.items()}


def split_off_untyped(text: str) -> tuple[list[str], str]:
    """Returns the terms before the first typed part, and the rest. It is for damage that has a type to fall back on.

    A type goes with the term before it, or with dice and their bonus: “8 + 6 radiant” has 8 with no type, and
    “2d6+3 slashing” nothing.
    """
    text = _with_signs(text)
    if not (word := _TYPE_WORD.search(text)):
        return [], text
    *untyped, typed = _terms(text[: word.start()]) or [""]
    if untyped and "d" in untyped[-1] and "d" not in typed:
        typed = f"{untyped.pop()}+{typed}"
    return untyped, f"{typed} {text[word.start() :]}"


def _terms(text: str) -> list[str]:
    """Cuts a sum at each plus that is not in brackets. A comma and a space are one too."""
    terms, depth = [""], 0
    for character in text.replace(", ", "+"):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if character == "+" and not depth:
            terms.append("")
        else:
            terms[-1] += character
    return [term.strip() for term in terms if term.strip()]


def _with_signs(text: str) -> str:
    return re.sub(r"\b(and|plus)\b", "+", text.lower().replace("damage", ""))


def read_parts_in_order(text: str, types: Sequence[str]) -> list[tuple[str, DiceExpression]]:
    text = _with_signs(text)
    # Each sum, and after it its type. Only the last can have none.
    pieces = _TYPE_WORD.split(text)
    parts: list[tuple[str, DiceExpression]] = []
    for written, word in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        written = written.strip()
        if not written and not word and parts:
            continue
        if written.startswith("-") and parts:
            raise NotASum("A part cannot be taken away from a part of another type.")
        parts.append((_type_named(word, types), read_sum(written.lstrip(",+ "))))
    return parts


def _type_named(word: str, types: Sequence[str]) -> str:
    """The first letter or two of a type are enough."""
    if not word:
        return ""
    matches = [type for type in types if type.startswith(word)]
    if not matches:
        raise NotASum(f"This game has no {word:.40} damage.")
    if len(matches) > 1:
        raise Refusal(f"“{word}” could be {' or '.join(matches)}: type another letter.")
    return matches[0]
