"""How many nights of rest it takes to get back what is missing."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil

from engine.rest.rates import Rate
from engine.text.words import counted

# With more missing, or dice with a wider range, working out every case is slow, and their mean is used.
_MOST_MISSING = 200
_WIDEST_RANGE = 1000

# What is missing, its rate, and the nights already spent toward it.
Track = tuple[int, Rate, int]


@dataclass(frozen=True)
class Nights:
    usually: int  # the median
    at_most: int


@lru_cache(maxsize=1024)
def nights_to_heal(*tracks: Track) -> Nights | None:
    """Returns None for never. A night goes to one track, so their nights add up in whatever order they are spent."""
    chances = {0: 1.0}
    most = 0
    for missing, rate, spent in tracks:
        if not missing:
            continue
        if rate.never:
            return None
        spent = min(spent, rate.nights - 1)
        least = rate.amount.bounds[0] if rate.amount else missing
        most += rate.nights * ceil(missing / least) - spent
        summed: defaultdict[int, float] = defaultdict(float)
        for periods, chance in _periods(missing, rate).items():
            for nights, so_far in chances.items():
                summed[nights + periods * rate.nights - spent] += chance * so_far
        chances = dict(sorted(summed.items()))
    reached = zip(chances, accumulate(chances.values()), strict=True)
    return Nights(min(nights for nights, chance in reached if chance > 0.5 - 1e-9), most)


def _periods(missing: int, rate: Rate) -> dict[int, float]:
    """Returns the chance that it takes exactly so many of the rate's periods."""
    if not rate.amount:
        return {1: 1.0}
    lowest, highest = rate.amount.bounds
    if missing > _MOST_MISSING or highest - lowest > _WIDEST_RANGE:
        return {ceil(missing / ((lowest + highest) / 2)): 1.0}
    too_little = {amount: chance for amount, chance in rate.amount.chances().items() if amount < missing}
    periods: dict[int, float] = {}
    # What may still be missing, and its chance.
    left = {missing: 1.0}
    while left:
        after: defaultdict[int, float] = defaultdict(float)
        for need, so_far in left.items():
            for amount, chance in too_little.items():
                if amount < need:
                    after[need - amount] += so_far * chance
        periods[len(periods) + 1] = sum(left.values()) - sum(after.values())
        left = after
    return periods


def nights_in_words(nights: Nights | None) -> str:
    if not nights:
        return "Healed: never at this rate"
    if nights.usually != nights.at_most:
        return f"Nights to heal: usually {nights.usually}, at most {nights.at_most}"
    return f"Healed in {counted(nights.at_most, 'night')}" if nights.at_most else ""
