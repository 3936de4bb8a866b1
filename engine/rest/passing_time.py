"""What happens outside a fight: resting, waiting, and letting a round pass."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from engine.attacks.paying import after_a_rest, lose_shots
from engine.common_fields import DAYS, HOURS
from engine.context import Context
from engine.counters.counter import NIGHT, SHORT_REST, TURN
from engine.counters.spending import refill
from engine.dice.dice import Dice, best, worst
from engine.fight.turns import end_turn, start_turn
from engine.limits import MOST_DAYS, MOST_DICE_IN_A_REST
from engine.outcome import Event, Outcome
from engine.refusal import Refusal
from engine.rest.rules import Rest, RestPlan
from engine.ruleset import Ruleset
from engine.sheet import durations
from engine.sheet.sheet import Sheet
from engine.text.words import listed

# Each who rests, by their sheet's key. The others only wait.
RestPlans = Mapping[int, RestPlan]


@dataclass(frozen=True)
class TimePassed:
    hours: int
    event: Event
    outcomes: list[Outcome[Any]]


def who_stops_time(ruleset: Ruleset[Any], sheets: Iterable[Sheet]) -> str:
    """Returns who keeps time from passing and why, such as “Korg is dying”."""
    reasons = ((sheet.name, ruleset.time.stops_time(sheet) or _holds_an_attack(sheet)) for sheet in sheets)
    return listed([f"{name} {reason}" for name, reason in reasons if reason])


def _holds_an_attack(sheet: Sheet) -> str:
    return "has an attack that waits for saves" if sheet.held else ""


def wait(ruleset: Ruleset[Any], context: Context, sheets: Sequence[Sheet], hours: int) -> TimePassed:
    HOURS.clean(hours)
    _require_settled(ruleset, sheets)
    outcomes = [ruleset.time.wait(sheet, context, hours) for sheet in sheets]
    return _passed(hours, {"kind": "wait", "hours": hours}, sheets, outcomes)


def rest(
    ruleset: Ruleset[Any], context: Context, sheets: Sequence[Sheet], kind: Rest, days: int | None, plans: RestPlans
) -> TimePassed:
    """`days` is for a rest that has no length of its own. Without them it lasts until nobody can mend further."""
    if kind.hours:
        days = 1
    most_days = MOST_DAYS if days is None else DAYS.clean(days)
    _require_settled(ruleset, sheets)
    if kind.hours and any(plans[key].rolls for key in plans.keys() - {sheet.key for sheet in sheets}):
        raise Refusal("The dead cannot spend dice on a rest.", "rest")
    # A preview's dice are not rolled one by one.
    if context.dice not in (worst, best):
        context = replace(context, dice=_rationed(context.dice))
    rested, days_needed = {}, 0
    for sheet in sheets:
        if sheet.key in plans:
            rested[sheet.key], useful_days = _rest_one(kind, sheet, context, most_days, plans[sheet.key])
            days_needed = max(days_needed, useful_days)
    if not days and days_needed and not kind.takes_dice:
        # Those who are done early must count the nights that really pass.
        return rest(ruleset, context, sheets, kind, days_needed, plans)
    days = days or days_needed
    if not days:
        raise Refusal("Nobody who is resting has anything that rest can mend.", "rest")
    event: Event
    if kind.hours:
        hours, event = kind.hours(context), {"kind": "rest", "label": kind.label}
    else:
        hours, event = days * 24, {"kind": "rest", "days": days}
    return _passed(
        hours, event, sheets, [rested.get(sheet.key) or ruleset.time.wait(sheet, context, hours) for sheet in sheets]
    )


def pass_round(ruleset: Ruleset[Any], context: Context, sheet: Sheet, fighting: Container[int]) -> list[Outcome[Any]]:
    """A whole turn and then the round's end, for someone who is not among those in the running fight."""
    # Outside a fight there is no order, so all those turns start at once, and then all end.
    awaited = [*map(durations.whose_turn, sheet.conditions), *map(durations.whose_turn, sheet.effects)]
    outside = [key for key in awaited if key is not None and key not in fighting]
    lapsed = durations.turns_start(sheet, outside)
    started = lapsed.then(start_turn(ruleset, context, lapsed.sheet))
    ended = end_turn(ruleset, context, started.sheet)
    ended = ended.then(durations.turns_end(ended.sheet, outside))
    return [started, ended, ruleset.turns.end_round(ended.sheet, context)]


def pass_round_outside(combatant: Sheet, fighting: Container[int]) -> Outcome[Any]:
    """Ends what a combatant bears until the turn of someone for whom a round has passed."""
    return durations.turns_missed(combatant, lambda key: key not in fighting)


def _rationed(dice: Dice) -> Dice:
    rolled = count(1)

    def roll(sides: int) -> int:
        if next(rolled) > MOST_DICE_IN_A_REST:
            raise Refusal(f"One rest can roll at most {MOST_DICE_IN_A_REST:,} dice. Rest for fewer days at a time.")
        return dice(sides)

    return roll


def _rest_one(kind: Rest, sheet: Sheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[Any], int]:
    try:
        outcome, useful_days = kind.rule(sheet, context, days, plan)
    except Refusal as refusal:
        # The form has a box of that name for each of them.
        raise Refusal(str(refusal), refusal.rule, field=f"{refusal.field}{sheet.key}") from None
    is_night = not kind.hours and kind.gives_back_uses(sheet, context, days)
    after_any_rest = refill(after_a_rest(outcome.sheet, with_uses=is_night), [TURN, SHORT_REST])
    ready = after_any_rest.then(refill(after_any_rest.sheet, [NIGHT] if is_night else []))
    if ready.sheet == outcome.sheet:
        return outcome, useful_days
    needs_a_night = ready.sheet.spent_uses != sheet.spent_uses or ready.sheet != after_any_rest.sheet
    needed = 1
    while needs_a_night and not kind.gives_back_uses(sheet, context, needed):
        needed += 1
    return outcome.then(ready), max(useful_days, needed)


def _require_settled(ruleset: Ruleset[Any], sheets: Iterable[Sheet]) -> None:
    if who := who_stops_time(ruleset, sheets):
        raise Refusal(f"Time cannot pass while {who}. See to that first, or let a round pass.", "time")


def _passed(hours: int, event: Event, before: Sequence[Sheet], outcomes: Iterable[Outcome[Any]]) -> TimePassed:
    healed = map(durations.after_healing, before, outcomes)
    ended = (outcome.then(durations.time_passes(outcome.sheet)) for outcome in healed)
    return TimePassed(hours, event, [outcome.then(lose_shots(outcome.sheet)) for outcome in ended])
