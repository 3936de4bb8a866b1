"""The summary's chart of each hero's HP."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from campaign.models import Campaign


@dataclass(frozen=True)
class Point:
    hp: int
    status: str
    x: float
    y: float


@dataclass(frozen=True)
class Curve:
    """One hero's health over the rounds, on a canvas of 100 by 100."""

    name: str
    points: list[Point]
    zero: float


@dataclass(frozen=True)
class _Reading:
    round: int
    hp: int
    status: str


class HealthChart:
    """Collects readings in the order in which they happened. The fight's end counts as one more round."""

    def __init__(self) -> None:
        self.round = 1
        self.readings: defaultdict[int, list[_Reading]] = defaultdict(list)
        self.max_hp: dict[int, int] = {}

    def begin_round(self, number: int, party: list[tuple[int, int, int, str]]) -> None:
        self.round = number
        for who, hp, max_hp, status in party:
            self.add(who, hp, status)
            self.max_hp[who] = max(max_hp, self.max_hp.get(who, 0))

    def add(self, who: int, hp: int, status: str) -> None:
        self.readings[who].append(_Reading(self.round, hp, status))

    def take_back(self, who: int, status: str) -> None:
        readings = self.readings[who]
        while readings and readings[-1].status == status:
            readings.pop()

    def curves(self, campaign: Campaign, secret: set[int]) -> list[Curve]:
        times = {who: _times(readings) for who, readings in self.readings.items() if readings and who not in secret}
        width = max([1, *(each[-1] for each in times.values())])
        curves = []
        for hero in campaign.characters(manager="with_retired").filter(pk__in=times):
            readings = self.readings[hero.pk]
            # A hero who came and went within one round is in no round's list of the party.
            top = max(self.max_hp.get(hero.pk, hero.max_hp), *(each.hp for each in readings))
            span = top - min(0, *(each.hp for each in readings))
            points = [
                Point(each.hp, each.status, round(100 * time / width, 1), round(100 * (top - each.hp) / span))
                for time, each in zip(times[hero.pk], readings, strict=True)
            ]
            curves.append(Curve(hero.name, points, round(100 * top / span)))
        return curves


def _times(readings: list[_Reading]) -> list[float]:
    """Returns each reading's time in rounds from the start. Those of one round are spread evenly over it."""
    times: list[float] = []
    for number, group in groupby(readings, key=lambda each: each.round):
        count = len(list(group))
        times += (number - 1 + index / count for index in range(count))
    return times
