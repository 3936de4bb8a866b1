"""Many plays of one fight."""

import gc
from collections.abc import Iterator
from random import Random

from engine.fight import Fight
from engine.forecast.memory import Memory
from engine.forecast.playing import Aim, Play
from engine.forecast.quick_board import QuickBoard
from engine.forecast.tally import Tally
from engine.sheet import Role

# Some tens of megabytes, by the measure of `TreeDice.learned`.
MOST_LEARNED = 70_000


def spare_the_collector() -> None:
    """For a process that is about to forecast. What it has loaded stays for good, and what it remembers stays long."""
    gc.freeze()
    gc.set_threshold(100_000)


def as_it_is_played(fight: Fight) -> Fight:
    """Returns it with a prepared fight's initiative still to roll, and the turn under way still to be taken."""
    fight = fight.but(sheets={key: fight.ruleset.tactics.after_the_turn(each) for key, each in fight.sheets.items()})
    if fight.round or not fight.ruleset.initiative.sides(fight.table):
        return fight
    return fight.but(initiatives=dict.fromkeys(fight.order), kept_die=None)


class Series:
    def __init__(self, fight: Fight, aim: Aim, chance: Random, memory: Memory | None = None) -> None:
        """Series can share a memory if their game and table are the same, and no key means two characters."""
        self.memory = memory or Memory(fight.ruleset, fight.table, chance)
        self.fight, self.aim, self.chance = as_it_is_played(fight).but(table=self.memory.table), aim, chance
        sheets = (fight.sheets[key] for key in fight.order)
        self.tally = Tally({each.key: each.name for each in sheets if each.role is Role.HERO and not each.dead})
        self.last: Play

    def steps(self, fights: int) -> Iterator[None]:
        """Plays so many more, with the pauses of `Play.steps`."""
        for _ in range(fights):
            if self.memory.dice.learned > MOST_LEARNED:
                self.memory.forget()
            self.last = Play(QuickBoard(self.fight, self.memory), self.fight.ruleset.tactics, self.aim, self.chance)
            yield from self.last.steps()
            self.tally.add(self.last)
            yield


def forecast(fight: Fight, fights: int, aim: Aim = Aim.SPREAD, seed: int | None = None) -> Tally:
    series = Series(fight, aim, Random(seed))
    for _ in series.steps(fights):
        pass
    return series.tally
