"""What a game says about rest and waiting. `passing_time` plays them by it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from engine.context import Context
from engine.dice.dice import Total
from engine.fields import Field
from engine.outcome import Outcome
from engine.sheet.owed import dying_or_owing
from engine.sheet.sheet import S


@dataclass(frozen=True)
class RestPlan:
    """What one player chose for a rest, and the dice that they rolled for it."""

    focus: str = ""
    rolls: tuple[int | Total, ...] = ()
    # Whether they take what `Rest.extra` offers.
    extra: bool = False


@dataclass(frozen=True)
class Rest:
    """A kind of rest: `rule(sheet, context, days, plan)` returns the outcome, and how many of the days did any good."""

    name: str
    label: str
    rule: Callable[[Any, Context, int, RestPlan], tuple[Outcome[Any], int]]
    # Returns how long it takes. Without this, it takes as many days as the GM says.
    hours: Callable[[Context], int] | None = None
    # What each who rests may choose between.
    focus: Field | None = None
    # Returns the label of something more that they could have done meanwhile, such as "Repair armor".
    extra: Callable[[Any], str] = lambda sheet: ""
    # What an adventure calls that, when it plans for everyone to take it. Empty if there is never anything.
    repair: str = ""
    # For a rest in which dice can matter: returns whether its form asks for them.
    takes_dice: Callable[[Context], bool] | None = None
    # Returns whether so many days of it give back attacks' uses and nightly counters. One that takes hours never does.
    gives_back_uses: Callable[[Any, Context, int], bool] = lambda sheet, context, days: True
    # Returns a line for the top of its form.
    hint: Callable[[Context], str] = lambda context: ""


@dataclass(frozen=True, kw_only=True)
class TimeRules(Generic[S]):
    """How time passes outside a fight."""

    # Returns why time cannot pass for someone, such as "is dying".
    stops_time: Callable[[S], str] = dying_or_owing
    wait: Callable[[S, Context, int], Outcome[S]] = lambda sheet, context, hours: Outcome(sheet)
    rests: tuple[Rest, ...]
    # Returns the numbers that rest can move, by their labels.
    mendable: Callable[[S], dict[str, int]] = lambda sheet: {"HP": sheet.hp}
    time_to_recover: Callable[[S, Context], str] = lambda sheet, context: ""
