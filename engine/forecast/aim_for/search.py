"""The search itself. It knows only ladders of changes, and the risk that a list of them gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Generic, Protocol, TypeVar

from engine.forecast.tally import Tally, interval

MOST_OPTIONS = 3


class HasSize(Protocol):
    @property
    def size(self) -> float: ...


C = TypeVar("C", bound=HasSize)


@dataclass(frozen=True)
class Option(Generic[C]):
    changes: tuple[C, ...]
    risk: float

    @property
    def size(self) -> float:
        return sum(change.size for change in self.changes)


@dataclass(frozen=True)
class Advice(Generic[C]):
    # The best first. There are none if the risk is about right as it is.
    options: tuple[Option[C], ...]
    # If not, the one option is the nearest that small changes come.
    reached: bool = True
    # Whether all of them go well past the target.
    overshoots: bool = False


def tolerance(target: float) -> float:
    """A risk within this of the target counts as it: about 3 points for 1 in 20, and 6 for 1 in 2."""
    return 0.12 * sqrt(target * (1 - target))


def is_near(risk: float, target: float) -> bool:
    return abs(risk - target) <= tolerance(target)


@dataclass(frozen=True)
class Settles:
    """When the search has played enough of one change: it is clearly far from the target, or sharp enough to tell."""

    target: float

    def __call__(self, tally: Tally) -> bool:
        low, high = interval(tally.death_or_defeat, tally.fights)
        # With room to spare, or an unlucky start would rule out a change that fits.
        is_far = max(low - self.target, self.target - high) > 2 * tolerance(self.target)
        return tally.is_enough and (is_far or tally.risk_margin <= 0.75 * tolerance(self.target))


@dataclass(frozen=True)
class LadderSearch(Generic[C]):
    """`risk_of` should use the same dice for every list, and may return None for one that is still being played.

    The search then asks for all else that it can, and returns None too. Run it again when more is known.
    """

    target: float
    risk_of: Callable[[tuple[C, ...]], float | None]

    def advice(self, easier: Sequence[Sequence[C]], harder: Sequence[Sequence[C]]) -> Advice[C] | None:
        """Each ladder goes from its smallest change to its largest."""
        if (now := self.risk_of(())) is None:
            return None
        if is_near(now, self.target):
            return Advice(())
        down = now > self.target
        ladders = easier if down else harder
        if (options := self._climb_each(ladders, (), down=down)) is None:
            return None
        if options and not any(self._reaches(each.risk, down=down) for each in options):
            # No one change is enough, so each other is tried on top of the one that does most.
            best = min(options, key=self._distance)
            others = [ladder for ladder in ladders if best.changes[0] not in ladder]
            if (pairs := self._climb_each(others, best.changes, down=down)) is None:
                return None
            options += pairs
        return self._best_of(options, now, down=down)

    def _climb_each(
        self, ladders: Sequence[Sequence[C]], before: tuple[C, ...], *, down: bool
    ) -> list[Option[C]] | None:
        climbed = [self._climb(ladder, before, down=down) for ladder in ladders]
        return [each for each in climbed if each] if all(climbed) else None

    def _climb(self, ladder: Sequence[C], before: tuple[C, ...], *, down: bool) -> Option[C] | None:
        """Bisects for the first rung that gets to the target. It starts at the top, since that may fall short."""
        short: Option[C] | None = None
        enough: Option[C] | None = None
        low, high = 0, len(ladder) - 1
        rung = high
        while low <= high:
            changes = (*before, ladder[rung])
            if (risk := self.risk_of(changes)) is None:
                return None
            if risk <= self.target if down else risk >= self.target:
                enough, high = Option(changes, risk), rung - 1
            else:
                short, low = Option(changes, risk), rung + 1
            rung = (low + high) // 2
        if short and enough and is_near(short.risk, self.target):
            return min(short, enough, key=self._distance)
        return enough or short

    def _best_of(self, options: list[Option[C]], now: float, *, down: bool) -> Advice[C]:
        near = sorted((each for each in options if is_near(each.risk, self.target)), key=lambda each: each.size)
        past = [each for each in options if self._reaches(each.risk, down=down) and each not in near]
        # A fight that is safer than was asked for may do. One that is far deadlier is a last resort.
        if near and not down:
            past = [each for each in past if self._distance(each) <= 2 * tolerance(self.target)]
        if offered := near + sorted(past, key=self._distance):
            return Advice(tuple(offered[:MOST_OPTIONS]), overshoots=not near)
        helpful = [each for each in options if self._distance(each) < abs(now - self.target) - tolerance(self.target)]
        return Advice(tuple(sorted(helpful, key=self._distance)[:1]), reached=False)

    def _reaches(self, risk: float, *, down: bool) -> bool:
        return is_near(risk, self.target) or (risk < self.target) == down

    def _distance(self, option: Option[C]) -> float:
        return abs(option.risk - self.target)
