"""A question that is being answered."""

from collections import Counter
from functools import cached_property
from typing import Generic, TypeVar

from combat.forecasts.questions import Answer, Question
from combat.forecasts.worker import Played, Task, pickled
from engine.forecast.batches import Count

T = TypeVar("T")

# Plays that have lost so many workers may be what kills them.
MOST_TRIES = 3
# A main question comes first for so many plays, which bring any chance within 3 points.
HEAD_START = 1080


class Job(Generic[T]):
    def __init__(self, question: Question[T]) -> None:
        self.question = question
        self.count = Count(question.most_plays, question.is_enough)
        self.seconds = 0.0
        self._failed = self._too_slow = False
        self._tries: Counter[int] = Counter()

    @property
    def finished(self) -> bool:
        out_of_time = self._too_slow or self.seconds >= self.question.most_seconds
        return self.count.finished or self._failed or out_of_time

    @property
    def has_more(self) -> bool:
        return not self.finished and self.count.has_more

    @property
    def rank(self) -> tuple[bool, float]:
        """Of one GM's jobs the lowest is played next: one with a head start, and then whichever has had least time."""
        has_head_start = self.question.is_main and self.count.plays < HEAD_START
        return not has_head_start, self.seconds

    @property
    def answer(self) -> Answer[T]:
        return Answer(None if self._failed else self.count.tally, self.finished, self._failed, self.seconds)

    @cached_property
    def _pickled_work(self) -> bytes:
        return pickled(self.question.work)

    def task(self, numbers: range, longest_play: float) -> Task:
        return Task(self._pickled_work, self.question.seed, numbers, longest_play)

    def take(self, numbers: range, played: Played | None) -> None:
        """`played` is None if the worker died."""
        if self.finished:
            return
        if played is None:
            self._tries[numbers.start] += 1
            self._failed = self._tries[numbers.start] >= MOST_TRIES
            self.count.give_back(numbers)
            return
        self.seconds += played.seconds
        self._failed, self._too_slow = played.failed, played.too_slow
        if played.plays:
            self.count.add(numbers[: played.plays], played.tally)
        self.count.give_back(numbers[played.plays :])
