"""The work that a forecast's page asks for beside its main figures."""

from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from engine.display import Line
from engine.fight.fight import Fight
from engine.forecast.board import Board
from engine.forecast.playing import Aim, Play
from engine.forecast.resting import rest_everyone
from engine.forecast.series import as_it_is_played, living_heroes
from engine.forecast.watching import Watch
from engine.rest.rates import Rate
from engine.ruleset import Ruleset


def under_ruleset(fight: Fight, ruleset: Ruleset[Any], settings: Mapping[str, Any]) -> Fight:
    """Takes another of the same game. The sheets are fitted to it, as they would be if the campaign moved."""
    context = replace(fight.context, ruleset=ruleset.id, settings=settings)
    sheets = {key: each.but(hp=min(each.hp, ruleset.sheets.maximum_hp(each))) for key, each in fight.sheets.items()}
    return fight.but(ruleset=ruleset, context=context, sheets=sheets)


@dataclass(frozen=True)
class DaysOfRest:
    # For each genre, how many of the fights that were won cost each number of days.
    by_genre: tuple[Counter[float], ...]

    def __add__(self, other: Self) -> Self:
        return replace(self, by_genre=tuple(a + b for a, b in zip(self.by_genre, other.by_genre, strict=True)))


@dataclass(frozen=True)
class Recovery:
    """The work of playing a fight and, if it is won, resting after it in each genre."""

    fight: Fight
    aim: Aim
    genres: tuple[Mapping[str, Rate], ...]

    def play(self, chance: Random) -> Generator[None, None, DaysOfRest]:
        play = Play(Board(as_it_is_played(self.fight, chance)), self.aim, chance)
        yield from play.steps()
        fight = play.board.fight
        heroes = [fight.sheets[key] for key in living_heroes(self.fight)] if play.won else []
        days: list[list[float]] = [[] for _ in self.genres]
        for rates, own in zip(self.genres, days, strict=True):
            yield from rest_everyone(fight.ruleset, fight.context, heroes, rates, own)
        return DaysOfRest(tuple(map(Counter, days)))


@dataclass(frozen=True)
class Telling:
    """The work of watching one fight. It is played once, and gives how it ended and its log."""

    fight: Fight
    aim: Aim
    seed: int

    def play(self, chance: Random) -> Generator[None, None, tuple[str, list[Line]]]:
        watch = Watch(self.fight, self.aim, self.seed)
        yield from watch.steps()
        return watch.report()
