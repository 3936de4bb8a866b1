"""The exact chances that an attack hits a target, and that it drops them."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import Any

from engine.attacks.making import land_amount, parts_of, typed_amount
from engine.attacks.rules import Landing, Swing
from engine.dice.amounts import Amount, Part
from engine.dice.dice import TypedDice
from engine.dice.percent import percent
from engine.preview import outcome_in_words
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet

# Beyond this many different rolls, working out the chance to drop someone would keep the table waiting.
_MOST_CASES = 1500

_LANDED = {Landing.MISS: "missed", Landing.HIT: "hit", Landing.CRITICAL: "a critical hit"}
_SAVED = {Landing.MISS: "saves", Landing.HALF: "saves for half", Landing.HIT: "fails the save"}

# In how many ways the dice give each total.
Ways = dict[int, int]


@dataclass(frozen=True)
class AttackOdds:
    hit: Fraction
    # For someone who is down already, of dying. None if it is too much work.
    drop: Fraction | None


def odds_in_words(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> str:
    """Once the dice that decide it have been typed, says how it lands in place of the chance that it does."""
    try:
        landing = _decided_landing(ruleset, swing, target)
        odds = attack_odds(ruleset, swing, target)
    except Refusal as refusal:
        return str(refusal)
    if landing:
        words = [_SAVED[landing] if swing.attack.save else _LANDED[landing]]
    elif swing.attack.save:
        words = [f"fails the save {percent(odds.hit)}"]
    else:
        words = [] if odds.hit == 1 else [f"hit {percent(odds.hit)}"]
    if swing.total and landing in (Landing.HIT, Landing.HALF):
        context = replace(swing.context, dice=lambda sides: 1)
        hit = land_amount(ruleset, replace(swing, context=context), target, landing, typed_amount(swing.total))
        words.append(outcome_in_words(ruleset, target, hit))
    elif odds.drop is not None and landing is not Landing.MISS:
        words.append(f"{'dropped' if target.conscious else 'killed'} {percent(odds.drop)}")
    return " · ".join(words)


def _decided_landing(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> Landing | None:
    """Returns how it lands if that takes none of the app's dice."""
    if swing.values.get("roll") is None and target.key not in swing.against and not swing.total:
        return None
    rolled = TypedDice((), lambda sides: 2)
    alone = replace(swing, targets=[target], context=replace(swing.context, dice=rolled))
    [blow] = ruleset.attack_rules.land(alone)
    return None if rolled.results else blow.landing


def attack_odds(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> AttackOdds:
    """Takes a harmful swing that has been prepared. Refuses a typed roll that its die cannot show."""
    swing = replace(swing, context=replace(swing.context, dice=lambda sides: 1))
    chances = ruleset.attack_rules.chances(swing, target)
    hit = chances.get(Landing.HIT, Fraction(0)) + chances.get(Landing.CRITICAL, Fraction(0))
    drop = Fraction(0)
    for landing, chance in chances.items():
        if chance and landing is not Landing.MISS:
            if not (parts := _ways_by_type(ruleset, swing, landing)):
                return AttackOdds(hit, None)
            drop += chance * _chance_to_drop(ruleset, swing, target, landing, parts)
    return AttackOdds(hit, drop)


def _ways_by_type(ruleset: Ruleset[Any], swing: Swing, landing: Landing) -> list[tuple[str, Ways]]:
    """Returns nothing if there are too many cases, or they are not alike. The widest part is last."""
    parts = list(parts_of(ruleset, swing.attack, swing.values))
    if swing.rolls or any(attack.bypass != swing.attack.bypass for _, attack in swing.others):
        return []
    for _, attack in swing.others:
        parts = [("", parts[0][1].or_higher(parts_of(ruleset, attack, swing.values)[0][1]))]
    critical_dice = ruleset.attack_rules.critical_dice if landing is Landing.CRITICAL else ""
    if critical_dice == "highest":
        return [(type, {max(int(each.total(lambda sides: sides)), 0): 1}) for type, each in parts]
    if swing.total:
        return [(type, {total: 1}) for type, total in swing.total.items()]
    if critical_dice == "double":
        parts = [(type, each.doubled) for type, each in parts]
    widths = sorted(sum(count * (sides - 1) for count, sides in each.dice) + 1 for _, each in parts)
    if max(widths[-1], prod(widths[:-1]) * widths[-1].bit_length()) > _MOST_CASES:
        return []
    return sorted(((type, _not_below_zero(each.ways())) for type, each in parts), key=lambda part: len(part[1]))


def _not_below_zero(ways: Ways) -> Ways:
    raised: Counter[int] = Counter()
    for total in sorted(ways):
        raised[max(total, 0)] += ways[total]
    return raised


def _chance_to_drop(
    ruleset: Ruleset[Any], swing: Swing, target: Sheet, landing: Landing, parts: list[tuple[str, Ways]]
) -> Fraction:
    def chance_with(*totals: int) -> Fraction:
        amount = Amount(tuple(Part(total, type) for total, (type, _) in zip(totals, parts, strict=True)))
        after = land_amount(ruleset, swing, target, landing, amount).sheet
        if not target.conscious:
            return Fraction(after.dead)
        if not after.conscious:
            return Fraction(1)
        return ruleset.attack_rules.chance_to_fall_later(after, after.owed_since(target), swing.context)

    *firsts, last = (ways for _, ways in parts)
    if not firsts:
        return Fraction(sum(count * chance_with(total) for total, count in last.items()), sum(last.values()))
    # Where damage has types, more of it never does less. So the least of the last part that drops them is searched for.
    totals, dropping = list(last), 0
    for case in product(*(ways.items() for ways in firsts)):
        least = bisect_left(totals, Fraction(1), key=partial(chance_with, *(total for total, _ in case)))
        dropping += prod(count for _, count in case) * sum(last[total] for total in totals[least:])
    return Fraction(dropping, prod(sum(ways.values()) for _, ways in parts))
