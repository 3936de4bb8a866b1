"""A fight as a value. The functions of `turns` and `initiative` take one, and return the next with what happened."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, Self

from rulesets.interface import Ruleset
from rulesets.play import Event, Outcome, Refusal, Table
from rulesets.sheet import Sheet

MOST_COMBATANTS = 200

P = ParamSpec("P")


@dataclass(frozen=True, kw_only=True, slots=True)
class Fight:
    """Combatants are named by the keys of their sheets."""

    ruleset: Ruleset[Any] = field(repr=False)
    table: Table = field(repr=False)
    # In the order in which they entered, which breaks ties.
    sheets: Mapping[int, Sheet] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    # None until it is typed or rolled.
    initiatives: Mapping[int, float | None] = field(default_factory=dict)
    # 0 until the fight starts.
    round: int = 0
    turn: int | None = None
    # Their turn has started in this round, or has gone past them while they could not take it.
    done: frozenset[int] = frozenset()
    # They are done too, but can still step in to finish their turn.
    delaying: frozenset[int] = frozenset()
    awaits_initiative: bool = False
    # Kept for the enemies' reinforcements.
    enemies_die: int | None = None

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def sheet(self, key: int) -> Sheet:
        if key not in self.sheets:
            raise Refusal("They are not in this encounter.", "turns")
        return self.sheets[key]

    def next_to_act(self) -> int | None:
        """Returns the first in the order who is not done and can take a turn."""
        for key in self.order:
            if key not in self.done and takes_turns(self.sheets[key]):
                return key
        return None

    def apply(self, outcomes: Iterable[Outcome[Any]]) -> "Result":
        """Takes each outcome's sheet. An outcome that changes nothing and tells nothing is left out."""
        sheets, happened, changed = dict(self.sheets), [], False
        for outcome in outcomes:
            if outcome.sheet is not sheets[outcome.sheet.key]:
                sheets[outcome.sheet.key], changed = outcome.sheet, True
            elif not outcome.events:
                continue
            happened.append(outcome)
        return Result(self.but(sheets=sheets) if changed else self, tuple(happened))


@dataclass(frozen=True, slots=True)
class Result:
    """The fight afterwards, and what happened, in order: outcomes for one sheet, and events about the whole fight."""

    fight: Fight
    happened: tuple[Outcome[Any] | Event, ...] = ()

    def then(self, step: Callable[Concatenate[Fight, P], "Result"], *args: P.args, **kwargs: P.kwargs) -> "Result":
        later = step(self.fight, *args, **kwargs)
        return Result(later.fight, self.happened + later.happened)


def takes_turns(sheet: Sheet) -> bool:
    """Heroes and villains keep their turn while they are down."""
    return sheet.conscious if sheet.extra else not sheet.dead
