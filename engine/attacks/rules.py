"""What a game says about attacks. `engine.attacks.making` plays one by it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from engine.attacks.attack import Attack
from engine.attacks.spell_attack import SpellAttack
from engine.checks.held_attack import AskedSave
from engine.common_fields import D20, MODIFIER, SPARE
from engine.context import Context
from engine.copying import Copyable
from engine.dice.amounts import Amount
from engine.dice.dice import Total
from engine.dice.sums import DiceExpression
from engine.dice.throws import Throw, throw
from engine.fields import Field, Values
from engine.outcome import Outcome
from engine.sheet.conditions import add_condition
from engine.sheet.effects import add_effect
from engine.sheet.sheet import Owed, Sheet
from engine.text.words import listed

# `add_condition` or `add_effect`, or a game's own in their place.
Giver = Callable[..., Outcome[Any]]


class Landing(StrEnum):
    MISS = "miss"
    HALF = "half"
    HIT = "hit"
    CRITICAL = "critical"


class Use(NamedTuple):
    """An attack or a rider, with the level of the slot that pays for it."""

    attack: Attack
    level: int | None = None

    @property
    def levels_above(self) -> int:
        """How many times its `upcast` is added."""
        if not (self.level and self.attack.slot):
            return 0
        above = self.level - self.attack.slot
        return above // self.attack.upcast_every if isinstance(self.attack, SpellAttack) else above


@dataclass(kw_only=True)
class Swing(Copyable):
    """One attack that is about to be made, with all that the table said of it."""

    attacker: Any
    attack: Attack
    targets: Sequence[Any]
    context: Context
    # For the fields of the game's `AttackRules`.
    values: Values
    # The die or total that a target typed to defend or to save, by their key. It serves for every save of theirs.
    against: Mapping[int, int | Total] = field(default_factory=dict)
    # The saves that were rolled while it was held, with all that was added to them. Their dice are in `against`.
    answers: Mapping[int, AskedSave] = field(default_factory=dict)
    # The damage dice in order, or else what they came to, as it was typed.
    rolls: Sequence[int | Total] = ()
    typed_total: str = ""
    # What the dice that their conditions add to the roll to hit came to.
    conditions_roll: int | None = None
    # The names of the riders that the attacker adds.
    adding: Sequence[str] = ()
    # Of the slot: the attack's if it takes one, and otherwise a rider's.
    level: int | None = None
    # The GM's word on whether a target who fails a save spends a legendary resistance.
    resist: bool | None = None
    # Those who attack the same target in the same action, in a game that has that.
    others: Sequence[tuple[Any, Attack]] = ()

    # The fight fills these in: a name for the turn under way, what the attacker has made in it, and who else is there.
    turn: str = ""
    made: Sequence[str] = ()
    combatants: Callable[[], Iterable[Any]] = tuple
    # And the rules these: what comes with a hit, the typed total by type, and what conditions add to the roll to hit.
    riders: tuple[Use, ...] = ()
    total: Mapping[str, int] | None = None
    to_hit: tuple[tuple[str, int], ...] = ()

    @property
    def use(self) -> Use:
        return Use(self.attack, self.level)

    @property
    def attackers(self) -> list[tuple[Any, Attack]]:
        return [(self.attacker, self.attack), *self.others]

    @property
    def total_holds_conditions_dice(self) -> bool:
        """Whether the roll to hit was typed as a total, and nobody said what their conditions' dice added to it."""
        if not isinstance(self.values.get("roll"), Total) or self.conditions_roll is not None:
            return False
        return any(bonus.has_dice for _, bonus in self.attacker.bonuses("to_hit"))

    def for_rider(self, rider: Use, target: Any) -> "Swing":
        """Returns the rider as an attack of its own, whose save is made like any other."""
        attack = rider.attack.but(magical=rider.attack.magical or self.attack.magical)
        return self.but(attack=attack, level=rider.level, targets=[target], riders=(), total=None)

    def causes_of_edge(self) -> tuple[list[str], list[str]]:
        """Returns what gives advantage and what disadvantage, as far as the attack and conditions' changes say."""
        # One die serves all the targets of an area, so only a lone target can change it.
        target = self.targets[0] if len(self.targets) == 1 else None
        if not (self.attack.edge or self.attacker.conditions or (target and target.conditions)):
            return [], []
        causes: dict[str, list[str]] = {"advantage": [], "disadvantage": [], "": []}
        causes[self.attack.edge].append(f"it is {self.attack.name}")
        for name, changes in self.attacker.changes.items():
            causes[changes.attacks].append(f"{self.attacker.name} is {name}")
        if target:
            for name, changes in target.changes.items():
                causes[changes.attacked].append(f"{target.name} is {name}")
        return causes["advantage"], causes["disadvantage"]


def edge_from(helps: Sequence[str], hinders: Sequence[str]) -> str:
    """Any advantage and any disadvantage cancel."""
    if bool(helps) == bool(hinders):
        return ""
    return "advantage" if helps else "disadvantage"


def edge_in_words(helps: Sequence[str], hinders: Sequence[str]) -> str:
    if helps and hinders:
        return f"One die: {listed(helps)}, but {listed(hinders)}"
    return f"{edge_from(helps, hinders).capitalize()}: {listed(helps or hinders)}" if helps or hinders else ""


@dataclass(slots=True)
class Blow:
    """How an attack lands on one target."""

    target: Any
    landing: Landing
    # For the attack's event: "die", "terms" and "against" of the roll to hit, or the same of a "save".
    facts: dict[str, Any] = field(default_factory=dict)
    # It is critical by a die of the app's, which whoever typed the damage could not foresee.
    unforeseen: bool = False

    def on(self, target: Any) -> "Blow":
        """Returns it with its target as they stand now."""
        return Blow(target, self.landing, self.facts, self.unforeseen)


def always_lands(swing: Swing) -> list[Blow]:
    return [Blow(target, Landing.HIT) for target in swing.targets]


@dataclass(frozen=True, kw_only=True, eq=False, slots=True)
class AttackRules:
    """Without `land`, every attack hits."""

    # Returns what the attacker can say of this attack. Given no attack, all that they can say of any.
    fields: Callable[[Attack | None], tuple[Field, ...]] = lambda attack: (SPARE,)
    # Returns the die that each target rolls against this attack, such as "d20", if they roll one.
    targets_die: Callable[[Attack], str] = lambda attack: ""
    can_attack: Callable[[Any], bool] = lambda sheet: sheet.can_act
    # Rolls to hit, or for each target's save.
    land: Callable[[Swing], list[Blow]] = always_lands
    # Returns the chance of each way in which `land` could land on one of the targets, given any dice that were typed.
    chances: Callable[[Swing, Any], dict[Landing, Fraction]] = lambda swing, target: {Landing.HIT: Fraction(1)}
    # Returns what the attacker should know before they roll, such as why they have advantage. Players read it too.
    note: Callable[[Swing], str] = lambda swing: ""
    # Without a roll to hit, riders and conditions' damage go with any attack, and not only with one that has a bonus.
    rolls_to_hit: bool = True
    # Returns what any damage means as it is written, and then what is rolled in place of an attack's own at a target.
    read_dice: Callable[[DiceExpression], DiceExpression] = lambda written: written
    own_dice: Callable[[DiceExpression, Swing, Any], DiceExpression] = lambda written, swing, target: written
    # What a critical hit does to the dice: "double" rolls twice as many, and "highest" takes each at its highest.
    critical_dice: str = ""
    # Whether an area's damage is rolled anew for each target.
    rolls_for_each: bool = False
    # Whether several can attack one target in one action, in which only the highest roll counts.
    can_join: bool = False
    # Returns the values for the game's "damage" action, beside the amount and sparing.
    hit_values: Callable[[Attack, Landing], Values] = lambda attack, landing: {}
    # Plays what else paying for an attack does to its user.
    on_paying: Callable[[Any, Context, Attack], Outcome[Any]] = lambda sheet, context, attack: Outcome(sheet)
    # Plays what a spell by name then does to its caster, whether or not it lands.
    begin_spell: Callable[[Any, Context, Use], Outcome[Any]] = lambda sheet, context, use: Outcome(sheet)
    # Returns whether it can do anything to a creature of the target's kind.
    affects: Callable[[Attack, Any], bool] = lambda attack, target: True
    takes_half: Callable[[Attack, Any, Landing], bool] = lambda attack, target, landing: landing is Landing.HALF
    # For the games whose attacks can do these. `wither` is given the damage of the attack or rider that withers.
    kill: Callable[[Any], Outcome[Any]] = Outcome
    wither: Callable[[Any, Swing, Amount], Outcome[Any]] = lambda sheet, swing, amount: Outcome(sheet)
    # Returns whether they have a legendary resistance left, of which the GM then has a say.
    can_resist: Callable[[Any], bool] = lambda sheet: False
    is_immune: Callable[[Any, str], bool] = lambda sheet, condition: False
    # Given the attack's user, the attack and the type of its damage, returns the rules that give what it leaves.
    givers: Callable[[Any, Attack, str], tuple[Giver, Giver]] = lambda user, attack, type: (add_condition, add_effect)
    # Returns the chance that a roll which the hit has newly made them owe drops them.
    chance_to_fall_later: Callable[[Any, Sequence[Owed], Context], Fraction] = lambda sheet, owed, context: Fraction(0)


def d20_against_defense(judge: Callable[[int | None, bool], Landing], **details: Any) -> AttackRules:
    """Returns the rules of a plain d20 + bonus against Defense, 10 if empty.

    `judge` is given the die, or None if a typed total does not tell it, and whether the total was enough.
    """

    def terms(swing: Swing) -> list[tuple[str, int]]:
        return [("bonus", swing.attack.bonus or 0), *swing.to_hit, ("modifier", swing.values["modifier"])]

    def roll_to_hit(swing: Swing) -> Throw:
        typed, hides_the_die = swing.values["roll"], swing.total_holds_conditions_dice
        return throw(20, typed, swing.context.dice, terms(swing), with_other_dice=hides_the_die)

    def landing(target: Sheet, thrown: Throw) -> Landing:
        return judge(thrown.die, thrown.total >= target.defense_now(10))

    def land(swing: Swing) -> list[Blow]:
        if swing.attack.bonus is None:
            return always_lands(swing)
        thrown = roll_to_hit(swing)
        return [
            Blow(each, landing(each, thrown), thrown.facts | {"against": each.defense_now(10)})
            for each in swing.targets
        ]

    def chances(swing: Swing, target: Sheet) -> dict[Landing, Fraction]:
        if swing.attack.bonus is None:
            return {Landing.HIT: Fraction(1)}
        if swing.values["roll"] is not None:
            return {landing(target, roll_to_hit(swing)): Fraction(1)}
        faces = Counter(landing(target, Throw(die, terms(swing), None)) for die in range(1, 21))
        return {each: Fraction(count, 20) for each, count in faces.items()}

    def fields(attack: Attack | None) -> tuple[Field, ...]:
        return (SPARE,) if attack and attack.bonus is None else (D20, MODIFIER, SPARE)

    return AttackRules(fields=fields, land=land, chances=chances, **details)
