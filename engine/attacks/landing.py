"""Whom an attack affects, and how it lands on each."""

from typing import Any

from engine.attacks import damage
from engine.attacks.rules import Blow, Landing, Swing, always_lands
from engine.dice.dice import Dice
from engine.ruleset import Ruleset
from engine.sheet.changes import roll_bonuses
from engine.sheet.sheet import Sheet
from engine.text.words import listed


def land(ruleset: Ruleset[Any], swing: Swing, dice: Dice) -> list[Blow]:
    """Returns a blow for each target. `dice` are for a pool of HP: the game rolls to hit and to save."""
    affected = affected_by(ruleset, swing, dice)
    lands = always_lands if swing.attack.heals else ruleset.attack_rules.land
    if affected and len(affected) == len(swing.targets):
        return lands(with_conditions_rolled(swing))
    blows = lands(with_conditions_rolled(swing).but(targets=affected)) if affected else []
    by_key = {blow.target.key: blow for blow in blows}
    return [by_key.get(each.key) or Blow(each, Landing.MISS, {"unaffected": True}) for each in swing.targets]


def with_conditions_rolled(swing: Swing) -> Swing:
    if swing.attack.bonus is None or not (bonuses := swing.attacker.bonuses("to_hit")):
        return swing
    rolled = [name for name, bonus in bonuses if bonus.has_dice]
    if not rolled or (swing.conditions_roll is None and not swing.total_holds_conditions_dice):
        return swing.but(to_hit=roll_bonuses(bonuses, swing.context.dice))
    fixed = roll_bonuses(tuple(each for each in bonuses if each[0] not in rolled), swing.context.dice)
    if swing.conditions_roll is None:
        return swing.but(to_hit=fixed)
    return swing.but(to_hit=(*fixed, (listed(rolled), swing.conditions_roll)))


def affected_by(ruleset: Ruleset[Any], swing: Swing, dice: Dice) -> list[Sheet]:
    """A plain `up_to` is the most HP that each may have. Dice are a pool, which is spent on the weakest first."""
    targets = [each for each in swing.targets if ruleset.attack_rules.affects(swing.attack, each)]
    if not swing.attack.up_to:
        return targets
    most = rolled_once(ruleset, swing, "up_to", dice)
    if not damage.sums_of(ruleset, swing.use, "up_to").parts[0][1].has_dice:
        return [each for each in targets if each.hp <= most]
    caught = set()
    for each in sorted(targets, key=lambda each: each.hp):
        most -= each.hp
        if most >= 0:
            caught.add(each.key)
    return [each for each in targets if each.key in caught]


def rolled_once(ruleset: Ruleset[Any], swing: Swing, name: str, dice: Dice) -> int:
    if swing.total and name == swing.attack.main_sum:
        return damage.typed_amount(swing).total
    return damage.sums_of(ruleset, swing.use, name).roll(dice).amount().total
