"""Refuses an attack that the rules forbid, before any die is rolled, and works out what comes with it."""

from typing import Any

from engine.attacks.attack import Attack
from engine.attacks.damage import parts_in_a_total, takes_riders
from engine.attacks.paying import level_for, pay
from engine.attacks.rules import AttackRules, Landing, Swing, Use
from engine.attacks.spell_attack import SpellAttack
from engine.attacks.striking import hit_values
from engine.attacks.totals import read_total
from engine.fields import clean
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.words import folded


def find_attack(sheet: Sheet, name: str) -> Attack:
    attacks = sheet.all_attacks
    for attack in attacks:
        if attack.name == name:
            return attack
    for attack in attacks:
        if folded(attack.name) == folded(name):
            return attack
    raise Refusal(f"{sheet.name} has no attack called “{name:.80}”.", "attacks")


def prepare(ruleset: Ruleset[Any], swing: Swing) -> Swing:
    """Completes a new swing: checks its values, chooses its slot and riders, and leaves out whom it passes over."""
    rules, attack = ruleset.attack_rules, swing.attack
    if swing.others:
        _require_joinable(rules, swing)
    for sheet, each in swing.attackers:
        if not rules.can_attack(sheet):
            raise Refusal(f"{sheet.name} is in no state to attack.", "attacks")
        if each.is_rider:
            raise Refusal(f"{each.name} is never made alone: it goes with a hit by another attack.", "riders")
        _require_ready(sheet, each, swing.level)
    level_of_riders = None if attack.slot else swing.level
    swing.values = clean(rules.fields(None), swing.values)
    swing.level = level_for(swing.attacker, attack, swing.level)
    swing.targets = _targets(ruleset, swing)
    swing.riders = riders_on(rules, swing, level_of_riders)
    if swing.typed_total:
        swing.total = read_total(ruleset, parts_in_a_total(ruleset, swing), swing.typed_total)
    return swing


def _require_joinable(rules: AttackRules, swing: Swing) -> None:
    if not (rules.can_join and all(can_be_joined(each) for _, each in swing.attackers)):
        raise Refusal("Those attacks cannot be made together.", "attacks")
    if len({sheet.key for sheet, _ in swing.attackers}) < len(swing.attackers):
        raise Refusal("Nobody can join their own attack.", "attacks")


def can_be_joined(attack: Attack) -> bool:
    return bool(attack.damage) and not (attack.area or attack.ongoing or attack.on == "self")


def _require_ready(sheet: Sheet, attack: Attack, level: int | None) -> None:
    if obstacle := sheet.obstacle_to(attack, level):
        raise Refusal(obstacle, "attacks")


def _targets(ruleset: Ruleset[Any], swing: Swing) -> list[Sheet]:
    attack, attacker = swing.attack, swing.attacker
    if isinstance(attack, SpellAttack) and attack.is_only_a_name:
        # Whomever it is aimed at, only its caster's sheet changes.
        return [attacker]
    if attack.on == "self":
        if any(target.key != attacker.key for target in swing.targets):
            raise Refusal(f"{attacker.name} can use {attack.name} only on themselves.", "attacks")
        return [attacker]
    if not swing.targets:
        raise Refusal("Choose a target.", "attacks")
    if len(swing.targets) > 1 and not attack.area:
        raise Refusal(f"{attack.name} has one target.", "attacks")
    helps = attack.helps or (attack.on == "friends" and not attack.damage)
    action, values = ruleset.action("heal" if helps else "damage"), hit_values(ruleset, swing, Landing.HIT)
    if targets := [target for target in swing.targets if not action.excuse(target, values)]:
        return targets
    raise Refusal(" ".join(action.excuse(target, values) for target in swing.targets), "refusals")


def riders_to_add(rules: AttackRules, sheet: Sheet, attack: Attack) -> list[Attack]:
    """Returns those that the attacker may choose to add to this attack, whether or not they are ready."""
    if isinstance(attack, SpellAttack) or not (_bears_riders(rules, attack) and attack.deals_ordinary_damage):
        return []
    return [each for each in sheet.all_attacks if each.is_rider and not each.after]


def riders_after(rules: AttackRules, sheet: Sheet, attack: Attack) -> list[Attack]:
    """Returns those that come with every hit of this attack, if they can be paid for."""
    following = [each for each in sheet.all_attacks if each.after and folded(each.after) == folded(attack.name)]
    return following if following and _bears_riders(rules, attack) else []


def _bears_riders(rules: AttackRules, attack: Attack) -> bool:
    return takes_riders(rules, attack) and not attack.area


def riders_on(rules: AttackRules, swing: Swing, level: int | None) -> tuple[Use, ...]:
    """Returns what a hit would bring, as the sheet lists it. Each must be paid for from what the others leave."""
    attacker, attack = swing.attacker, swing.attack
    following = riders_after(rules, attacker, attack)
    if not (swing.adding or following):
        return ()
    added = [find_attack(attacker, name) for name in swing.adding]
    for rider in added:
        if rider not in following and rider not in riders_to_add(rules, attacker, attack):
            raise Refusal(f"{rider.name} cannot be added to {attack.name}.", "riders")
        if rider not in following and rider.name in swing.made:
            raise Refusal(f"{attacker.name} has used {rider.name} in this turn already.", "riders")
    sheet, riders = pay(rules, attacker, swing.context, swing.use).sheet, []
    for rider in attacker.all_attacks:
        if not rider.is_rider:
            continue
        if rider in added:
            _require_ready(sheet, rider, level)
        if rider in added or (rider in following and not sheet.obstacle_to(rider, level)):
            riders.append(Use(rider, level_for(sheet, rider, level)))
            sheet = pay(rules, sheet, swing.context, riders[-1]).sheet
    return tuple(riders)
