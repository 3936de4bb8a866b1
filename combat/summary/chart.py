"""The summary's chart of each hero's HP, and of the armor that they lost."""

from collections import defaultdict
from collections.abc import Sequence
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
class ArmorPoint:
    ap: int
    x: float
    y: float


@dataclass(frozen=True)
class Curve:
    """One hero's health over the rounds, on a canvas of 100 by 100."""

    name: str
    points: list[Point]
    zero: float
    # On the same scale. Empty unless their AP changed.
    armor: list[ArmorPoint]


@dataclass(frozen=True)
class _Reading:
    round: int
    hp: int
    status: str
    # Known only as a round begins and at the end, and not in every log.
    ap: int | None


class HealthChart:
    """Collects readings in the order in which they happened. The fight's end counts as one more round."""

    def __init__(self) -> None:
        self.round = 1
        self.readings: defaultdict[int, list[_Reading]] = defaultdict(list)
        self.max_hp: dict[int, int] = {}

    def begin_round(self, number: int, party: list[tuple[int, int, int, str]], party_ap: Sequence[int]) -> None:
        self.round = number
        armor = dict(enumerate(party_ap))
        for index, (who, hp, max_hp, status) in enumerate(party):
            self.add(who, hp, status, armor.get(index))
            self.max_hp[who] = max(max_hp, self.max_hp.get(who, 0))

    def add(self, who: int, hp: int, status: str, ap: int | None = None) -> None:
        self.readings[who].append(_Reading(self.round, hp, status, ap))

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
            across = [round(100 * time / width, 1) for time in times[hero.pk]]
            worn = _changing_armor(across, readings)
            # A hero who came and went within one round is in no round's list of the party.
            top = max(self.max_hp.get(hero.pk, hero.max_hp), *(each.hp for each in readings), *worn.values())
            span = top - min(0, *(each.hp for each in readings))
            points = [
                Point(each.hp, each.status, x, round(100 * (top - each.hp) / span))
                for x, each in zip(across, readings, strict=True)
            ]
            armor = [ArmorPoint(ap, x, round(100 * (top - ap) / span)) for x, ap in worn.items()]
            curves.append(Curve(hero.name, points, round(100 * top / span), armor))
        return curves


def _changing_armor(across: list[float], readings: list[_Reading]) -> dict[float, int]:
    """Returns the AP at each place across the chart where they are known, or nothing if they never changed."""
    known = {x: each.ap for x, each in zip(across, readings, strict=True) if each.ap is not None}
    return known if len(set(known.values())) > 1 else {}


def _times(readings: list[_Reading]) -> list[float]:
    """Returns each reading's time in rounds from the start. Those of one round are spread evenly over it."""
    times: list[float] = []
    for number, group in groupby(readings, key=lambda each: each.round):
        count = len(list(group))
        times += (number - 1 + index / count for index in range(count))
    return times
