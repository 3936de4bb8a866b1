"""What a game tells the forecast about how its fights are fought. See docs/forecast.md."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.context import Context
from engine.dice.dice import Dice
from engine.fields import Values
from engine.forecast.choosing.estimates import Estimates
from engine.outcome import Outcome


@dataclass(frozen=True)
class LastResort:
    """An action that a dying hero takes at once, if they can."""

    action: str
    # What it spends, such as "fate point".
    cost: str
    is_open_to: Callable[[Any], bool]


@dataclass(frozen=True, kw_only=True, slots=True)
class Tactics:
    estimates: Estimates = field(default_factory=Estimates)
    # Given a helper and a dying hero, returns the values for the action "stabilize", or None if they cannot try.
    stabilize: Callable[[Any, Any], Values | None] = lambda helper, sheet: None
    # Returns whether nobody would yet leave off fighting to stabilize this dying hero.
    first_aid_can_wait: Callable[[Any], bool] = lambda sheet: False
    last_resort: LastResort | None = None
    # The action that ends the dying of a hero whom nobody can help, in a game where nothing else would.
    give_up: str = ""
    # Whether a side declares all its attacks at once, on different targets while there are any.
    sides_act_together: bool = False
    # Returns whether someone gets to act in the first round.
    acts_in_first_round: Callable[[Any, Dice], bool] = lambda sheet, dice: True
    # Returns whether someone who is conscious is out of the fight all the same, as a statue is.
    is_out: Callable[[Any], bool] = lambda sheet: False
    # The same in sentences, for the list of what a forecast assumes.
    assumptions: tuple[str, ...] = ()
    # Given a sheet and the GM's text about them, returns the names of what only the text has.
    only_in_the_text: Callable[[Any, str], Iterable[str]] = lambda sheet, text: ()
    # Returns the sheet without what an attack left on it for the length of one turn, which is played afresh.
    after_the_turn: Callable[[Any], Any] = lambda sheet: sheet
    # In an adventure: ends what nobody keeps up once a fight is over, such as concentration.
    after_the_fight: Callable[[Any], Outcome[Any]] = lambda sheet: Outcome(sheet)
    # The conditions, in lower case, that stay then although an attack gave them.
    outlasts_a_fight: tuple[str, ...] = ()
    # Returns the action that someone takes next after a rest, such as spending a Hit Die, or "" when they are done.
    after_a_rest: Callable[[Any, Context], str] = lambda sheet, context: ""
    # Given a hero before a fight and after it, returns what it cost them beside HP and scars, such as {"armor": 2}.
    costs: Callable[[Any, Any], Mapping[str, int]] = lambda before, after: {}
