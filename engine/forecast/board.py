"""One simulated fight as it stands, and the moves that can be made in it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from engine import turns
from engine.attack import Attack
from engine.fields import Values
from engine.fight import Fight, Result
from engine.forecast.fighter import Fighter
from engine.helping import HELPER
from engine.outcome import Outcome
from engine.sheet import Sheet

F = TypeVar("F", bound=Fighter)


class Board(Generic[F]):
    """Every move is one of the `Fight`'s own. The rest is an index of who is up and who is down."""

    def __init__(self, fight: Fight, fighters: Mapping[int, F], fighter: Callable[[Sheet], F]) -> None:
        """`fighters` are those of the fight as it is, and `fighter` makes one of a new sheet."""
        self.fighter = fighter
        self.fighters = dict(fighters)
        # The keys of those who have an action to take at once, of heroes who have fallen, and of all who take no turns.
        self.due = {key for key, each in self.fighters.items() if each.due}
        self.fallen = {key for key, each in self.fighters.items() if each.is_hero and not each.conscious}
        self.out = frozenset(key for key, each in self.fighters.items() if not each.takes_turns)
        self.restless = {key for key, each in self.fighters.items() if each.restless}
        self.scars = 0
        self._fight = fight
        self.round, self.order, self.acting, self.done = fight.round, fight.order, fight.acting, fight.done
        self._index()

    @property
    def fight(self) -> Fight:
        return self._fight

    def pass_turn(self) -> None:
        """Starts the fight, rolls the initiative that a round awaits, or gives the next turn."""
        fight = self.fight
        if not fight.round:
            self.take(turns.start(fight))
        elif fight.awaits_initiative:
            self.take(turns.roll_initiative(fight, {}))
        else:
            self.take(turns.next_turn(fight))

    def attack(self, attacker: F, attack: Attack, targets: list[int], others: Sequence[tuple[F, Attack]] = ()) -> None:
        joining = [(each.sheet, own) for each, own in others]
        self.take(self.fight.attack(attacker.key, attack.name, targets, {}, others=joining))

    def perform(self, name: str, target: F, helper: F | None = None, values: Values | None = None) -> None:
        by = {HELPER.name: helper.key} if helper else {}
        self.take(self.fight.perform(name, [target.key], {**(values or {}), **by}))

    def hesitate(self, fighter: F) -> None:
        """They lose their turn. Only a board that is being watched has anything to do."""

    def take(self, result: Result) -> None:
        fight = self._fight = result.fight
        self.round, self.acting, self.done = fight.round, fight.acting, fight.done
        for each in result.happened:
            if isinstance(each, Outcome) and each.sheet is not self.fighters[each.sheet.key].sheet:
                self.put(self.fighter(each.sheet))
            if isinstance(each, Outcome) and each.scar:
                self.scars += self.fighters[each.sheet.key].is_hero
        if fight.order != self.order:
            self.order = fight.order
            self._index()

    def put(self, fighter: F) -> None:
        key = fighter.key
        before = self.fighters[key]
        self.fighters[key] = fighter
        if fighter.due:
            self.due.add(key)
        elif before.due:
            self.due.remove(key)
        if fighter.restless is not before.restless:
            self.restless ^= {key}
        if fighter.status is not before.status:
            if fighter.is_hero and not fighter.conscious:
                self.fallen.add(key)
            if fighter.takes_turns != before.takes_turns:
                self.out ^= {key}
            if before.conscious and not (fighter.conscious or fighter.is_dying_hero):
                (self.party if fighter.of_the_party else self.enemies).remove(key)
            else:
                self._index()

    def _index(self) -> None:
        """Lists the conscious of each side and the dying heroes, by key and in the order of turns."""
        self.party: list[int] = []
        self.enemies: list[int] = []
        self.dying: list[int] = []
        for key in self.order:
            fighter = self.fighters[key]
            if fighter.conscious:
                (self.party if fighter.of_the_party else self.enemies).append(key)
            elif fighter.is_dying_hero:
                self.dying.append(key)
