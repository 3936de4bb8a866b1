"""What a game says about attacks. `engine.attacks.making` plays one by it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any

from engine.attacks.attack import Attack
from engine.common_fields import D20, MODIFIER, SPARE
from engine.context import Context
from engine.dice.dice import plain_die
from engine.dice.sums import DiceExpression
from engine.fields import Field, Values
from engine.sheet.sheet import Owed, Sheet


class Landing(StrEnum):
    MISS = "miss"
    HALF = "half"
    HIT = "hit"
    CRITICAL = "critical"


@dataclass(frozen=True, kw_only=True, slots=True)
class Swing:
    """One attack that is about to be made, with all that the table said of it."""

    attacker: Any
    attack: Attack
    targets: Sequence[Any]
    context: Context
    # For the fields of the game's `AttackRules`.
    values: Values
    # The die that a target typed to defend or to save, by their key.
    against: Mapping[int, int] = field(default_factory=dict)
    # The damage dice in the order written, or what they came to for each type.
    rolls: Sequence[int] = ()
    total: Mapping[str, int] | None = None
    # Names the turn under way, if there is one.
    turn: str = ""
    # Those who attack the same target in the same action, in a game that has that.
    others: Sequence[tuple[Any, Attack]] = ()


@dataclass(frozen=True, slots=True)
class Blow:
    """How an attack lands on one target."""

    target: Any
    landing: Landing
    # For the attack's event: "die", "terms" and "against" of the roll to hit, or the same of a "save".
    facts: dict[str, Any] = field(default_factory=dict)


def always_lands(swing: Swing) -> list[Blow]:
    return [Blow(target, Landing.HIT) for target in swing.targets]


@dataclass(frozen=True, kw_only=True)
class AttackRules:
    """Without `land`, every attack hits."""

    # Returns what the attacker can say of this attack. Given no attack, all that they can say of any.
    fields: Callable[[Attack | None], tuple[Field, ...]] = lambda attack: (SPARE,)
    # Returns the die that each target rolls against this attack, such as "d20", if they roll one.
    targets_die: Callable[[Attack], str] = lambda attack: ""
    can_attack: Callable[[Any], bool] = lambda sheet: sheet.conscious
    # Rolls to hit, or for each target's save.
    land: Callable[[Swing], list[Blow]] = always_lands
    # Returns the chance of each way in which `land` could land on one of the targets, given any dice that were typed.
    chances: Callable[[Swing, Any], dict[Landing, Fraction]] = lambda swing, target: {Landing.HIT: Fraction(1)}
    # Returns what the attacker should know before they roll, such as why they have advantage. Players read it too.
    note: Callable[[Swing], str] = lambda swing: ""
    # Returns what is rolled in place of the damage as it is written.
    damage_dice: Callable[[DiceExpression, Values], DiceExpression] = lambda written, values: written
    # What a critical hit does to the dice: "double" rolls twice as many, and "highest" takes each at its highest.
    critical_dice: str = ""
    # Whether an area's damage is rolled anew for each target.
    rolls_for_each: bool = False
    # Whether several can attack one target in one action, in which only the highest roll counts.
    can_join: bool = False
    # Returns the values for the game's "damage" action, beside the amount and sparing.
    hit_values: Callable[[Attack, Landing], Values] = lambda attack, landing: {}
    # Returns the chance that a roll which the hit has newly made them owe drops them.
    chance_to_fall_later: Callable[[Any, Sequence[Owed], Context], Fraction] = lambda sheet, owed, context: Fraction(0)


def d20_against_defense(judge: Callable[[int, bool], Landing], **details: Any) -> AttackRules:
    """Returns the rules of a plain d20 + bonus against Defense, 10 if empty.

    `judge` is given the die, and whether the total was enough.
    """

    def landing(swing: Swing, target: Sheet, die: int) -> Landing:
        total = die + (swing.attack.bonus or 0) + swing.values["modifier"]
        return judge(die, total >= _defense(target))

    def land(swing: Swing) -> list[Blow]:
        if swing.attack.bonus is None:
            return always_lands(swing)
        typed = swing.values["roll"]
        die = plain_die(20, typed, swing.context.dice)
        terms = [["bonus", swing.attack.bonus], ["modifier", swing.values["modifier"]]]
        facts = {"die": die, "terms": terms, "typed": typed is not None}
        return [Blow(each, landing(swing, each, die), facts | {"against": _defense(each)}) for each in swing.targets]

    def chances(swing: Swing, target: Sheet) -> dict[Landing, Fraction]:
        if swing.attack.bonus is None:
            return {Landing.HIT: Fraction(1)}
        if swing.values["roll"] is not None:
            return {landing(swing, target, plain_die(20, swing.values["roll"], swing.context.dice)): Fraction(1)}
        faces = Counter(landing(swing, target, die) for die in range(1, 21))
        return {each: Fraction(count, 20) for each, count in faces.items()}

    def fields(attack: Attack | None) -> tuple[Field, ...]:
        return (SPARE,) if attack and attack.bonus is None else (D20, MODIFIER, SPARE)

    return AttackRules(fields=fields, land=land, chances=chances, **details)


def _defense(sheet: Sheet) -> int:
    return 10 if sheet.defense is None else sheet.defense
