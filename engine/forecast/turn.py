"""One fighter's turn: help, a harmless bonus action, the action, a harmful bonus action, and the free attacks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from engine.forecast.choosing.chooser import Pick, best_of
from engine.forecast.choosing.helping import best_cure, patients
from engine.forecast.choosing.moves import Move, Repertoire
from engine.sheet.sheet import Sheet

if TYPE_CHECKING:
    from engine.forecast.playing import Play


class Shot(NamedTuple):
    """A harmful attack that has yet to be aimed."""

    attacker: int
    move: Move
    level: int | None
    # Whom the shots of the same payment have gone to so far.
    aimed_at: list[int]


class Turn:
    """It makes what is harmless itself. What is harmful it yields, since some games have a side aim together."""

    def __init__(self, play: "Play", key: int) -> None:
        self.play, self.board, self.chooser, self.key = play, play.board, play.chooser, key
        self.has_action = self.has_bonus_action = self.has_slot = True

    @property
    def sheet(self) -> Sheet:
        return self.board.fight.sheets[self.key]

    def _goes_on(self) -> bool:
        return not self.play.decided and self.play.can_act(self.key)

    def help(self) -> None:
        while (self.has_action or self.has_bonus_action) and not self.play.is_over() and self.play.can_act(self.key):
            if not any(self._help(hero) for hero in patients(self.board)):
                return

    def _help(self, hero: Sheet) -> bool:
        """Returns whether they could do anything for this hero."""
        if self.has_bonus_action and self._cure(hero, "bonus"):
            self.has_bonus_action = False
            return True
        if self.has_action and (self._cure(hero, "action") or self._stabilize(hero)):
            self.has_action = False
            return True
        return False

    def _cure(self, hero: Sheet, when: str) -> bool:
        if not self.chooser.repertoire(self.sheet).cures[when]:
            return False
        if not (cure := best_cure(self.board, self.chooser.fighter(self.key), when, hero, slot=self.has_slot)):
            return False
        move, level = cure
        for time in range(move.times):
            if not time or (not level and self.sheet.has_ready(move.attack)):
                self._use_on_friends(move, level)
        return True

    def _stabilize(self, hero: Sheet) -> bool:
        tactics = self.play.tactics
        if not hero.dying or (tactics.first_aid_can_wait(hero) and not self.play.decided):
            return False
        if (values := tactics.stabilize(self.sheet, hero)) is None:
            return False
        self.board.perform("stabilize", hero.key, self.key, values)
        self.play.settle()
        return True

    def shots(self) -> Iterator[Shot]:
        """All that comes after help. Each choice is made once what came before it has been played."""
        if not self._goes_on():
            return
        chooser, key = self.chooser, self.key
        repertoire = chooser.repertoire(self.sheet)
        bonus, actions = self._plan_the_bonus_action(repertoire)
        if bonus and not bonus.choice[0].is_harmful:
            self.has_bonus_action = False
            yield from self.make(bonus)
            repertoire, actions = chooser.repertoire(self.sheet), []
        if self.has_action and self._goes_on():
            self.has_action = False
            slot = self.has_slot and not (bonus and bonus.level)
            yield from self.make(best_of(actions, slot=slot) or chooser.best(key, repertoire.actions, slot=slot))
        if self.sheet.conditions:
            yield from self._extra_attacks()
            # A spell that was just cast may have changed its second attack.
            repertoire = chooser.repertoire(self.sheet)
        if repertoire.harmful_bonus_actions and self.has_bonus_action and self._goes_on():
            yield from self.make(chooser.best(key, repertoire.harmful_bonus_actions, slot=self.has_slot))
        for choice in repertoire.free:
            if self._goes_on():
                yield from self.make(chooser.best(key, [choice], slot=self.has_slot))

    def _plan_the_bonus_action(self, repertoire: Repertoire) -> tuple[Pick | None, list[Pick]]:
        """The turn's one slot goes to the action or to the bonus action, whichever makes the pair worth more.

        Also returns the actions, if they had to be weighed for that.
        """
        if not (repertoire.bonus_actions and self.has_bonus_action):
            return None, []
        bonuses = self.chooser.weigh(self.key, repertoire.bonus_actions, slot=self.has_slot, has_action=self.has_action)
        best = best_of(bonuses)
        if not (best and best.level and self.has_action):
            return best, []
        actions, other = self.chooser.weigh(self.key, repertoire.actions, slot=True), best_of(bonuses, slot=False)
        is_better = _worth(best, best_of(actions, slot=False)) > _worth(other, best_of(actions))
        return best if is_better else other, actions

    def _extra_attacks(self) -> Iterator[Shot]:
        for _ in range(sum(changes.extra_attacks for changes in self.sheet.changes.values())):
            if self._goes_on():
                weapons = self.chooser.repertoire(self.sheet).weapons
                yield from self.make(self.chooser.best(self.key, weapons, slot=False, once=True), once=True)

    def make(self, pick: Pick | None, *, once: bool = False) -> Iterator[Shot]:
        """Makes each attack of a choice `times` over, for as long as it can be paid for."""
        if pick is None:
            return
        is_routine = len(pick.choice) > 1
        for move in pick.choice:
            for time in range(1 if once else move.times):
                level = pick.level
                if not self._goes_on():
                    return
                if (time or is_routine) and not (move.is_always_ready and move.needs_no_thought):
                    if not (again := self.chooser.best(self.key, [(move,)], slot=self.has_slot, once=True)):
                        break
                    level = again.level
                if move.is_harmful:
                    yield from self._shots_of(move, level)
                else:
                    self._use_on_friends(move, level)

    def _shots_of(self, move: Move, level: int | None) -> Iterator[Shot]:
        """Those that one payment covers."""
        self.has_slot &= not level
        shot = Shot(self.key, move, level, [])
        yield shot
        for _ in range(move.shots(level) - 1):
            if self._goes_on() and self._has_a_shot(move):
                yield shot

    def _use_on_friends(self, move: Move, level: int | None) -> None:
        self.has_slot &= not level
        for shot in range(move.shots(level)):
            targets = self.chooser.friends_for(self.key, move, level, has_action=self.has_action)
            if not targets or (shot and not (self.play.can_act(self.key) and self._has_a_shot(move))):
                return
            self.board.attack(self.key, move.attack, [each.key for each in targets], level=level)
            self.play.settle()

    def _has_a_shot(self, move: Move) -> bool:
        return bool(self.sheet.shots_of(move.attack)) and self.sheet.has_ready(move.attack)


def _worth(*picks: Pick | None) -> float:
    return sum(each.worth for each in picks if each)
