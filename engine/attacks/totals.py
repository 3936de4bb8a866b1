"""Reads what real damage dice came to."""

import re
from collections.abc import Sequence
from typing import Any

from engine.dice.amounts import has_types, read_parts, split_off_untyped
from engine.dice.damage_sums import DamageParts
from engine.dice.sums import DiceExpression, NotASum, read_sum
from engine.fields import Field
from engine.refusal import Refusal
from engine.ruleset import Ruleset


def read_total(ruleset: Ruleset[Any], parts: DamageParts, text: str) -> dict[str, int]:
    """Damage of several types needs a total for each, in order or by name."""
    if not parts:
        raise Refusal("This has no dice to total.", field="total")
    types = list(dict.fromkeys(type for type, _ in parts))
    try:
        if has_types(text):
            totals = _totals_by_name(text, types, ruleset.damage_types)
        else:
            totals = _totals_in_order(re.findall(r"[^\s,+]+", text) if len(types) > 1 else [text], types)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="total") from None
    if any(total.has_dice for total in totals.values()):
        raise Refusal("Type what the dice came to, or leave this empty for the app to roll them.", field="total")
    field = Field("total", "The total")
    return {type: field.clean(total.bounds[0]) for type, total in totals.items()}


def _totals_in_order(terms: Sequence[str], types: Sequence[str]) -> dict[str, DiceExpression]:
    if len(types) == 1:
        terms = ["+".join(terms)]
    if len(terms) != len(types):
        example = " + ".join(f"5 {type}".strip() for type in types)
        raise Refusal(f"Type each part of the damage, such as {example}.")
    return dict(zip(types, map(read_sum, terms), strict=True))


def _totals_by_name(text: str, own_types: Sequence[str], all_types: Sequence[str]) -> dict[str, DiceExpression]:
    """What has no type takes those of the attack's own that were not named, or else its first."""
    untyped, rest = split_off_untyped(text)
    totals = _named_parts(rest, own_types, all_types)
    # In “6+3 piercing + 2 fire”, for an attack that begins with piercing, the 6 is piercing too.
    if untyped and next(iter(totals)) == own_types[0]:
        untyped, totals = [], _named_parts(text, own_types, all_types)
    if "" in totals:
        untyped.append(totals.pop("").text)
    if not untyped:
        return totals
    if unnamed := [type for type in own_types if type not in totals]:
        return _totals_in_order(untyped, unnamed) | totals
    return totals | _totals_in_order([totals[own_types[0]].text, *untyped], own_types[:1])


def _named_parts(text: str, own_types: Sequence[str], all_types: Sequence[str]) -> dict[str, DiceExpression]:
    """Among the attack's own types, fewer letters tell one from another. Any other is extra damage."""
    try:
        return read_parts(text, own_types)
    except NotASum:
        return read_parts(text, all_types)
