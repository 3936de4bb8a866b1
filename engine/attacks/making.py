"""Making an attack: the roll, the damage, the hit, and what it uses up."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.action import Action
from engine.attacks.attack import Attack
from engine.attacks.fields import DamageParts, damage_parts
from engine.attacks.rules import AttackRules, Blow, Landing, Swing, always_lands
from engine.counters.spending import count
from engine.dice.amounts import Amount, Part, has_types, read_parts, split_off_untyped
from engine.dice.dice import Dice, TypedDice
from engine.dice.sums import DiceExpression, NotASum, read_sum
from engine.fields import Field, Values, clean
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.durations import after_healing
from engine.sheet.sheet import Role, Sheet
from engine.sheet.sources import with_source
from engine.text.words import folded, listed


def find_attack(sheet: Sheet, name: str) -> Attack:
    for attack in sheet.attacks:
        if attack.name == name or folded(attack.name) == folded(name):
            return attack
    raise Refusal(f"{sheet.name} has no attack called “{name:.80}”.", "attacks")


def prepare(ruleset: Ruleset[Any], swing: Swing) -> Swing:
    """Refuses what the rules forbid. Returns the swing with its values checked, less those whom it passes over."""
    rules, attack = ruleset.attack_rules, swing.attack
    attackers = [(swing.attacker, attack), *swing.others]
    if swing.others and (not rules.can_join or any(each.area or each.heals for _, each in attackers)):
        raise Refusal("Those attacks cannot be made together.", "attacks")
    if len({sheet.key for sheet, _ in attackers}) < len(attackers):
        raise Refusal("Nobody can join their own attack.", "attacks")
    for sheet, each in attackers:
        _require_ready(rules, sheet, each)
    if not swing.targets:
        raise Refusal("Choose a target.", "attacks")
    if len(swing.targets) > 1 and not attack.area:
        raise Refusal(f"{attack.name} has one target.", "attacks")
    action, values = hit_action(ruleset, swing, Landing.HIT)
    excuses = {target.key: action.excuse(target, values) for target in swing.targets}
    if all(excuses.values()):
        raise Refusal(" ".join(excuses.values()), "refusals")
    targets = [target for target in swing.targets if not excuses[target.key]]
    return replace(swing, targets=targets, values=clean(rules.fields(None), swing.values))


def _require_ready(rules: AttackRules, sheet: Sheet, attack: Attack) -> None:
    if not rules.can_attack(sheet):
        raise Refusal(f"{sheet.name} is in no state to attack.", "attacks")
    if sheet.uses_left(attack) == 0:
        raise Refusal(f"{sheet.name} has no use of {attack.name} left.", "attacks")
    if attack.name in sheet.recharging:
        raise Refusal(f"{attack.name} has not recharged.", "attacks")
    if (counter := sheet.counter_for(attack)) and not sheet.can_pay_for(attack):
        raise Refusal(f"{attack.name} spends {attack.cost} {counter.name}, and {sheet.name} has {counter.value}.")


def make_attack(ruleset: Ruleset[Any], swing: Swing) -> list[Outcome[Any]]:
    """Takes a swing that has been prepared. Returns one outcome for each sheet that changes, the attackers' first."""
    spent = {sheet.key: spending(sheet, attack) for sheet, attack in [(swing.attacker, swing.attack), *swing.others]}
    if any(target.key in spent for target in swing.targets):
        swing = replace(swing, targets=[spent.get(target.key, target) for target in swing.targets])
    outcomes = [Outcome(sheet) for sheet in spent.values()]
    blows = land(ruleset, swing)
    rolls = _damage_rolls(ruleset, swing, [blow.landing for blow in blows])
    strikes = enumerate(zip(blows, rolls, strict=True))
    return outcomes + [_strike(ruleset, swing, blow, roll, first=index == 0) for index, (blow, roll) in strikes]


def land(ruleset: Ruleset[Any], swing: Swing) -> list[Blow]:
    return always_lands(swing) if swing.attack.heals else ruleset.attack_rules.land(swing)


def _damage_rolls(ruleset: Ruleset[Any], swing: Swing, landings: Sequence[Landing]) -> Iterator["_DamageRoll | None"]:
    """Yields the roll for each target, or None for a miss."""
    rules = ruleset.attack_rules
    # A typed total stands for the dice, so none is really rolled.
    dice, roll = (lambda sides: 1) if swing.total else TypedDice(swing.rolls, swing.context.dice), None
    doubling = rules.critical_dice == "double" and Landing.CRITICAL in landings
    for landing in landings:
        if landing is not Landing.MISS and (roll is None or (rules.rolls_for_each and swing.attack.damage)):
            roll = _best_roll(ruleset, swing, dice, doubling)
        yield None if landing is Landing.MISS else roll


def _amount(ruleset: Ruleset[Any], roll: "_DamageRoll", landing: Landing) -> Amount:
    return roll.rolled(ruleset.attack_rules.critical_dice if landing is Landing.CRITICAL else "")


def spending(sheet: Sheet, attack: Attack) -> Sheet:
    if attack.uses:
        spent = dict(sheet.spent_uses)
        sheet = sheet.but(spent_uses=tuple((spent | {attack.name: spent.get(attack.name, 0) + 1}).items()))
    if counter := sheet.counter_for(attack):
        sheet = count(sheet, counter, -attack.cost).sheet
    return sheet.but(recharging=(*sheet.recharging, attack.name)) if attack.recharge else sheet


@dataclass(frozen=True, slots=True)
class _DamageRoll:
    attacker: Sheet
    attack: Attack
    parts: DamageParts
    # What each group of dice showed, for each part. For a critical hit there can be twice as many.
    pools: list[list[list[int]]]
    note: str = ""

    def rolled(self, critical_dice: str) -> Amount:
        """`critical_dice` is empty for an ordinary hit."""
        parts = []
        for (type, expression), pools in zip(self.parts, self.pools, strict=True):
            if critical_dice == "double":
                expression = expression.doubled
            shown = []
            for (number, sides), pool in zip(expression.dice, pools, strict=True):
                shown += [sides] * number if critical_dice == "highest" else pool[:number]
            parts.append(Part(max(_total_with(expression, shown), 0), type, tuple(shown)))
        return Amount(tuple(parts))


def _total_with(expression: DiceExpression, shown: list[int]) -> int:
    results = iter(shown)
    return int(expression.total(lambda sides: next(results)))


def parts_of(ruleset: Ruleset[Any], attack: Attack, values: Values) -> DamageParts:
    """Returns each part's type, and the dice that are really rolled for it."""
    if attack.heals:
        return damage_parts(attack.heals, ())
    written = damage_parts(attack.damage, ruleset.damage_types)
    return tuple((type, ruleset.attack_rules.damage_dice(expression, values)) for type, expression in written)


def _best_roll(ruleset: Ruleset[Any], swing: Swing, dice: Dice, doubling: bool) -> _DamageRoll:
    rolls = []
    for sheet, attack in [(swing.attacker, swing.attack), *swing.others]:
        parts = parts_of(ruleset, attack, swing.values)
        times = 2 if doubling else 1
        pools = [[[dice(sides) for _ in range(number * times)] for number, sides in each.dice] for _, each in parts]
        rolls.append(_DamageRoll(sheet, attack, parts, pools))
    if not swing.others or swing.total:
        return rolls[0]
    best = max(rolls, key=lambda roll: roll.rolled("").total)
    beaten = [f"{each.attacker.name} {each.rolled('').total}" for each in rolls if each is not best]
    return replace(best, note=f"Made together with {listed(beaten)}")


def _strike(ruleset: Ruleset[Any], swing: Swing, blow: Blow, roll: _DamageRoll | None, *, first: bool) -> Outcome[Any]:
    attacker, attack = (roll.attacker, roll.attack) if roll else (swing.attacker, swing.attack)
    facts = {"attacker": attacker.name, "attack": attack.name, "landing": blow.landing.value, **blow.facts}
    facts |= {"with": attacker.key, "by_hero": attacker.role is Role.HERO}
    if first and (counter := attacker.counter_for(attack)):
        facts["spent"] = [counter.name, attack.cost]
    if not roll:
        return happened(blow.target, "attack", **facts)
    critical_dice = ruleset.attack_rules.critical_dice if blow.landing is Landing.CRITICAL else ""
    if swing.total and critical_dice != "highest":
        amount = typed_amount(swing.total)
    else:
        amount = _amount(ruleset, roll, blow.landing)
        facts["rolls"] = [die for part in amount.parts for die in part.rolls]
    facts |= {"heals": bool(attack.heals), "written": attack.heals or attack.damage, "total": amount.total}
    if swing.others:
        facts["note"] = roll.note
        swing = replace(swing, attack=attack)
    hit = land_amount(ruleset, swing, blow.target, blow.landing, amount)
    hit = with_source(blow.target, hit, {"source": attacker.name, "source_secret": attacker.secret}, attacker.key)
    return happened(blow.target, "attack", **facts).then(hit)


def typed_amount(total: Mapping[str, int]) -> Amount:
    return Amount(tuple(Part(amount, type) for type, amount in total.items()))


def hit_action(ruleset: Ruleset[Any], swing: Swing, landing: Landing) -> tuple[Action, Values]:
    """Returns the game's own action that a landed attack is, and its values but for the amount."""
    if swing.attack.heals:
        return ruleset.action("heal"), {}
    action = ruleset.action("damage")
    values = action.defaults | dict(ruleset.attack_rules.hit_values(swing.attack, landing))
    if "bypass" in values:
        values["bypass"] = swing.attack.bypass
    if swing.values.get("spare"):
        values["spare"] = True
    return action, values


def land_amount(ruleset: Ruleset[Any], swing: Swing, target: Sheet, landing: Landing, amount: Amount) -> Outcome[Any]:
    action, values = hit_action(ruleset, swing, landing)
    if swing.attack.heals:
        return after_healing(target, action.rule(target, swing.context, amount=amount.total))
    if landing is Landing.HALF:
        amount = amount.by_type().shared("half")
    return action.rule(target, swing.context, amount=amount, **values)


def read_total(ruleset: Ruleset[Any], attack: Attack, text: str) -> dict[str, int]:
    """Reads what the damage dice came to. An attack of several types needs a total for each, in order or by name."""
    types = list(dict.fromkeys(type for type, _ in parts_of(ruleset, attack, {})))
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
