"""Runs the search of Aim for on the workers' figures.

Each request runs it again from the start. What has been played is still with the forecaster, so it gets further.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, TypeVar

from combat.forecasts import asking
from combat.forecasts.questions import Answer, Question
from engine.forecast.aim_for.changes import Adjustment, code_of
from engine.forecast.aim_for.search import Advice, LadderSearch, Option, Settles
from engine.forecast.batches import Work
from engine.forecast.tally import Tally, Within

C = TypeVar("C", bound=Adjustment)

# The most plays and seconds for each change that is tried, and for the figure of each that is offered.
FOR_A_TRY = 1000, 3.0
FOR_AN_OFFER = 2500, 6.0
# An adventure has more to try, and each play is several fights.
FOR_A_TRY_OF_AN_ADVENTURE = 400, 3.0


@dataclass(frozen=True)
class Advised(Generic[C]):
    # None while the search goes on, and if it had to be given up.
    advice: Advice[C] | None
    finished: bool
    # How many have been played for it.
    fights: int


class Adviser(Generic[C]):
    """Lasts for one request."""

    def __init__(
        self,
        gm: Hashable,
        subject: Hashable,
        work_with: Callable[[tuple[C, ...]], Work[Tally]],
        target: float,
        as_it_is: Answer[Any] | None = None,
        for_a_try: tuple[int, float] | None = None,
    ) -> None:
        """`work_with` returns the fight or the adventure with those changes, ready to be played.

        `as_it_is` is its finished forecast, if there is one. A change then has as long, and no more plays.
        """
        self.gm, self.subject, self.target = gm, subject, target
        self._for_a_try = for_a_try or FOR_A_TRY
        self._as_it_is: Answer[Tally] = as_it_is or Answer()
        self._work_with: Callable[[Any], Work[Tally]] = cache(work_with)
        self._tried: dict[tuple[C, ...], Answer[Tally]] = {}

    def advise(self, easier: Sequence[Sequence[C]], harder: Sequence[Sequence[C]], wait: float) -> Advised[C]:
        deadline = time.monotonic() + wait
        search = LadderSearch(self.target, self._risk_of)
        while not (advice := search.advice(easier, harder)):
            playing = [changes for changes, answer in self._tried.items() if not answer.finished]
            if not playing or (left := deadline - time.monotonic()) <= 0:
                return Advised(None, not playing, _fights(*self._tried.values()))
            self._try(playing[0], left)
        return self._sharpened(advice)

    def _risk_of(self, changes: tuple[C, ...]) -> float | None:
        """It stays None for a fight that is too slow to play, or fails."""
        answer = self._try(changes, 0) if changes or not self._as_it_is.finished else self._as_it_is
        return answer.tally.risk if answer.finished and answer.tally and answer.tally.is_enough else None

    def _try(self, changes: tuple[C, ...], wait: float) -> Answer[Tally]:
        question = self._question(changes, Settles(self.target), self._for_a_try)
        subject = self.subject, "try", self.target, code_of(changes)
        [self._tried[changes]] = asking.forecaster.ask(self.gm, subject, [question], wait=wait)
        return self._tried[changes]

    def _question(
        self, changes: tuple[C, ...], is_enough: Callable[[Tally], bool], limits: tuple[int, float]
    ) -> Question[Tally]:
        plays, seconds = limits
        plays, seconds = min(plays, _fights(self._as_it_is) or plays), max(seconds, 1.5 * self._as_it_is.seconds)
        return Question(self._work_with(changes), is_enough=is_enough, most_plays=plays, most_seconds=seconds)

    def _sharpened(self, advice: Advice[C]) -> Advised[C]:
        """The search stops as soon as it knows which side of the target a risk is on, which is too rough to show."""
        questions = [self._question(option.changes, Within(0.02), FOR_AN_OFFER) for option in advice.options]
        answers = asking.forecaster.ask(self.gm, (self.subject, "offers", self.target), questions)
        options = []
        for option, answer in zip(advice.options, answers, strict=True):
            is_sharper = _fights(answer) > _fights(self._tried[option.changes])
            options.append(Option(option.changes, answer.tally.risk) if answer.tally and is_sharper else option)
        finished = all(answer.finished for answer in answers)
        return Advised(replace(advice, options=tuple(options)), finished, _fights(*self._tried.values(), *answers))


def _fights(*answers: Answer[Tally]) -> int:
    return sum(answer.tally.fights for answer in answers if answer.tally)
