"""The exact chances that an attack hits a target, and that it drops them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from engine.attacks.damage import is_in_a_total, sums_of, typed_amount
from engine.attacks.dropping import MOST_RIDERS, chance_to_drop
from engine.attacks.landing import affected_by, with_conditions_rolled
from engine.attacks.rules import Landing, Swing, Use
from engine.attacks.striking import Landed, strike
from engine.dice.dice import Total, TypedDice, worst
from engine.dice.percent import percent
from engine.preview import outcome_in_words
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.changes import chances_of_bonuses
from engine.sheet.sheet import Sheet

_LANDED = {Landing.MISS: "missed", Landing.HIT: "hit", Landing.CRITICAL: "a critical hit"}
_SAVED = {Landing.MISS: "saves", Landing.HALF: "saves for half", Landing.HIT: "fails the save"}


@dataclass(frozen=True)
class AttackOdds:
    # That it hits, or that they fail its save.
    hit: Fraction
    # For someone who is down already, of dying. None if it is too much work.
    drop: Fraction | None
    # The chance that they are left with each condition.
    conditions: dict[str, Fraction]


def odds_in_words(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> str:
    """Once the dice that decide it have been typed, says how it lands in place of the chance that it does."""
    swing = swing.but(context=replace(swing.context, dice=worst))
    if _draws_on_a_pool(ruleset, swing):
        return f"{target.hp} HP of the pool"
    if target not in affected_by(ruleset, swing, worst):
        return "unaffected"
    try:
        landing = _decided_landing(ruleset, swing, target)
        odds = attack_odds(ruleset, swing, target)
    except Refusal as refusal:
        return str(refusal)
    if resisted := _chance_to_resist(ruleset, swing, target, odds):
        words = ["spends a legendary resistance" + ("" if resisted == 1 else f" {percent(resisted)}")]
    elif landing:
        words = [_SAVED[landing] if swing.attack.save else _LANDED[landing]]
    elif swing.attack.save:
        words = [f"fails the save {percent(odds.hit)}"]
    else:
        words = [] if odds.hit == 1 else [f"hit {percent(odds.hit)}"]
    if landing is Landing.MISS:
        return words[0]
    words += [
        name if chance == odds.hit else f"{name} {percent(chance)}"
        for name, chance in odds.conditions.items()
        if chance
    ]
    if (
        landing
        and swing.total
        and swing.attack.damage
        and all(is_in_a_total(swing, each.attack) for each in swing.riders)
    ):
        landed = Landed(Use(swing.attack.but(gives="")), landing, typed_amount(swing))
        words.append(outcome_in_words(ruleset, target, strike(ruleset, swing, target, landed)))
    elif odds.drop is not None and (odds.drop or swing.attack.deals_ordinary_damage):
        words.append(f"{'dropped' if target.conscious else 'killed'} {percent(odds.drop)}")
    return " · ".join(words)


def _chance_to_resist(ruleset: Ruleset[Any], swing: Swing, target: Sheet, odds: AttackOdds) -> Fraction:
    """That they fail the save, and pass it all the same."""
    if not (swing.attack.save and ruleset.attack_rules.can_resist(target)):
        return Fraction(0)
    return _chances(ruleset, swing.but(resist=False), target).get(Landing.HIT, Fraction(0)) - odds.hit


def _draws_on_a_pool(ruleset: Ruleset[Any], swing: Swing) -> bool:
    is_typed = swing.total and swing.attack.main_sum == "up_to"
    return not is_typed and any(each.has_dice for _, each in sums_of(ruleset, swing.use, "up_to").parts)


def _decided_landing(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> Landing | None:
    """Returns how it lands if that takes none of the app's dice."""
    if swing.values.get("roll") is None and target.key not in swing.against and not swing.total:
        return None
    rolled = TypedDice((), lambda sides: 2)
    alone = swing.but(targets=[target], context=replace(swing.context, dice=rolled))
    [blow] = ruleset.attack_rules.land(with_conditions_rolled(alone))
    return None if rolled.results else blow.landing


def attack_odds(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> AttackOdds:
    """Takes a harmful swing that has been prepared, and that affects them. Refuses a roll that its die cannot show."""
    swing = swing.but(context=replace(swing.context, dice=worst))
    lands, drop, conditions = Fraction(0), Fraction(0), defaultdict[str, Fraction](Fraction)
    is_known = True
    for landed, chance in _cases(ruleset, swing, target):
        if landed[0].in_full:
            lands += chance
        for name in {each.use.attack.gives for each in landed if each.use.attack.gives}:
            given = any(each.in_full for each in landed if each.use.attack.gives == name)
            conditions[name] += chance if given and not ruleset.attack_rules.is_immune(target, name) else 0
        dropped = chance_to_drop(ruleset, swing, target, landed) if is_known else None
        is_known, drop = dropped is not None, drop + chance * (dropped or 0)
    return AttackOdds(lands, drop if is_known else None, dict(sorted(conditions.items())))


def _cases(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> Iterator[tuple[list[Landed], Fraction]]:
    """Yields each way in which the attack and its riders can land, but for a miss, with its chance."""
    riders = []
    # Each rider with a save doubles the cases.
    for rider in swing.riders[:MOST_RIDERS]:
        alone = swing.for_rider(rider, target)
        chances = (
            _chances(ruleset, alone, target) if affected_by(ruleset, alone, worst) else {Landing.MISS: Fraction(1)}
        )
        riders.append([(Landed(rider, landing), chance) for landing, chance in chances.items() if chance])
    for landing, chance in _chances(ruleset, swing, target).items():
        if chance and landing is not Landing.MISS:
            for case in product(*riders):
                landed = [Landed(swing.use, landing), *(each for each, _ in case)]
                yield landed, prod((own_chance for _, own_chance in case), start=chance)


def _chances(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> dict[Landing, Fraction]:
    """Over all that the dice of the attacker's conditions can add."""
    bonuses = () if swing.attack.bonus is None else swing.attacker.bonuses("to_hit")
    if not bonuses or swing.conditions_roll is not None or isinstance(swing.values.get("roll"), Total):
        return ruleset.attack_rules.chances(with_conditions_rolled(swing), target)
    found: defaultdict[Landing, Fraction] = defaultdict(Fraction)
    for added, chance in chances_of_bonuses(bonuses).items():
        for landing, own_chance in ruleset.attack_rules.chances(swing.but(to_hit=(("", added),)), target).items():
            found[landing] += chance * own_chance
    return found
