"""What a `Forecaster` is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Generic, TypeVar

from engine.forecast.batches import Work

T = TypeVar("T")


@dataclass(frozen=True)
class Question(Generic[T]):
    """Equal questions have the same answer, on any number of cores, unless they run out of time."""

    # Such as `Series(fight, aim)`. It is compared with `==` and pickled, and its module must not import Django.
    work: Work[T]
    _: KW_ONLY
    most_plays: int
    # Such as `Within(0.03)`. It is compared with `==` too.
    is_enough: Callable[[T], bool] | None = None
    # On the processor, over all the workers, so that a busy machine gives its figures later and no rougher.
    most_seconds: float = inf
    seed: int = 0
    # A page's main figure has a head start over all of its GM's questions that are not.
    is_main: bool = False


@dataclass(frozen=True)
class Answer(Generic[T]):
    # Of the plays so far. None before the first.
    tally: T | None = None
    finished: bool = False
    # The work raised an error, or its workers kept dying. Then it is finished, and has no tally.
    failed: bool = False
    seconds: float = 0
