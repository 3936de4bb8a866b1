"""What the rules have returned so far, for one game at one table."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from engine.amounts import Amount
from engine.attack import Attack
from engine.attack_rules import Landing, Swing
from engine.fields import clean
from engine.fight import Fight
from engine.forecast.dice_tree import Node, TreeDice
from engine.forecast.fighter import Fighter
from engine.ruleset import Ruleset
from engine.sheet import Sheet
from engine.table import Table
from engine.turns import end_turn, start_turn

# One name serves every turn, because `Tactics.after_the_turn` clears what is kept under it.
_ANY_TURN = "now"
_POSITION = ("order", "turn", "done", "delaying", "awaits_initiative")


def trees() -> defaultdict[Any, Node]:
    return defaultdict(Node)


class KnownFighter(Fighter):
    """There is one for each different sheet, so that it can be a key that is compared by identity."""

    # The same for all whose sheets differ only in what rolls ignore.
    stance: int
    # Whether any turn can change them, whoever's it is.
    timed: bool
    # Whether the start of their turn can, its end, and a round's end.
    changes_at_start: bool
    changes_at_end: bool
    changes_with_round: bool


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

    # The keys of those whose turn ends, and of those whose turn starts unless something happens first.
    ending: tuple[int, ...]
    starting: tuple[int, ...]
    ends_the_round: bool
    # By those whom it can change.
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
    # Those in mid-round again, by who is next, which is all that then matters.
    passes_to: dict[tuple[int, ...], KnownPass] = field(default_factory=dict)

    def add_pass(self, fight: Fight, out: frozenset[int]) -> KnownPass:
        key = fight.next_to_act()
        first = fight.but(done=frozenset()).next_to_act() if key is None else key
        ending = (*fight.members(self.acting[0]), *fight.delaying)
        known = KnownPass(ending, fight.but(turn=first).acting, ends_the_round=key is None)
        self.passes[out] = known if known.ends_the_round else self.passes_to.setdefault(known.starting, known)
        return self.passes[out]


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
        # By `id`, which is quicker than hashing. The openings keep their fights and attacks alive, and the ids taken.
        self._openings: dict[int, tuple[Fight, dict[int, KnownFighter]]] = {}
        self.attacks_by_id: dict[int, KnownAttack] = {}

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
        moments = (changes or fighter.timed for changes in self._changes_at_each_moment(sheet))
        fighter.changes_at_start, fighter.changes_at_end, fighter.changes_with_round = moments
        fighter.restless = fighter.changes_at_start or fighter.changes_at_end or fighter.changes_with_round
        self.dice.learned += 10
        return fighter

    def _changes_at_each_moment(self, sheet: Sheet) -> Iterator[bool]:
        """A rule that rolls a die is taken to change them."""
        rolled = []

        def dice(sides: int) -> int:
            rolled.append(sides)
            return 1

        ruleset, table = self.ruleset, replace(self.table, dice=dice)
        for rule in (start_turn, end_turn, lambda ruleset, table, sheet: ruleset.end_round(sheet, table)):
            after = rule(ruleset, table, sheet).sheet
            yield bool(rolled) or (after is not sheet and after != sheet)

    def attack(self, attack: Attack) -> KnownAttack:
        values = clean(self.ruleset.attack_rules.fields(None), {})
        swing = Swing(attacker=None, attack=attack, targets=(), table=self.table, values=values, turn=_ANY_TURN)
        known = self.attacks_by_id[id(attack)] = self._attacks.setdefault(attack, KnownAttack(swing))
        return known

    def position(self, fight: Fight) -> Position:
        values = fight.order, fight.turn, fight.done, fight.delaying, fight.awaits_initiative
        acting = fight.acting
        if (key := (values, acting)) not in self._positions:
            self._positions[key] = Position(dict(zip(_POSITION, values, strict=True)), acting, fight.done)
            self.dice.learned += 10
        return self._positions[key]
