"""An adventure as a value: a party, and the stages that lie ahead of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from engine.context import Context
from engine.fight import turns
from engine.fight.fight import Fight
from engine.forecast.resting import rested
from engine.limits import MOST_STAGES
from engine.refusal import Refusal
from engine.rest.rates import Rate
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Sheet
from engine.text.words import counted


@dataclass(frozen=True)
class FightStage:
    name: str
    # Its enemies, its own allies and its groups. Those of the party who are not in it join it, unless it has started.
    fight: Fight


@dataclass(frozen=True)
class RestStage:
    # The name of one of the game's rests, such as "short_rest".
    kind: str = "rest"
    # These are for a rest that has no length of its own.
    nights: int = 1
    repair: bool = False


@dataclass(frozen=True)
class WaitStage:
    hours: int


Stage = FightStage | RestStage | WaitStage


@dataclass(frozen=True, kw_only=True)
class Adventure:
    """A stage is named by its index in `stages`."""

    ruleset: Ruleset[Any] = field(repr=False)
    # It overrules that of each stage's fight.
    context: Context = field(repr=False)
    # Heroes and allies. They alone carry anything from one stage to the next.
    party: tuple[Sheet, ...]
    stages: tuple[Stage, ...]
    # Whether its first fight has been played already, and so is not among the stages.
    has_fought: bool = False

    def __post_init__(self) -> None:
        require_few_enough(len(self.stages))

    def in_genre(self, rates: Mapping[str, Rate]) -> Self:
        return replace(self, context=replace(self.context, rates=rates))

    def as_if_rested(self) -> Self:
        around = Fight(ruleset=self.ruleset, context=self.context)
        return replace(self, party=tuple(rested(around, each) for each in self.party))

    @property
    def is_in_a_fight(self) -> bool:
        return any(isinstance(each, FightStage) and each.fight.round for each in self.stages)

    @property
    def time_passes_before_a_fight(self) -> bool:
        """If not, nothing that is forecast depends on the genre."""
        return len(self.fights) <= max(self.fights, default=-1)

    @property
    def heroes(self) -> dict[int, Sheet]:
        """Those who are alive at the start, by key."""
        return {each.key: each for each in self.party if each.role is Role.HERO and not each.dead}

    @cached_property
    def fights(self) -> dict[int, Fight]:
        """Each fight with the party in it as they are now, by its stage. Refuses one that has no room for them."""
        stages = enumerate(self.stages)
        return {index: self._with_the_party(each.fight) for index, each in stages if isinstance(each, FightStage)}

    def _with_the_party(self, fight: Fight) -> Fight:
        fight = fight.but(ruleset=self.ruleset, context=self.context)
        if not fight.round:
            fight = turns.join(fight, [(each, None) for each in self.party if each.key not in fight.initiatives]).fight
        return with_sheets(fight, {each.key: each for each in self.party})

    def title_of(self, index: int) -> str:
        """Returns such as “The ford”, “3 nights of rest” or “A wait of 4 hours”."""
        stage = self.stages[index]
        if isinstance(stage, FightStage):
            return stage.name
        if isinstance(stage, WaitStage):
            return f"A wait of {counted(stage.hours, 'hour')}"
        rest = self.ruleset.rest(stage.kind)
        return rest.label if rest.hours else f"{counted(stage.nights, 'night')} of rest"


def with_sheets(fight: Fight, sheets: Mapping[int, Sheet]) -> Fight:
    """Those of them who are in it take their own places."""
    return fight.but(sheets={key: sheets.get(key, each) for key, each in fight.sheets.items()})


def require_few_enough(stages: int) -> None:
    if stages > MOST_STAGES:
        raise Refusal(f"An adventure has at most {MOST_STAGES} stages.")
