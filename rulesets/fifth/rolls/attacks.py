"""Attacks in fifth edition: a d20 against AC, or a save by each target."""

import re
from collections import defaultdict
from fractions import Fraction

from engine.attacks.attack import Attack
from engine.attacks.fields import attacks_field
from engine.attacks.rules import AttackRules, Blow, Landing, Swing, always_lands
from engine.common_fields import D20, MODIFIER, SPARE
from engine.dice.dice import plain_die, with_edge
from engine.fields import Field, Kind, switch
from engine.text.words import listed
from rulesets.fifth.editions import edition_of
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.rolls import d20
from rulesets.fifth.sheet import ABILITIES, FifthSheet

ATTACKS = attacks_field(
    switch("ranged", "Ranged", more=True),
    switch("magical", "Magical", more=True),
    Field(
        "save", "Or a save of", Kind.CHOICE, "", choices=tuple((name, name.upper()) for name in ABILITIES), more=True
    ),
    Field("dc", "Its DC", low=1, more=True),
    switch("half", "Half on a pass", more=True),
    types=DAMAGE_TYPES,
    examples=("Claw +6, 2d6+3 slashing, x2", "Breath, DEX 13, 6d6 fire, half, area, recharge 5"),
)

_HINDER_AN_ATTACKER = ("blinded", "frightened", "poisoned", "prone", "restrained")
_EXPOSE_A_TARGET = ("blinded", "paralyzed", "petrified", "restrained", "stunned")
_DICE = re.compile(r"(\d*)d(?=[\d%])")


def _is_down(sheet: FifthSheet) -> bool:
    return not sheet.conscious or sheet.has("unconscious")


def _any_hit_is_critical(attack: Attack, target: FifthSheet) -> bool:
    return not attack.ranged and (_is_down(target) or target.has("paralyzed"))


def _causes_of_edge(swing: Swing) -> tuple[list[str], list[str]]:
    """Returns what gives the attack advantage, and what gives it disadvantage."""
    attacker, ranged = swing.attacker, swing.attack.ranged
    helps, hinders = [], []
    if attacker.conditions:
        hinders += [f"{attacker.name} is {name}" for name in _HINDER_AN_ATTACKER if attacker.has(name)]
        if attacker.has("invisible"):
            helps.append(f"{attacker.name} is invisible")
    if attacker.exhaustion >= 3 and edition_of(swing.context).exhaustion_in_steps:
        hinders.append(f"{attacker.name} is exhausted")
    # One die serves all the targets of an area, so only a lone target can change it.
    target = swing.targets[0] if len(swing.targets) == 1 else None
    # From afar, being down only makes up for lying there.
    if target and _is_down(target) and (not ranged or target.has("prone")):
        helps.append(f"{target.name} is down")
    if target and target.conditions:
        helps += [f"{target.name} is {name}" for name in _EXPOSE_A_TARGET if target.has(name)]
        if target.has("prone"):
            (hinders if ranged else helps).append(f"{target.name} is prone")
        if target.has("invisible"):
            hinders.append(f"{target.name} is invisible")
    return helps, hinders


def _note(swing: Swing) -> str:
    if swing.attack.bonus is None:
        return ""
    return ". ".join(filter(None, [_edge_in_words(swing), _critical_in_words(swing)]))


def _critical_in_words(swing: Swing) -> str:
    """A typed total is taken as it is, so whoever rolls real dice must know to double them. It tells nothing of AC."""
    doubled = _DICE.sub(lambda dice: f"{2 * int(dice[1] or 1)}d", swing.attack.damage)
    if doubled == swing.attack.damage or swing.values["roll"] == 1:
        return ""
    if swing.values["roll"] == 20:
        return f"A 20 is critical: double the dice, to {doubled}"
    helpless = [each.name for each in swing.targets if _any_hit_is_critical(swing.attack, each)]
    if not helpless:
        return ""
    if len(helpless) < len(swing.targets):
        return f"A hit on {listed(helpless)} is critical: leave the damage to the app, which doubles the dice for them"
    return f"A hit on {listed(helpless)} is critical: double the dice, to {doubled}"


def _edge_in_words(swing: Swing) -> str:
    helps, hinders = _causes_of_edge(swing)
    if helps and hinders:
        return f"One die: {listed(helps)}, but {listed(hinders)}"
    if helps or hinders:
        return f"{'Advantage' if helps else 'Disadvantage'}: {listed(helps or hinders)}"
    return ""


def _roll_to_hit(swing: Swing) -> d20.Test:
    said = swing.values["edge"]
    if not said:
        helps, hinders = _causes_of_edge(swing)
        said = "straight" if bool(helps) == bool(hinders) else ("advantage" if helps else "disadvantage")
    return d20.save(
        swing.attacker, swing.context, 0, ("bonus", swing.attack.bonus or 0), swing.values["modifier"], said
    )


def _armor_class(target: FifthSheet) -> int:
    return 10 if target.defense is None else target.defense


def _landing(swing: Swing, target: FifthSheet, die: int, bonus: int) -> Landing:
    if die == 20:
        return Landing.CRITICAL
    if die == 1 or die + bonus < _armor_class(target):
        return Landing.MISS
    return Landing.CRITICAL if _any_hit_is_critical(swing.attack, target) else Landing.HIT


def _saving_throw(swing: Swing, target: FifthSheet) -> d20.Test | None:
    """Returns None for someone who fails it with no roll."""
    if d20.fails_save_with_no_roll(target, swing.attack.save):
        return None
    return d20.ability_save(target, swing.context, swing.attack.dc or 0, swing.attack.save, 0, "")


def _on_a_pass(attack: Attack) -> Landing:
    return Landing.HALF if attack.half else Landing.MISS


def _save_against(swing: Swing, target: FifthSheet) -> Blow:
    if not (test := _saving_throw(swing, target)):
        return Blow(target, Landing.HIT, {"save": swing.attack.save, "note": "They fail it with no roll"})
    typed = swing.against.get(target.key)
    die = plain_die(20, typed, with_edge(swing.context.dice, test.edge), f"against{target.key}")
    landing = _on_a_pass(swing.attack) if test.passes(die) else Landing.HIT
    return Blow(target, landing, {"save": swing.attack.save, **test.facts(die, typed)})


def land(swing: Swing) -> list[Blow]:
    if swing.attack.save:
        return [_save_against(swing, target) for target in swing.targets]
    if swing.attack.bonus is None:
        return always_lands(swing)
    test, typed = _roll_to_hit(swing), swing.values["roll"]
    die = test.roll(swing.context, typed)
    facts, bonus = test.facts(die, typed), test.bonus
    return [
        Blow(each, _landing(swing, each, die, bonus), facts | {"against": _armor_class(each)}) for each in swing.targets
    ]


def chances(swing: Swing, target: FifthSheet) -> dict[Landing, Fraction]:
    is_typed = target.key in swing.against if swing.attack.save else swing.values["roll"] is not None
    if is_typed:
        return {blow.landing: Fraction(1) for blow in land(swing) if blow.target.key == target.key}
    if swing.attack.save and (save := _saving_throw(swing, target)):
        return {Landing.HIT: 1 - save.chance, _on_a_pass(swing.attack): save.chance}
    if swing.attack.bonus is None:
        return {Landing.HIT: Fraction(1)}
    test = _roll_to_hit(swing)
    found: defaultdict[Landing, Fraction] = defaultdict(Fraction)
    for die in range(1, 21):
        found[_landing(swing, target, die, test.bonus)] += test.chance_of(die)
    return found


_TO_HIT = (D20, d20.EDGE.but(more=False), MODIFIER, SPARE)

ATTACK_RULES = AttackRules(
    fields=lambda attack: (SPARE,) if attack and attack.bonus is None else _TO_HIT,
    targets_die=lambda attack: "d20" if attack.save else "",
    can_attack=lambda sheet: sheet.can_act,
    land=land,
    chances=chances,
    note=_note,
    critical_dice="double",
    hit_values=lambda attack, landing: {"magical": attack.magical, "critical": landing is Landing.CRITICAL},
)
