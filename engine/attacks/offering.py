"""What can be said of an attack before it has a target."""

from collections.abc import Sequence
from typing import Any

from engine.attacks.attack import Attack
from engine.attacks.damage import parts_in_a_total
from engine.attacks.paying import level_for
from engine.attacks.preparing import riders_after, riders_to_add
from engine.attacks.rules import Swing, Use
from engine.context import Context
from engine.dice.damage_sums import DamageParts
from engine.fields import clean
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet


def parts_before_aiming(
    ruleset: Ruleset[Any], context: Context, sheet: Sheet, attack: Attack, adding: Sequence[str], level: int | None
) -> DamageParts:
    """Returns all the dice that a typed total stands for. It refuses nothing, and tells nothing of any target."""
    rules, riders_level = ruleset.attack_rules, None if attack.slot else level
    added = [each for each in riders_to_add(rules, sheet, attack) if each.name in adding]
    coming = [*added, *riders_after(rules, sheet, attack)]
    riders = [each for each in sheet.all_attacks if each in coming and not sheet.obstacle_to(each, riders_level)]
    swing = Swing(
        attacker=sheet,
        attack=attack,
        # Against their like, an attack's dice are as they are written.
        targets=[sheet],
        context=context,
        values=clean(rules.fields(None), {}),
        level=level_for(sheet, attack, level),
        riders=tuple(Use(each, level_for(sheet, each, riders_level)) for each in riders),
    )
    return parts_in_a_total(ruleset, swing)
