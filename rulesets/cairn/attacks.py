"""Attacks in Cairn, which always hit."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce

from engine.attacks.rules import AttackRules, Swing
from engine.attacks.written.fields import BYPASS, attacks_field
from engine.common_fields import MODIFIER, SPARE
from engine.context import Context
from engine.dice.sums import DiceExpression, read_sum
from engine.fields import Field, Kind, choices
from engine.sheet.sheet import Owed
from rulesets.cairn.health.scars import passes
from rulesets.cairn.sheet import ATTRIBUTES, CairnSheet

ATTACKS = attacks_field(
    BYPASS,
    Field(
        "drains", "It drains", Kind.CHOICE, "", choices=tuple((name, name.upper()) for name in ATTRIBUTES), more=True
    ),
    examples=("Twin knives, d6+d6", "Fire oil, d6, area, 1 use", "Chill, after Twin knives, d4, drains WIL"),
    without=("bonus", "edge"),
)

_DIE_INSTEAD = {"impaired": "d4", "enhanced": "d12"}
_POSITION = Field("edge", "Position", Kind.CHOICE, "", choices=choices(*_DIE_INSTEAD), placeholder="As written")


def _position(swing: Swing, target: CairnSheet) -> str:
    """Between two detachments neither has the better of it."""
    if swing.attacker.detachment == target.detachment:
        return ""
    if swing.attacker.detachment:
        return "enhanced"
    return "" if swing.attack.area else "impaired"


def _own_dice(written: DiceExpression, swing: Swing, target: CairnSheet) -> DiceExpression:
    position = swing.values["edge"] or _position(swing, target)
    return read_sum(_DIE_INSTEAD[position]) if position else written


def _note(swing: Swing) -> str:
    """Why a die is not the one that is written."""
    if swing.values["edge"] or not swing.attack.damage:
        return ""
    positions = {_position(swing, target) for target in swing.targets}
    if "enhanced" in positions:
        return f"Enhanced, to a d12: {swing.attacker.name} is a detachment"
    return "Impaired, to a d4: it is against a detachment" if "impaired" in positions else ""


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
    note=_note,
    rolls_to_hit=False,
    read_dice=lambda written: _dice_for(written.text),
    own_dice=_own_dice,
    rolls_for_each=True,
    can_join=True,
    chance_to_fall_later=_chance_to_fall_later,
)
