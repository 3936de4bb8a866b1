"""Many plays of one fight."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from random import Random

from engine.dice.dice import seeded
from engine.fight.fight import Fight
from engine.forecast.batches import play_once
from engine.forecast.board import Board
from engine.forecast.playing import Aim, Play
from engine.forecast.tally import Tally
from engine.sheet.sheet import Role, Sheet


def as_it_is_played(fight: Fight, chance: Random) -> Fight:
    """Returns it with seeded dice, a prepared fight's initiative still to roll, and the turn under way to be taken."""
    sheets = {key: fight.ruleset.tactics.after_the_turn(each) for key, each in fight.sheets.items()}
    fight = fight.but(sheets=sheets, context=replace(fight.context, dice=seeded(chance)))
    if fight.round or not fight.ruleset.turns.initiative.sides(fight.context):
        return fight
    return fight.but(initiatives=dict.fromkeys(fight.order), kept_die=None)


@dataclass(frozen=True)
class Series:
    """The work of forecasting one fight."""

    fight: Fight
    aim: Aim = Aim.SPREAD

    def play(self, chance: Random) -> Generator[None, None, Tally]:
        play = Play(Board(as_it_is_played(self.fight, chance)), self.aim, chance)
        yield from play.steps()
        return Tally.of(play, living_heroes(self.fight))


def living_heroes(fight: Fight) -> dict[int, Sheet]:
    sheets = (fight.sheets[key] for key in fight.order)
    return {each.key: each for each in sheets if each.role is Role.HERO and not each.dead}


def forecast(fight: Fight, fights: int, aim: Aim = Aim.SPREAD, seed: int = 0) -> Tally:
    """Plays them all in this process. Workers give the same figures."""
    series = Series(fight, aim)
    return reduce(add, (play_once(series, seed, number) for number in range(fights)))
