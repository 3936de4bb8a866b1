"""Which dice an attack rolls for its damage or healing, and what they come to."""

from dataclasses import dataclass
from functools import reduce
from itertools import islice
from typing import Any

from engine.attacks.attack import Attack
from engine.attacks.rules import AttackRules, Swing, Use
from engine.dice.amounts import Amount, Part
from engine.dice.damage_sums import DamageParts, damage_parts
from engine.dice.dice import Dice
from engine.dice.sums import DiceExpression, read_sum
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet

NOTHING = Amount(())


@dataclass(slots=True)
class Roll:
    parts: DamageParts
    # What the dice of each part showed.
    shown: list[tuple[int, ...]]
    # Twice as many were rolled, for a critical hit.
    is_doubled: bool = False

    def amount(self, critical_dice: str = "") -> Amount:
        """`critical_dice` is empty for an ordinary hit."""
        parts = []
        for place, (type, expression) in enumerate(self.parts):
            shown = self.shown[place]
            if critical_dice == "double":
                expression = expression.doubled
            elif critical_dice == "highest":
                shown = expression.sides
            elif self.is_doubled:
                shown = _first_halves(expression, shown)
            parts.append(Part(max(int(expression.total_of(shown)), 0), type, shown))
        return Amount(tuple(parts))


def _first_halves(expression: DiceExpression, doubled: tuple[int, ...]) -> tuple[int, ...]:
    """Returns the dice that count for an ordinary hit, where the same roll is critical on someone else."""
    shown = iter(doubled)
    return tuple(die for count, _ in expression.dice for die in list(islice(shown, 2 * count))[:count])


@dataclass(slots=True)
class Sums:
    written: DamageParts = ()
    # What a higher slot adds to the first part. It is rolled after all that is written.
    upcast: tuple[DiceExpression, ...] = ()

    @property
    def parts(self) -> DamageParts:
        if not self.upcast:
            return self.written
        (type, first), *others = self.written
        return ((type, reduce(DiceExpression.plus, self.upcast, first)), *others)

    def roll(self, dice: Dice, *, doubling: bool = False) -> Roll:
        shown = [_throw(expression, dice, doubling) for _, expression in self.written]
        for expression in self.upcast:
            shown[0] += _throw(expression, dice, doubling)
        return Roll(self.parts, shown, doubling)


def _throw(expression: DiceExpression, dice: Dice, doubling: bool) -> tuple[int, ...]:
    return tuple(map(dice, (expression.doubled if doubling else expression).sides))


def sums_of(ruleset: Ruleset[Any], use: Use, name: str) -> Sums:
    """Returns one of an attack's sums by its name, such as "heals", at the level that was paid for."""
    attack = use.attack
    if not (text := name and getattr(attack, name)):
        return Sums()
    written = damage_parts(text, ruleset.damage_types if name == "damage" else ())
    if attack.upcast and use.levels_above and name == attack.main_sum and attack.upcast_adds_to_a_sum:
        return Sums(written, (read_sum(attack.upcast),) * use.levels_above)
    return Sums(written)


def own_sums(ruleset: Ruleset[Any], swing: Swing, target: Sheet) -> Sums:
    """Returns the attack's own damage or healing, if it deals that at once."""
    rules, attack = ruleset.attack_rules, swing.attack
    if attack.ongoing or not attack.damage:
        return sums_of(ruleset, swing.use, "" if attack.ongoing else "heals")
    sums = sums_of(ruleset, swing.use, "damage")
    written = [(type, rules.own_dice(rules.read_dice(each), swing, target)) for type, each in sums.written]
    return Sums(tuple(written), sums.upcast)


def takes_riders(rules: AttackRules, attack: Attack) -> bool:
    """Returns whether it is the kind of attack that conditions add damage to. Riders also ask that it be no area."""
    return attack.bonus is not None or not (rules.rolls_to_hit or attack.helps)


def conditions_sums(ruleset: Ruleset[Any], swing: Swing) -> Sums:
    """Returns the damage that the attacker's conditions add to a hit, oldest first."""
    texts = [changes.damage for changes in swing.attacker.changes.values() if changes.damage]
    if not (texts and swing.attack.deals_ordinary_damage and takes_riders(ruleset.attack_rules, swing.attack)):
        return Sums()
    parts = tuple(part for text in texts for part in damage_parts(text, ruleset.damage_types))
    return _joining(ruleset, swing, Sums(parts))


def rider_sums(ruleset: Ruleset[Any], swing: Swing, rider: Use) -> Sums:
    return Sums() if rider.attack.ongoing else _joining(ruleset, swing, sums_of(ruleset, rider, "damage"))


def _joining(ruleset: Ruleset[Any], swing: Swing, sums: Sums) -> Sums:
    """What has no type takes that of the attack's first part."""
    first_type, read_dice = first_type_of(ruleset, swing.attack), ruleset.attack_rules.read_dice
    return Sums(tuple((type or first_type, read_dice(each)) for type, each in sums.written), sums.upcast)


def first_type_of(ruleset: Ruleset[Any], attack: Attack) -> str:
    return damage_parts(attack.damage, ruleset.damage_types)[0][0] if attack.damage else ""


def is_in_a_total(swing: Swing, rider: Attack) -> bool:
    """A typed total holds the riders that are no more than extra damage. The app rolls the others."""
    depends = rider.save or rider.only or rider.up_to or rider.withers
    return swing.attack.deals_ordinary_damage and rider.deals_ordinary_damage and not depends


def parts_in_a_total(ruleset: Ruleset[Any], swing: Swing) -> DamageParts:
    """Returns all the dice that a typed total stands for."""
    attack = swing.attack
    if attack.main_sum not in ("damage", "heals"):
        return sums_of(ruleset, swing.use, attack.main_sum).parts
    sums = [own_sums(ruleset, swing, swing.targets[0]), conditions_sums(ruleset, swing)]
    sums += [rider_sums(ruleset, swing, rider) for rider in swing.riders if is_in_a_total(swing, rider.attack)]
    return tuple(part for each in sums for part in each.parts)


def typed_amount(swing: Swing) -> Amount:
    return Amount(tuple(Part(amount, type) for type, amount in (swing.total or {}).items()))


def parts_in_words(parts: DamageParts) -> str:
    return " + ".join([f"{expression.text} {type}".strip() for type, expression in parts])
