"""What a game says about initiative and turns. `turns` and `initiative` play a fight by it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from engine.context import Context
from engine.outcome import Outcome
from engine.sheet.sheet import S, Sheet


@dataclass(frozen=True)
class Roller:
    """Whose initiative die it is. Combatants with the same key share one."""

    key: str
    label: str
    # Whether those who join later use the same result. A fight keeps one such die.
    kept: bool = False


def own_die(sheet: Sheet) -> Roller:
    return Roller(f"{sheet.role}{sheet.key}", f"{sheet.name}'s die")


@dataclass(frozen=True, kw_only=True, slots=True)
class Initiative:
    """How a game orders a fight: by a die plus a bonus, highest first."""

    # Returns the die's sides, or 0 if the bonus alone decides.
    sides: Callable[[Context], int] = lambda context: 0
    bonus: Callable[[Any], int] = lambda sheet: sheet.initiative_bonus
    # Returns 1 if the app keeps the higher of two dice for them, or -1 for the lower.
    edge: Callable[[Any], int] = lambda sheet: 0
    roller: Callable[[Any], Roller] = own_die
    each_round: Callable[[Context], bool] = lambda context: False
    # Without this, pages neither ask for an initiative nor show one.
    has_numbers: bool = True


@dataclass(frozen=True, kw_only=True, slots=True)
class TurnRules(Generic[S]):
    """What happens as a fight, a turn and a round begin and end."""

    initiative: Initiative = Initiative()
    enter_fight: Callable[[S], S] = lambda sheet: sheet
    # After that, for those who are there from the start or join in the first round.
    enter_first_round: Callable[[S], Outcome[S]] = lambda sheet: Outcome(sheet)
    # For a combatant whom a rule has just made conscious again. It is told whether the turn is their own.
    wake_in_fight: Callable[[S, Context, bool], Outcome[S]] = lambda sheet, context, own_turn: Outcome(sheet)
    # For someone who leaves a fight that has started, and for everyone when it ends.
    leave_fight: Callable[[S], Outcome[S]] = lambda sheet: Outcome(sheet)
    # Given someone who leaves such a fight, or retires: returns any rule that is then played on everyone else.
    left_behind: Callable[[S], Callable[[S], Outcome[S]] | None] = lambda sheet: None
    start_turn: Callable[[S, Context], Outcome[S]]
    end_turn: Callable[[S, Context], Outcome[S]] = lambda sheet, context: Outcome(sheet)
    end_round: Callable[[S, Context], Outcome[S]] = lambda sheet, context: Outcome(sheet)
