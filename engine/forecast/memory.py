"""What the rules have returned so far, for one game at one table."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from engine.amounts import Amount
from engine.attack import Attack
from engine.attack_rules import Landing, Swing
from engine.fields import clean
from engine.fight import Fight
from engine.forecast.board import acting
from engine.forecast.dice_tree import Node, TreeDice
from engine.forecast.fighter import Fighter
from engine.passing_time import pass_round
from engine.ruleset import Ruleset
from engine.sheet import Sheet
from engine.table import Table

# One name serves every turn, because `Tactics.after_the_turn` clears what is kept under it.
_ANY_TURN = "now"


def trees() -> defaultdict[Any, Node]:
    return defaultdict(Node)


class KnownFighter(Fighter):
    """There is one for each different sheet, so that it can be a key that is compared by identity."""

    # The same for all whose sheets differ only in what rolls ignore.
    stance: int
    # Whether a turn or a round that passes can change them.
    restless: bool
    # Whether another's turn can.
    timed: bool


@dataclass(eq=False)
class KnownHit:
    """An amount that has landed in a certain way."""

    landing: Landing
    amount: Amount
    # By target.
    results: defaultdict[KnownFighter, Node] = field(default_factory=trees)


@dataclass(eq=False)
class KnownAttack:
    # With no attacker and no targets.
    swing: Swing
    # By the stances of the attacker and the targets.
    landings: defaultdict[tuple[int, ...], Node] = field(default_factory=trees)
    # By how it landed on each target.
    amounts: defaultdict[tuple[Landing, ...], Node] = field(default_factory=trees)
    hits: dict[Hashable, KnownHit] = field(default_factory=dict)
    # The attacker once they have spent a use of it.
    spent: dict[KnownFighter, KnownFighter] = field(default_factory=dict)

    def hit(self, landing: Landing, amount: Amount) -> KnownHit:
        key = landing, *((part.type, part.amount) for part in amount.parts)
        return self.hits.get(key) or self.hits.setdefault(key, KnownHit(landing, amount))


@dataclass(eq=False)
class KnownPass:
    """The passing of one turn."""

    # Those whose turn ends or starts, or everyone if the round ends.
    involved: tuple[int, ...]
    # By those of them who are restless.
    results: defaultdict[tuple[KnownFighter, ...], Node] = field(default_factory=trees)


@dataclass(eq=False)
class Position:
    """How far a round has come."""

    # The values of the `Fight` that say so.
    values: dict[str, Any]
    acting: tuple[int, ...]
    done: frozenset[int]
    # By who takes no turns.
    passes: dict[frozenset[int], KnownPass] = field(default_factory=dict)


class Memory:
    def __init__(self, ruleset: Ruleset[Any], table: Table, chance: Random) -> None:
        self.ruleset, self.dice = ruleset, TreeDice(chance)
        self.table = replace(table, dice=self.dice)
        self.forget()

    def forget(self) -> None:
        """Call it only between fights."""
        self.dice.learned = 0
        # By the action's name, its target and its helper's stance.
        self.actions = trees()
        # A fighter with some of their values changed.
        self.changed: dict[Hashable, KnownFighter] = {}
        self._fighters: dict[Hashable, KnownFighter] = {}
        self._stances: dict[Hashable, int] = {}
        self._positions: dict[Hashable, Position] = {}
        self._attacks: dict[Attack, KnownAttack] = {}
        # By `id`, which is quicker than hashing. Each entry keeps its object alive, and so its id taken.
        self._openings: dict[int, tuple[Fight, dict[int, KnownFighter]]] = {}
        self._attacks_by_id: dict[int, tuple[Attack, KnownAttack]] = {}

    def opening(self, fight: Fight) -> dict[int, KnownFighter]:
        """Returns the fighters with whom each play of this fight begins."""
        if id(fight) not in self._openings:
            self._openings[id(fight)] = fight, {key: self.fighter(sheet) for key, sheet in fight.sheets.items()}
        return self._openings[id(fight)][1]

    def fighter(self, sheet: Sheet) -> KnownFighter:
        if sheet.serial and not (sheet.owed or sheet.effects or sheet.conditions):
            # It numbers nothing now, and would tell sheets apart that are alike.
            sheet = sheet.but(serial=0)
        # An owed roll's facts cannot be hashed, and a fight never changes anyone's attacks.
        values = vars(sheet) | {"owed": repr(sheet.owed), "attacks": None}
        key = tuple(values.values())
        return self._fighters.get(key) or self._fighters.setdefault(key, self._new_fighter(sheet, values))

    def _new_fighter(self, sheet: Sheet, values: dict[str, Any]) -> KnownFighter:
        fighter = KnownFighter(self.ruleset, self.table, sheet)
        stance = tuple((values | dict.fromkeys(self.ruleset.tactics.rolls_ignore)).values())
        fighter.stance = self._stances.setdefault(stance, len(self._stances))
        fighter.timed = bool(sheet.conditions or sheet.effects)
        fighter.restless = fighter.timed or self._is_changed_by_a_round(sheet)
        self.dice.learned += 10
        return fighter

    def _is_changed_by_a_round(self, sheet: Sheet) -> bool:
        rolled = []

        def dice(sides: int) -> int:
            rolled.append(sides)
            return 1

        outcomes = pass_round(self.ruleset, replace(self.table, dice=dice), sheet)
        return bool(rolled) or any(each.sheet is not sheet and each.sheet != sheet for each in outcomes)

    def attack(self, attack: Attack) -> KnownAttack:
        if known := self._attacks_by_id.get(id(attack)):
            return known[1]
        values = clean(self.ruleset.attack_rules.fields(None), {})
        swing = Swing(attacker=None, attack=attack, targets=(), table=self.table, values=values, turn=_ANY_TURN)
        self._attacks_by_id[id(attack)] = attack, self._attacks.setdefault(attack, KnownAttack(swing))
        return self._attacks[attack]

    def position(self, fight: Fight) -> Position:
        key = fight.order, fight.turn, fight.done, fight.delaying, fight.awaits_initiative
        if key not in self._positions:
            values = dict(zip(("order", "turn", "done", "delaying", "awaits_initiative"), key, strict=True))
            self._positions[key] = Position(values, acting(fight), fight.done)
            self.dice.learned += 5
        return self._positions[key]
