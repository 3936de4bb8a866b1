"""Whom damage goes to."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from operator import attrgetter
from random import Random

from engine.forecast.board import Board
from engine.forecast.choosing.moves import Move
from engine.sheet.sheet import Sheet

hit_points = attrgetter("hp")


class Aim(StrEnum):
    """How the enemies choose their targets."""

    SPREAD = "spread"
    FOCUS = "focus"
    FINISH = "finish"


def is_lulled(sheet: Sheet) -> bool:
    """Whether damage would end a condition of theirs."""
    return bool(sheet.conditions) and any(each.damage_ends_it for each in sheet.conditions)


class Aiming:
    def __init__(self, board: Board, aim: Aim, chance: Random) -> None:
        self.board, self.chance = board, chance
        self.rules, self.estimates = board.fight.ruleset.attack_rules, board.fight.ruleset.tactics.estimates
        self._enemies_focus, self._enemies_finish = aim is Aim.FOCUS, aim is Aim.FINISH

    def focuses(self, *, of_the_party: bool) -> bool:
        return of_the_party or self._enemies_focus

    def can_affect(self, move: Move, target: Sheet) -> bool:
        return not move.attack.only or self.rules.affects(move.attack, target)

    def is_immune(self, move: Move, target: Sheet) -> bool:
        return self.estimates.is_immune(target, move.attack, move.types) or not self.can_affect(move, target)

    def rising(self, attacker: Sheet) -> list[Sheet]:
        """Returns their fallen foes who will get up unless something stops that."""
        down = self.board.lying(of_the_party=not attacker.of_the_party)
        return down and [each for each in down if self.estimates.rises_unless(each) is not None]

    def would_stop(self, move: Move, types: Collection[str], target: Sheet) -> bool:
        """`types` are of all the damage that its hit would bring."""
        stopping = [each for each in self.estimates.rises_unless(target) or () if each in types]
        if not stopping or not self.can_affect(move, target):
            return False
        return not self.estimates.is_immune(target, move.attack, stopping)

    def open_to(self, move: Move, foes: list[Sheet]) -> list[Sheet]:
        """Returns them without those whom its damage passes over. If all are immune, it has nobody."""
        hurt_by_it = [each for each in foes if not self.is_immune(move, each)]
        return [each for each in hurt_by_it if not is_lulled(each)] or hurt_by_it

    def area(self, move: Move, foes: list[Sheet], first: Sequence[Sheet]) -> list[Sheet]:
        """It catches those who come `first`, and then others at random."""
        count = move.attack.targets or (len(foes) + 1) // 2
        others = (self.open_to(move, foes) or foes) if move.damage else foes
        return [*first[:count], *self.chance.sample(others, min(max(count - len(first), 0), len(others)))]

    def one(self, attacker: Sheet, move: Move, foes: list[Sheet], taken: Collection[int]) -> Sheet:
        """Those who are `taken` are chosen only if there is nobody else."""
        of_the_party = attacker.of_the_party
        fallen = self._to_finish(move) if self._enemies_finish and not of_the_party else []
        if not (fallen or taken):
            # Few are passed over, so the others are looked at only if this one is.
            target = self._among(foes, of_the_party)
            if not (is_lulled(target) or self.is_immune(move, target)):
                return target
        foes = self.open_to(move, foes) or foes
        if taken and any(each.key not in taken for each in (*fallen, *foes)):
            fallen = [each for each in fallen if each.key not in taken]
            foes = [each for each in foes if each.key not in taken]
        return fallen[0] if fallen else self._among(foes, of_the_party)

    def _among(self, foes: list[Sheet], by_the_party: bool) -> Sheet:
        return min(foes, key=hit_points) if by_the_party or self._enemies_focus else self.chance.choice(foes)

    def _to_finish(self, move: Move) -> list[Sheet]:
        down = (each for each in self.board.lying(of_the_party=True) if not each.conscious)
        return [each for each in down if self.estimates.rises_unless(each) is None and not self.is_immune(move, each)]
