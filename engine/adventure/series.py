"""Many plays of one adventure."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from random import Random

from engine.adventure.adventure import Adventure, FightStage
from engine.adventure.playing import Journey
from engine.adventure.tally import AdventureTally, ByStage, StageTally
from engine.forecast.batches import play_once
from engine.forecast.playing import Aim, Play
from engine.forecast.resting import as_if_rested
from engine.forecast.series import Series
from engine.sheet.sheet import Sheet


@dataclass(frozen=True)
class AdventureSeries:
    """The work of forecasting an adventure. With one seed, each stage has the same dice in every genre."""

    adventure: Adventure
    aim: Aim = Aim.SPREAD

    def play(self, chance: Random) -> Generator[None, None, AdventureTally]:
        journey, heroes, stages = Journey(self.adventure, self.aim, chance), self.adventure.heroes, ByStage()
        for index in journey.stages():
            yield from journey.get_ready(index)
            stage = self.adventure.stages[index]
            if isinstance(stage, FightStage):
                arrived = {key: journey.party[key] for key in heroes}
                stages[index] = self._counted((yield from journey.fight(index)), arrived, heroes)
            else:
                journey.pass_time(stage)
        return AdventureTally.of_a_play({key: journey.party[key] for key in heroes}, stages)

    def _counted(self, play: Play, arrived: Mapping[int, Sheet], at_the_start: Mapping[int, Sheet]) -> StageTally:
        alive = {key: each for key, each in arrived.items() if not each.dead}
        tally = StageTally.of(play, {key: each for key, each in alive.items() if key in play.board.fight.sheets})
        return replace(
            tally,
            heroes={key: each.name for key, each in arrived.items()},
            goes_wrong=tally.death_or_defeat if len(alive) == len(arrived) else 0,
            hp_before=sum(max(each.hp, 0) for each in alive.values()),
            full_hp=sum(map(self.adventure.ruleset.sheets.maximum_hp, at_the_start.values())),
            down_before=sum(not play.board.is_up(each) for each in arrived.values()),
        )

    def if_fresh(self, index: int) -> Series:
        """Returns the work of forecasting one of its fights alone, with the party rested."""
        return Series(as_if_rested(self.adventure.fights[index]), self.aim)


def forecast(adventure: Adventure, plays: int, aim: Aim = Aim.SPREAD, seed: int = 0) -> AdventureTally:
    """Plays them all in this process. Workers give the same figures."""
    series = AdventureSeries(adventure, aim)
    return reduce(add, (play_once(series, seed, number) for number in range(plays)))
