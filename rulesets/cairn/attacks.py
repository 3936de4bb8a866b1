"""Attacks in Cairn, which always hit."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce

from engine.attacks.fields import BYPASS, attacks_field
from engine.attacks.rules import AttackRules
from engine.common_fields import MODIFIER, SPARE
from engine.context import Context
from engine.dice.sums import DiceExpression, read_sum
from engine.fields import Field, Kind, Values, choices
from engine.sheet.sheet import Owed
from rulesets.cairn.health.scars import passes
from rulesets.cairn.sheet import CairnSheet

ATTACKS = attacks_field(BYPASS, examples=("Twin knives, d6+d6", "Fire oil, d6, area, 1 use"), rolls_to_hit=False)

_DIE_INSTEAD = {"impaired": "d4", "enhanced": "d12"}
_POSITION = Field("edge", "Position", Kind.CHOICE, "", choices=choices(*_DIE_INSTEAD), placeholder="As written")


def _damage_dice(written: DiceExpression, values: Values) -> DiceExpression:
    return _dice_for(_DIE_INSTEAD.get(values.get("edge", "")) or written.text)


@lru_cache(maxsize=1024)
def _dice_for(text: str) -> DiceExpression:
    """Single dice that are added, as in d8+d8, mean the highest of them."""
    if re.fullmatch(r"1?d\d+(\+1?d\d+)+", text):
        return reduce(DiceExpression.or_higher, map(read_sum, text.split("+")))
    return read_sum(text)


def _chance_to_fall_later(sheet: CairnSheet, owed: Sequence[Owed], context: Context) -> Fraction:
    return Fraction(sum(not passes(die, save.facts["against"]) for save in owed for die in range(1, 21)), 20)


ATTACK_RULES = AttackRules(
    fields=lambda attack: (_POSITION, MODIFIER.but(hidden=True), SPARE),
    damage_dice=_damage_dice,
    rolls_for_each=True,
    can_join=True,
    chance_to_fall_later=_chance_to_fall_later,
)
