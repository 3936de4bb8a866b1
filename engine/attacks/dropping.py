"""The exact chance that an attack which has landed drops its target."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import Any

from engine.attacks.damage import conditions_sums, is_in_a_total, own_sums, rider_sums
from engine.attacks.rules import Landing, Swing
from engine.attacks.striking import Landed, hit
from engine.dice.amounts import Amount, Part
from engine.dice.damage_sums import DamageParts
from engine.dice.dice import best
from engine.dice.sums import DiceExpression, read_sum
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet

# Beyond this many different rolls, working out the chance to drop someone would keep the table waiting.
_MOST_CASES = 1500
MOST_RIDERS = 4
# In how many ways the dice give each total.
Ways = dict[int, int]


def chance_to_drop(ruleset: Ruleset[Any], swing: Swing, target: Sheet, landed: Sequence[Landed]) -> Fraction | None:
    """Returns None if there are too many cases, or more than a hit could drop them."""
    attacks = [each.use.attack for each in landed]
    if len(swing.riders) > MOST_RIDERS or any(each.up_to for each in attacks[1:]):
        return None
    if any(each.use.attack.kills and each.in_full for each in landed):
        return Fraction(1)
    if any(each.drains or (each.withers and not target.conscious) for each in attacks):
        return None
    if swing.rolls or any(attack.bypass != swing.attack.bypass for _, attack in swing.others):
        return None
    if swing.others and (swing.riders or any(sheet.changes for sheet, _ in swing.attackers)):
        return None
    if (parts := _ways_by_type(ruleset, swing, target, landed)) is None:
        return None
    return _chance_of_the_hit(ruleset, swing, target, landed[0].landing, parts) if parts else Fraction(0)


def _ways_by_type(
    ruleset: Ruleset[Any], swing: Swing, target: Sheet, landed: Sequence[Landed]
) -> list[tuple[str, Ways]] | None:
    """Returns the hit's damage after any halving, with the widest type last. None if there are too many cases."""
    by_type: dict[str, Ways] = {}
    for each, parts, critical_dice in _dice_of_the_hit(ruleset, swing, target, landed):
        if sum(count * (sides - 1) for _, dice in parts for count, sides in dice.dice) > _MOST_CASES // 2:
            return None
        own: dict[str, Ways] = {}
        for type, dice in parts:
            own[type] = _added(own.get(type, {0: 1}), _ways(dice, critical_dice))
        for type, ways in own.items():
            if ruleset.attack_rules.takes_half(each.use.attack, target, each.landing):
                ways = _changed(ways, lambda total: total // 2)
            by_type[type] = _added(by_type.get(type, {0: 1}), ways)
    widths = sorted(map(len, by_type.values()))
    if widths and max(widths[-1], prod(widths[:-1]) * widths[-1].bit_length()) > _MOST_CASES:
        return None
    return sorted(by_type.items(), key=lambda part: len(part[1]))


def _dice_of_the_hit(
    ruleset: Ruleset[Any], swing: Swing, target: Sheet, landed: Sequence[Landed]
) -> Iterator[tuple[Landed, DamageParts, str]]:
    """Yields the dice of the attack and of each rider that adds to the hit, and what a critical does to them."""
    own, *riders = landed
    critical_dice = ruleset.attack_rules.critical_dice if own.landing is Landing.CRITICAL else ""
    total = swing.total if critical_dice != "highest" and swing.attack.deals_ordinary_damage else None
    if total:
        yield own, tuple((type, read_sum(str(amount))) for type, amount in total.items()), ""
    elif swing.attack.deals_ordinary_damage:
        parts = own_sums(ruleset, swing, target).parts
        for sheet, attack in swing.others:
            [(_, theirs)] = own_sums(ruleset, swing.but(attacker=sheet, attack=attack), target).parts
            parts = (("", parts[0][1].or_higher(theirs)),)
        yield own, parts + conditions_sums(ruleset, swing).parts, critical_dice
    for rider in riders:
        attack = rider.use.attack
        if (
            attack.deals_ordinary_damage
            and rider.landing is not Landing.MISS
            and not (total and is_in_a_total(swing, attack))
        ):
            yield rider, rider_sums(ruleset, swing, rider.use).parts, "" if attack.save else critical_dice


def _ways(dice: DiceExpression, critical_dice: str) -> Ways:
    if critical_dice == "highest":
        return {max(int(dice.total(best)), 0): 1}
    return _changed((dice.doubled if critical_dice == "double" else dice).ways(), lambda total: max(total, 0))


def _added(ways: Ways, others: Ways) -> Ways:
    summed: Counter[int] = Counter()
    for (total, count), (other, other_count) in product(ways.items(), others.items()):
        summed[total + other] += count * other_count
    return dict(sorted(summed.items()))


def _changed(ways: Ways, change: Callable[[int], int]) -> Ways:
    """Returns the ways of what each total is changed to, lowest first."""
    changed: Counter[int] = Counter()
    for total in sorted(ways):
        changed[change(total)] += ways[total]
    return changed


def _chance_of_the_hit(
    ruleset: Ruleset[Any], swing: Swing, target: Sheet, landing: Landing, parts: list[tuple[str, Ways]]
) -> Fraction | None:
    def chance_with(*totals: int) -> Fraction:
        amount = Amount(tuple(Part(total, type) for total, (type, _) in zip(totals, parts, strict=True)))
        after = hit(ruleset, swing, target, landing, amount).sheet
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
        if least and chance_with(*(total for total, _ in case), totals[least - 1]):
            # A roll that they would owe could drop them too.
            return None
        dropping += prod(count for _, count in case) * sum(last[total] for total in totals[least:])
    return Fraction(dropping, prod(sum(ways.values()) for _, ways in parts))
