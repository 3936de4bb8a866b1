"""Many plays of one fight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from engine.fight.fight import Fight
from engine.forecast.board import Board
from engine.forecast.playing import Aim, Play
from engine.forecast.tally import Tally
from engine.sheet.sheet import Role


def as_it_is_played(fight: Fight, chance: Random) -> Fight:
    """Returns it with seeded dice, a prepared fight's initiative still to roll, and the turn under way to be taken."""
    sheets = {key: fight.ruleset.tactics.after_the_turn(each) for key, each in fight.sheets.items()}
    fight = fight.but(sheets=sheets, context=replace(fight.context, dice=partial(chance.randint, 1)))
    if fight.round or not fight.ruleset.turns.initiative.sides(fight.context):
        return fight
    return fight.but(initiatives=dict.fromkeys(fight.order), kept_die=None)


class Series:
    def __init__(self, fight: Fight, aim: Aim, chance: Random) -> None:
        self.fight, self.aim, self.chance = as_it_is_played(fight, chance), aim, chance
        sheets = (fight.sheets[key] for key in fight.order)
        self.tally = Tally({each.key: each.name for each in sheets if each.role is Role.HERO and not each.dead})
        self.last: Play

    def steps(self, fights: int) -> Iterator[None]:
        """Plays so many more, with the pauses of `Play.steps`."""
        for _ in range(fights):
            self.last = Play(Board(self.fight), self.aim, self.chance)
            yield from self.last.steps()
            self.tally.add(self.last)
            yield


def forecast(fight: Fight, fights: int, aim: Aim = Aim.SPREAD, seed: int | None = None) -> Tally:
    series = Series(fight, aim, Random(seed))
    for _ in series.steps(fights):
        pass
    return series.tally
