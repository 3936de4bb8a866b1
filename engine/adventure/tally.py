"""What has come of some plays of an adventure."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import add
from typing import Self

from engine.forecast.tally import Tally
from engine.sheet.sheet import Sheet


@dataclass(frozen=True)
class StageTally(Tally):
    """Of one fight, in the plays that reached it: `fights` counts those. A hero who came dead does not die in it."""

    # The plays whose first death or defeat was here.
    goes_wrong: int = 0
    # Totals over the plays: the heroes' HP as it starts, their maximum at the adventure's start, and how many of them
    # come dead or not conscious.
    hp_before: int = 0
    full_hp: int = 0
    down_before: int = 0

    @property
    def share_of_hp(self) -> float:
        """What the heroes arrive with, from 0 to 1."""
        return self.hp_before / self.full_hp if self.full_hp else 0

    def mean(self, total: int) -> float:
        return total / self.fights if self.fights else 0


class ByStage(dict[int, StageTally]):
    """The fights that any play has reached, by the index of their stage."""

    def __add__(self, other: Self) -> "ByStage":
        return ByStage(self | {index: self[index] + each if index in self else each for index, each in other.items()})


@dataclass(frozen=True)
class AdventureTally(Tally):
    """Here `fights` counts plays of the whole adventure, and `wins` those in which every fight was won."""

    stages: ByStage = field(default_factory=ByStage)

    @classmethod
    def of_a_play(cls, heroes: Mapping[int, Sheet], stages: ByStage) -> Self:
        """`heroes` are those who were alive at the start, as they are at the end."""
        fights = stages.values()
        dead = [key for key, each in heroes.items() if each.dead]
        fallen = {key for each in fights for key in each.falls}.union(dead)
        defeated = sum(each.defeated for each in fights)
        return cls(
            heroes={key: each.name for key, each in heroes.items()},
            fights=1,
            wins=int(all(each.wins for each in fights)),
            defeated=defeated,
            undecided=sum(each.undecided for each in fights),
            death_or_defeat=int(bool(defeated or dead)),
            anyone_falls=int(bool(fallen)),
            anyone_dies=int(bool(dead)),
            all_die=int(bool(dead) and len(dead) == len(heroes)),
            falls=Counter(fallen),
            dies=Counter(dead),
            rounds=sum(each.rounds for each in fights),
            scars=sum(each.scars for each in fights),
            last_resorts=sum(each.last_resorts for each in fights),
            costs=reduce(add, (each.costs for each in fights), Counter[str]()),
            stages=stages,
        )

    def at(self, index: int) -> StageTally:
        """Returns the tally of the fight at this stage, which is empty if no play has reached it."""
        return self.stages.get(index) or StageTally(self.heroes)

    def reached(self, index: int) -> float:
        return self.mean(self.at(index).fights)

    @property
    def worst_stage(self) -> int | None:
        """Where it goes wrong: the fight that most often brings the first death or defeat, if any does."""
        troubled = [index for index in sorted(self.stages) if self.stages[index].goes_wrong]
        return max(troubled, key=lambda index: self.stages[index].goes_wrong, default=None)
