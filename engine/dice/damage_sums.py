"""Damage as it is written: a sum in parts, each with its type."""

from functools import lru_cache

from engine.dice.amounts import read_parts_in_order
from engine.dice.sums import DiceExpression
from engine.limits import LARGEST_NUMBER, LONGEST_DAMAGE, LONGEST_SUM, MOST_DICE
from engine.refusal import Refusal

DamageParts = tuple[tuple[str, DiceExpression], ...]


@lru_cache(maxsize=4096)
def damage_parts(text: str, types: tuple[str, ...]) -> DamageParts:
    return tuple(read_parts_in_order(text, types))


def checked_damage(name: str, text: str, types: tuple[str, ...], field: str = "damage") -> str:
    """Returns the sum as it is stored, or refuses it. `name` is what deals it."""
    try:
        parts = damage_parts(text, types)
    except Refusal as refusal:
        raise Refusal(f"{name}: “{text:.80}” cannot be read. {refusal}", field=field) from None
    if sum(expression.bounds[1] for _, expression in parts) > LARGEST_NUMBER:
        raise Refusal(f"{name} could come to more than {LARGEST_NUMBER:,}.", field=field)
    if sum(count for _, expression in parts for count, _ in expression.dice) > MOST_DICE:
        raise Refusal(f"{name} can roll at most {MOST_DICE} dice.", field=field)
    stored = _tidied(parts)
    # Parts of one type are added up into one sum when they are dealt.
    if len(stored) > LONGEST_DAMAGE or len("+".join(expression.text for _, expression in parts)) > LONGEST_SUM:
        raise Refusal(f"{name} has too long a sum. Write it in fewer parts.", field=field)
    return stored


def _tidied(parts: DamageParts) -> str:
    """Returns the one spelling that is stored, which reads back the same from a line."""
    texts = []
    for type, expression in parts:
        written = f"0{expression.text}" if expression.text.startswith(("+", "-")) else expression.text
        texts.append(f"{written} {type}".strip())
    return " + ".join(texts)
