"""Runs the search of Aim for on the workers' figures.

Each request runs it again from the start. What has been played is still with the forecaster, so it gets further.
"""

import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from combat.forecasts import asking
from combat.forecasts.questions import Answer, Question
from engine.fight.fight import Fight
from engine.forecast.aim_for.changes import Change, changed, code_of
from engine.forecast.aim_for.ladders import easier, harder
from engine.forecast.aim_for.search import Advice, Option, Search, Settles
from engine.forecast.playing import Aim
from engine.forecast.series import Series
from engine.forecast.tally import Tally, Within
from engine.sheet.sheet import Sheet

# The most fights and seconds for each change that is tried, and for the figure of each that is offered.
FOR_A_TRY = 1000, 3.0
FOR_AN_OFFER = 2500, 6.0


@dataclass(frozen=True)
class Advised:
    # None while the search goes on, and if it had to be given up.
    advice: Advice[Change] | None
    finished: bool
    # How many have been played for it.
    fights: int


class Adviser:
    """Lasts for one request."""

    def __init__(self, gm: Hashable, subject: Hashable, fight: Fight, aim: Aim, target: float) -> None:
        self.gm, self.subject, self.aim, self.target = gm, subject, aim, target
        self._fight_with = cache(lambda changes: changed(fight, changes))
        self._fight = fight
        self._tried: dict[tuple[Change, ...], Answer[Tally]] = {}

    def advise(self, absent: Sequence[Sheet], wait: float) -> Advised:
        deadline = time.monotonic() + wait
        search, ladders = Search(self.target, self._risk_of), (easier(self._fight, absent), harder(self._fight))
        while not (advice := search.advice(*ladders)):
            playing = [changes for changes, answer in self._tried.items() if not answer.finished]
            if not playing or (left := deadline - time.monotonic()) <= 0:
                return Advised(None, not playing, _fights(*self._tried.values()))
            self._try(playing[0], left)
        return self._sharpened(advice)

    def _risk_of(self, changes: tuple[Change, ...]) -> float | None:
        """It stays None for a fight that is too slow to play, or fails."""
        answer = self._try(changes, 0)
        return answer.tally.risk if answer.finished and answer.tally and answer.tally.is_enough else None

    def _try(self, changes: tuple[Change, ...], wait: float) -> Answer[Tally]:
        fights, seconds = FOR_A_TRY
        series = Series(self._fight_with(changes), self.aim)
        question = Question(series, is_enough=Settles(self.target), most_plays=fights, most_seconds=seconds)
        subject = self.subject, "try", self.target, code_of(changes)
        [self._tried[changes]] = asking.forecaster.ask(self.gm, subject, [question], wait=wait)
        return self._tried[changes]

    def _sharpened(self, advice: Advice[Change]) -> Advised:
        """The search stops as soon as it knows which side of the target a risk is on, which is too rough to show."""
        fights = (self._fight_with(option.changes) for option in advice.options)
        questions = [asking.question(each, self.aim, Within(0.02), FOR_AN_OFFER) for each in fights]
        answers = asking.forecaster.ask(self.gm, (self.subject, "offers", self.target), questions)
        options = []
        for option, answer in zip(advice.options, answers, strict=True):
            is_sharper = _fights(answer) > _fights(self._tried[option.changes])
            options.append(Option(option.changes, answer.tally.risk) if answer.tally and is_sharper else option)
        finished = all(answer.finished for answer in answers)
        return Advised(replace(advice, options=tuple(options)), finished, _fights(*self._tried.values(), *answers))


def _fights(*answers: Answer[Tally]) -> int:
    return sum(answer.tally.fights for answer in answers if answer.tally)
