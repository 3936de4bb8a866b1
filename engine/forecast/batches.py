"""Shares out the plays of any work, so that its figures do not depend on who played which, or when."""

from collections.abc import Callable, Generator
from operator import add
from random import Random
from typing import Generic, Protocol, TypeVar

# Whether there are enough plays is asked only after each whole batch.
BATCH = 20

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Work(Protocol[T_co]):
    """A value that can be played many times, such as a `Series`. Workers need one that can be pickled."""

    def play(self, chance: Random) -> Generator[None, None, T_co]:
        """Plays it once, with a pause after each turn. Returns a tally, which `+` adds to those of other plays."""


def dice_of(seed: int, number: int) -> Random:
    """Each play has dice of its own, which are the same for any work."""
    return Random(f"{seed}:{number}")


def play_once(work: Work[T], seed: int, number: int, at_each_pause: Callable[[], None] = lambda: None) -> T:
    steps = work.play(dice_of(seed, number))
    while True:
        try:
            next(steps)
        except StopIteration as end:
            tally: T = end.value
            return tally
        at_each_pause()


class Count(Generic[T]):
    """Hands out the numbers of the plays, and adds their tallies up in that order, however they come back."""

    def __init__(self, most: int, is_enough: Callable[[T], bool] | None = None) -> None:
        self.most, self.is_enough = most, is_enough
        # Of the plays from 0 up to `plays`.
        self.tally: T | None = None
        self.plays = 0
        self.finished = False
        self._handed_out = 0
        self._given_back: list[range] = []
        # Those that wait for earlier plays, by their first number.
        self._early: dict[int, tuple[range, T]] = {}

    @property
    def has_more(self) -> bool:
        return not self.finished and (bool(self._given_back) or self._handed_out < self.most)

    def hand_out(self) -> range:
        if self._given_back:
            return self._given_back.pop(0)
        first, self._handed_out = self._handed_out, min(self._handed_out + BATCH, self.most)
        return range(first, self._handed_out)

    def give_back(self, numbers: range) -> None:
        """Takes back those that were not played, if there are any."""
        if numbers:
            self._given_back = sorted([*self._given_back, numbers], key=min)

    def add(self, numbers: range, tally: T) -> None:
        self._early[numbers.start] = numbers, tally
        while not self.finished and self.plays in self._early:
            numbers, tally = self._early.pop(self.plays)
            self.plays = numbers.stop
            self.tally = tally if self.tally is None else add(self.tally, tally)
            self.finished = self.plays == self.most or self._may_stop(self.tally)

    def _may_stop(self, tally: T) -> bool:
        return self.plays % BATCH == 0 and self.is_enough is not None and self.is_enough(tally)
