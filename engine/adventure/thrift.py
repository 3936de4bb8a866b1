"""How much of their uses, counters and slots the party may spend in one fight."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.adventure.adventure import Adventure, FightStage, RestStage
from engine.attacks.attack import Attack
from engine.counters.counter import NIGHT, ONE_AT_A_TIME, SHORT_REST, TURN
from engine.forecast.board import Board
from engine.sheet.sheet import Role, Sheet

_FIGHT = "fight"


class Savings:
    """What each of the party keeps back for later fights. `allows` is the fight's `Thrift`."""

    def __init__(self, adventure: Adventure, index: int, board: Board) -> None:
        self.board = board
        sheets = board.fight.sheets
        self._heroes = {key for key, each in sheets.items() if each.role is Role.HERO and not each.dead}
        # By their key, and the name of the attack or the counter.
        self._uses: dict[tuple[int, str], int] = {}
        self._counters: dict[tuple[int, str], int] = {}
        for sheet in (sheets[each.key] for each in adventure.party if each.key in sheets):
            limited = [each for each in sheet.all_attacks if each.uses]
            if not (limited or sheet.counters):
                continue
            ahead = list(_ahead_of(sheet, adventure, index))
            for attack in limited:
                self._uses[sheet.key, attack.name] = _kept_back(sheet.uses_left(attack) or 0, NIGHT, ahead)
            for counter in sheet.spendable_counters:
                self._counters[sheet.key, counter.name] = _kept_back(counter.value, counter.refills, ahead)

    def allows(self, sheet: Sheet, attack: Attack, level: int | None) -> bool:
        if not self._heroes.isdisjoint(self.board.fallen):
            return True
        return all(left >= kept for left, kept in self._after_paying(sheet, attack, level))

    def _after_paying(self, sheet: Sheet, attack: Attack, level: int | None) -> Iterator[tuple[int, int]]:
        """Yields what would be left of each thing that it takes, and how much of that is kept back."""
        if uses := sheet.uses_left(attack):
            yield uses - 1, self._uses.get((sheet.key, attack.name), 0)
        if counter := sheet.counter_for(attack):
            yield counter.value - attack.cost, self._counters.get((sheet.key, counter.name), 0)
        if attack.slot and (slot := sheet.slot_for(attack, level)):
            yield slot.value - 1, self._counters.get((sheet.key, slot.name), 0)


def _ahead_of(sheet: Sheet, adventure: Adventure, index: int) -> Iterator[str]:
    """Yields the later fights and rests. A rest is a NIGHT if it gives them back their uses."""
    nights = 0
    for stage in adventure.stages[index + 1 :]:
        if isinstance(stage, FightStage):
            yield _FIGHT
        elif isinstance(stage, RestStage):
            rest = adventure.ruleset.rest(stage.kind)
            # A long rest may take several nights, which add up from one rest to the next.
            nights += 0 if rest.hours else stage.nights
            yield NIGHT if not rest.hours and rest.gives_back_uses(sheet, adventure.context, nights) else SHORT_REST


def _kept_back(have: int, refills: str, ahead: Sequence[str]) -> int:
    """Returns what they have beyond this fight's share."""
    if refills == TURN:
        return 0
    share, supply, fights = have, have, 1
    for each in ahead:
        if each == _FIGHT:
            fights += 1
            share = min(share, ceil(supply / fights))
        elif refills == SHORT_REST or (refills and each == NIGHT):
            break
        elif refills == ONE_AT_A_TIME:
            supply += 1
    return have - share
