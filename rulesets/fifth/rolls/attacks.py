"""Attacks in fifth edition: a d20 against AC, or a save by each target."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from engine.attacks.attack import Attack
from engine.attacks.damage import is_in_a_total
from engine.attacks.landing import with_conditions_rolled
from engine.attacks.rules import AttackRules, Blow, Giver, Landing, Swing, Use, always_lands, edge_from, edge_in_words
from engine.attacks.spell_attack import SpellAttack
from engine.common_fields import D20, MODIFIER, SPARE
from engine.context import Context
from engine.dice.dice import Total, Typed
from engine.dice.throws import Throw
from engine.outcome import Outcome
from engine.sheet.helping import same_side
from engine.sheet.sheet import Owed
from engine.text.words import listed
from rulesets.fifth.editions import edition_of
from rulesets.fifth.health.concentration import concentrate
from rulesets.fifth.health.conditions import givers, is_immune
from rulesets.fifth.health.harm import kill, wither_by_damage
from rulesets.fifth.health.shaking_off import fortitude_test
from rulesets.fifth.rolls import d20
from rulesets.fifth.rolls.saves import chances_of_the_save, legendary_resistance, save_against, takes_half
from rulesets.fifth.sheet import FORTITUDE, PACK_TACTICS, FifthSheet
from rulesets.fifth.spells.going_on import begin_spell

_HINDER_AN_ATTACKER = ("blinded", "frightened", "poisoned", "prone", "restrained")
_EXPOSE_A_TARGET = ("blinded", "paralyzed", "petrified", "restrained", "stunned")
_DICE = re.compile(r"(\d*)d(?=[\d%])")


def _any_hit_is_critical(attack: Attack, target: FifthSheet) -> bool:
    return not attack.ranged and (not target.conscious or target.has("unconscious") or target.has("paralyzed"))


def _is_an_able_friend(other: FifthSheet, sheet: FifthSheet) -> bool:
    return other.key != sheet.key and same_side(other, sheet) and other.can_act


def _causes_of_edge(swing: Swing) -> tuple[list[str], list[str]]:
    """Returns what gives the attack advantage, and what gives it disadvantage."""
    attacker, ranged = swing.attacker, swing.attack.ranged
    helps, hinders = swing.causes_of_edge()
    if PACK_TACTICS in attacker.traits and any(_is_an_able_friend(each, attacker) for each in swing.combatants()):
        helps.append(f"{attacker.name} has pack tactics")
    if attacker.conditions:
        borne = attacker.condition_names
        hinders += [f"{attacker.name} is {name}" for name in _HINDER_AN_ATTACKER if name in borne]
        if "invisible" in borne:
            helps.append(f"{attacker.name} is invisible")
    if attacker.exhaustion >= 3 and edition_of(swing.context).exhaustion_in_steps:
        hinders.append(f"{attacker.name} is exhausted")
    # One die serves all the targets of an area, so only a lone target can change it.
    target = swing.targets[0] if len(swing.targets) == 1 else None
    if not target or (target.conscious and not target.conditions):
        return helps, hinders
    borne = target.condition_names
    # From afar, being down only makes up for lying there.
    if (not target.conscious or "unconscious" in borne) and (not ranged or "prone" in borne):
        helps.append(f"{target.name} is down")
    helps += [f"{target.name} is {name}" for name in _EXPOSE_A_TARGET if name in borne]
    if "prone" in borne:
        (hinders if ranged else helps).append(f"{target.name} is prone")
    if "invisible" in borne:
        hinders.append(f"{target.name} is invisible")
    return helps, hinders


def _note(swing: Swing) -> str:
    if swing.attack.bonus is None:
        return ""
    return ". ".join(filter(None, [edge_in_words(*_causes_of_edge(swing)), _critical_in_words(swing)]))


def _sums_of(use: Use) -> list[str]:
    upcast = [use.attack.upcast] if use.attack.upcast_adds_to_a_sum else []
    return [use.attack.damage, *upcast * use.levels_above]


def _sums_in_a_total(swing: Swing) -> list[str]:
    conditions = [each.damage for each in swing.attacker.changes.values() if each.damage]
    riders = [text for each in swing.riders if is_in_a_total(swing, each.attack) for text in _sums_of(each)]
    return [*_sums_of(swing.use), *conditions, *riders]


def _critical_in_words(swing: Swing) -> str:
    """A typed total is taken as it is, so whoever rolls real dice must know to double them. It tells nothing of AC."""
    written = " + ".join(_sums_in_a_total(swing))
    doubled = _DICE.sub(lambda dice: f"{2 * int(dice[1] or 1)}d", written)
    die = _typed_die(swing)
    if not swing.attack.deals_ordinary_damage or die == 1:
        return ""
    if doubled == written:
        return ""
    if die == 20:
        return f"A 20 is critical: double the dice, to {doubled}"
    helpless = [each.name for each in swing.targets if _any_hit_is_critical(swing.attack, each)]
    if not helpless:
        return ""
    if len(helpless) < len(swing.targets):
        return f"A hit on {listed(helpless)} is critical: leave the damage to the app, which doubles the dice for them"
    return f"A hit on {listed(helpless)} is critical: double the dice, to {doubled}"


def _roll_to_hit(swing: Swing) -> d20.Test:
    edge = swing.values["edge"] or edge_from(*_causes_of_edge(swing))
    terms = [("bonus", swing.attack.bonus or 0), *swing.to_hit]
    return d20.to_hit(swing.attacker, swing.context, terms, swing.values["modifier"], edge)


def _throw(swing: Swing, test: d20.Test) -> Throw:
    return test.roll(swing.context, swing.values["roll"], with_other_dice=swing.total_holds_conditions_dice)


def _typed_die(swing: Swing) -> int | None:
    typed: Typed = swing.values["roll"]
    if not isinstance(typed, Total):
        return typed
    swing = with_conditions_rolled(swing)
    return _throw(swing, _roll_to_hit(swing)).die


def _landing(thrown: Throw, defense: int, any_hit_is_critical: bool) -> Landing:
    if thrown.die == 20:
        return Landing.CRITICAL
    if thrown.die == 1 or thrown.total < defense:
        return Landing.MISS
    return Landing.CRITICAL if any_hit_is_critical else Landing.HIT


def land(swing: Swing) -> list[Blow]:
    if swing.attack.save:
        return [save_against(swing, target) for target in swing.targets]
    if swing.attack.bonus is None:
        return always_lands(swing)
    test = _roll_to_hit(swing)
    thrown = _throw(swing, test)
    facts = test.facts(thrown)
    blows = []
    for target in swing.targets:
        defense, is_helpless = target.defense_now(10), _any_hit_is_critical(swing.attack, target)
        unforeseen = thrown.typed is None and not is_helpless
        blows.append(Blow(target, _landing(thrown, defense, is_helpless), facts | {"against": defense}, unforeseen))
    return blows


def chances(swing: Swing, target: FifthSheet) -> dict[Landing, Fraction]:
    if swing.attack.save:
        return chances_of_the_save(swing, target)
    if swing.attack.bonus is not None and swing.values["roll"] is not None:
        return {blow.landing: Fraction(1) for blow in land(swing) if blow.target.key == target.key}
    if swing.attack.bonus is None:
        return {Landing.HIT: Fraction(1)}
    test = _roll_to_hit(swing)
    found: defaultdict[Landing, Fraction] = defaultdict(Fraction)
    defense, is_helpless = target.defense_now(10), _any_hit_is_critical(swing.attack, target)
    for die in range(1, 21):
        found[_landing(Throw(die, test.terms, None), defense, is_helpless)] += test.chance_of(die)
    return found


def _on_paying(sheet: FifthSheet, context: Context, attack: Attack) -> Outcome[FifthSheet]:
    return (
        concentrate(sheet, context, attack.name, briefly=bool(attack.lasts)) if attack.concentration else Outcome(sheet)
    )


def _givers(user: FifthSheet, attack: Attack, type: str) -> tuple[Giver, Giver]:
    if isinstance(attack, SpellAttack) and attack.later_save:
        attack = replace(attack, save=attack.later_save)
    return givers(user, attack, type)


def _chance_to_fall_later(sheet: FifthSheet, owed: Sequence[Owed], context: Context) -> Fraction:
    saves = (fortitude_test(sheet, context, roll) for roll in owed if roll.kind == FORTITUDE)
    return sum((1 - save.chance for save in saves), Fraction(0))


_TO_HIT = (D20, d20.EDGE.but(more=False), MODIFIER, SPARE)

ATTACK_RULES = AttackRules(
    fields=lambda attack: (SPARE,) if attack and attack.bonus is None else _TO_HIT,
    targets_die=lambda attack: "d20" if attack.save else "",
    land=land,
    chances=chances,
    note=_note,
    critical_dice="double",
    hit_values=lambda attack, landing: {"magical": attack.magical, "critical": landing is Landing.CRITICAL},
    on_paying=_on_paying,
    begin_spell=begin_spell,
    affects=lambda attack, target: not attack.only or target.kind in attack.only,
    takes_half=takes_half,
    kill=kill,
    wither=wither_by_damage,
    can_resist=lambda sheet: bool(legendary_resistance(sheet)),
    is_immune=is_immune,
    givers=_givers,
    chance_to_fall_later=_chance_to_fall_later,
)
