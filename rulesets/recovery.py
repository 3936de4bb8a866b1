"""How many nights of rest it takes to get back what is missing."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil

from rulesets.play import Rate

# Past this much, the sum of the dice is so close to its mean that the mean is used.
_MOST_TRACKED = 200

# What is missing, its rate, and the nights already spent toward it.
Track = tuple[int, Rate, int]


@dataclass(frozen=True)
class Nights:
    usually: int  # the median
    at_most: int


@lru_cache(maxsize=1024)
def nights_to_heal(*tracks: Track) -> Nights | None:
    """None is never. A night goes to one track, so their nights add up in whatever order they are spent."""
    total = {0: 1.0}
    most = 0
    for missing, rate, spent in (track for track in tracks if track[0]):
        if rate.never:
            return None
        spent = min(spent, rate.nights - 1)
        most += rate.nights * (1 if rate.everything else ceil(missing / (rate.count + rate.plus))) - spent
        summed: defaultdict[int, float] = defaultdict(float)
        for periods, chance in _periods(missing, rate).items():
            for nights, so_far in total.items():
                summed[nights + periods * rate.nights - spent] += chance * so_far
        total = dict(sorted(summed.items()))
    reached = zip(total, accumulate(total.values()), strict=True)
    return Nights(min(nights for nights, chance in reached if chance > 0.5 - 1e-9), most)


def _periods(missing: int, rate: Rate) -> dict[int, float]:
    """The chance that it takes exactly so many of the rate's periods."""
    if rate.everything:
        return {1: 1.0}
    if not rate.count or missing > _MOST_TRACKED:
        return {ceil(missing / (rate.plus + rate.count * (rate.sides + 1) / 2)): 1.0}
    chances: dict[int, float] = {}
    # What may still be missing, and its chance.
    left = {missing: 1.0}
    while left:
        before = sum(left.values())
        left = {need - rate.plus: chance for need, chance in left.items() if need > rate.plus}
        for _ in range(rate.count):
            rolled: defaultdict[int, float] = defaultdict(float)
            for need, chance in left.items():
                for face in range(1, min(rate.sides + 1, need)):
                    rolled[need - face] += chance / rate.sides
            left = rolled
        chances[len(chances) + 1] = before - sum(left.values())
    return chances
