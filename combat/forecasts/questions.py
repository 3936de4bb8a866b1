"""What a web process asks the worker, and what it hears back. Neither side needs Django for these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any

from engine.fight.fight import Fight
from engine.forecast.playing import Aim
from engine.forecast.study import Study
from engine.forecast.watching import Watch
from engine.rest.rates import Rate
from rulesets import RULESETS


@dataclass(frozen=True, kw_only=True)
class Question:
    """Equal questions have the same answer, whichever process is asked."""

    # A `Fight`'s values, with the id of its ruleset, which cannot itself be sent.
    fight: Mapping[str, Any]
    aim: Aim
    # With none, it asks to watch one fight.
    fights: int = 0
    seed: int = 0
    # How long the worker may spend on it.
    seconds: float
    compares_sizes: bool = False
    # The settings of each other ruleset to compare, by its id.
    rulesets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    genres: tuple[Mapping[str, Rate], ...] = ()

    def work(self) -> Study | Watch:
        fight = Fight(**{**self.fight, "ruleset": RULESETS[self.fight["ruleset"]]})
        if not self.fights:
            return Watch(fight, self.aim, self.seed)
        study = Study(fight, self.aim, self.fights, self.seed)
        if self.compares_sizes:
            study.compare_sizes()
        for id, settings in self.rulesets.items():
            study.compare_ruleset(RULESETS[id], settings)
        study.compare_genres(self.genres)
        return study


class Order(Enum):
    """What the worker is to do with a question that it has."""

    PAUSE = auto()
    RESUME = auto()
    DROP = auto()


def packed(fight: Fight) -> dict[str, Any]:
    return {each.name: getattr(fight, each.name) for each in fields(fight)} | {"ruleset": fight.ruleset.id}


@dataclass(frozen=True)
class Answer:
    # The latest `report()` of its work. None before the first, and if the work failed.
    report: Any = None
    finished: bool = False
    seconds: float = 0
