"""Keeps numbers that no class gave, such as those of a typed weapon, in step with proficiency and scores."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.attacks.attack import Attack
from rulesets.fifth.classes.adventurer import plus, proficiency_at
from rulesets.fifth.classes.features import is_weapon
from rulesets.fifth.sheet import FifthSheet

# A +3 weapon and the Archery style.
_MOST_FROM_ELSEWHERE = 5
_CASTING_ABILITIES = ("int", "wis", "cha")
_FIRST_DICE = re.compile(r"(\d*d\d+)([+-]\d+\b)?")


def _ability_in(bonus: int, abilities: Sequence[str], sheet: FifthSheet) -> str:
    """Returns the one that, with their proficiency, accounts for most of this bonus. There may be none."""
    rest = {name: bonus - proficiency_at(sheet.level) - sheet.modifier(name) for name in abilities}
    fitting = [name for name in abilities if 0 <= rest[name] <= _MOST_FROM_ELSEWHERE]
    return min(fitting, key=rest.__getitem__, default="")


def _rises(ability: str, before: FifthSheet, after: FifthSheet) -> tuple[int, int]:
    """Returns that of the modifier, and that of a roll with proficiency."""
    modifier = after.modifier(ability) - before.modifier(ability)
    return modifier, modifier + proficiency_at(after.level) - proficiency_at(before.level)


def kept_up(attack: Attack, before: FifthSheet, after: FifthSheet) -> Attack:
    abilities: Sequence[str] = ("dex", "str") if attack.ranged else ("str", "dex")
    if attack.magical and not is_weapon(attack):
        abilities = (*_CASTING_ABILITIES, *abilities)
    if attack.bonus is None or not (ability := _ability_in(attack.bonus, abilities, before)):
        return attack
    more_damage, more_to_hit = _rises(ability, before, after)
    damage, first = attack.damage, _FIRST_DICE.match(attack.damage)
    # A cantrip's or a second weapon's damage may have no modifier in it.
    if first and (added := int(first[2] or 0)) >= before.modifier(ability):
        damage = plus(first[1], added + more_damage) + damage[first.end() :]
    return replace(attack, bonus=attack.bonus + more_to_hit, damage=damage)


def casting_kept_up(before: FifthSheet, after: FifthSheet) -> dict[str, int]:
    values = {}
    for name, base in (("spell_bonus", 0), ("spell_dc", 8)):
        number = getattr(before, name)
        if number is not None and (ability := _ability_in(number - base, _CASTING_ABILITIES, before)):
            values[name] = number + _rises(ability, before, after)[1]
            if before.spell_mod == before.modifier(ability):
                values["spell_mod"] = after.modifier(ability)
    return values
