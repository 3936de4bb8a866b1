"""Ongoing effects, which deal or heal damage at the start of each of their bearer's turns."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.action import Action
from engine.common_fields import OWED
from engine.dice.dice import Dice
from engine.dice.sums import DiceExpression, read_sum
from engine.fields import Field, Kind, Values
from engine.limits import LARGEST_NUMBER
from engine.outcome import Outcome, happened, telling_a_fall
from engine.refusal import Refusal
from engine.sheet import durations
from engine.sheet.lasting import Effect
from engine.sheet.sheet import S, Sheet

# An effect stops growing after this many turns, which bounds the dice that one turn can roll.
MOST_GROWTH = 100

Formula = int | DiceExpression | None


def add_effect(
    sheet: S,
    context: object,
    name: str,
    turns: int | None,
    damage: Formula,
    heal: Formula,
    grows: Formula = None,
    until: str = "",
    turn_of: Sheet | None = None,
    given_by: str = "",
    secret: bool = False,
    record: Callable[..., Effect] = Effect,
) -> Outcome[S]:
    """`record` makes a game's own kind."""
    amount = damage or heal or 0
    ending, facts = durations.chosen(sheet, until, turn_of)
    fixed = amount if isinstance(amount, int) else 0
    effect = record(sheet.serial, name, fixed, heal is not None, turns, ending, given_by=given_by, secret=secret)
    if grows or not isinstance(amount, int):
        effect = replace(effect, formula=_as_text(amount), grows=_as_text(grows) if grows else "")
    if effect.formula:
        facts["formula"] = effect.formula
    if effect.grows:
        facts["grows"] = effect.grows
    others = (each for each in sheet.effects if each.cause != effect.cause)
    sheet = sheet.but(effects=(*others, effect), serial=sheet.serial + 1)
    facts |= effect.in_an_event
    return happened(sheet, "effect", amount=effect.amount, heals=effect.heals, turns=turns, **facts)


def _as_text(formula: int | DiceExpression) -> str:
    return str(formula) if isinstance(formula, int) else formula.text


def next_amount_in_words(effect: Effect) -> str:
    """Returns what it will deal or heal in the bearer's next turn, such as “1d6 + 2 × (1d4)”."""
    if not effect.grown:
        return effect.formula or str(effect.amount)
    if not effect.grows.isdecimal():
        return f"{effect.formula} + " + (f"{effect.grown} × ({effect.grows})" if effect.grown > 1 else effect.grows)
    growth = effect.grown * int(effect.grows)
    return str(int(effect.formula) + growth) if effect.formula.isdecimal() else f"{effect.formula} + {growth}"


def roll_amounts(sheet: S, dice: Dice) -> S:
    """For the start of a turn, before the game runs the effects."""
    if not any(effect.formula for effect in sheet.effects):
        return sheet
    return sheet.but(effects=tuple(_rolled(effect, dice) if effect.formula else effect for effect in sheet.effects))


def _rolled(effect: Effect, dice: Dice) -> Effect:
    sums = [read_sum(effect.formula)]
    if effect.grows:
        sums += [read_sum(effect.grows)] * effect.grown
    total = sum(max(int(each.total(dice)), 0) for each in sums)
    return replace(effect, amount=min(total, LARGEST_NUMBER))


def is_playable(effect: Effect) -> bool:
    """For one that came from outside. Refuses a formula that cannot be read."""
    _DAMAGE.clean(effect.grows)
    # An attack's dice, unlike the GM's, may never come to more than 0.
    if effect.formula and read_sum(effect.formula).bounds[1] > LARGEST_NUMBER:
        return False
    return effect.amount >= 0 and 0 <= effect.grown <= (MOST_GROWTH if effect.grows else 0)


def end_effect(sheet: S, context: object, effect: int) -> Outcome[S]:
    if not any(each.id == effect for each in sheet.effects):
        raise Refusal("That effect has ended already.", "effects")
    return durations.end_where(sheet, lambda each: isinstance(each, Effect) and each.id == effect)


def run_effects(sheet: S, harm: Callable[[S, int], Outcome[S]], heal: Callable[[S, int], Outcome[S]]) -> Outcome[S]:
    """For the start of a turn: all harm, then all healing, each oldest first."""
    return run_each_effect(sheet, lambda sheet, effect: (heal if effect.heals else harm)(sheet, effect.amount))


def run_each_effect(sheet: S, rule: Callable[[S, Any], Outcome[S]]) -> Outcome[S]:
    """Like `run_effects`, for a game whose effects hold more than an amount."""
    if not sheet.effects:
        return Outcome(sheet)
    outcome = Outcome(sheet)
    for effect in sorted(sheet.effects, key=lambda effect: effect.heals):
        # What an earlier one did may have ended it.
        if effect not in outcome.sheet.effects:
            continue
        left = (_a_turn_older(each) if each == effect else each for each in outcome.sheet.effects)
        outcome = outcome.then(Outcome(outcome.sheet.but(effects=tuple(each for each in left if each.turns != 0))))
        # Healing that the rules refuse does nothing.
        with suppress(Refusal):
            step = rule(outcome.sheet, effect)
            source = {"source": effect.name, "source_secret": True} if effect.secret else {"source": effect.name}
            events = [event | source for event in step.events]
            if events and (written := next_amount_in_words(effect)) != str(effect.amount):
                events[0]["sum"] = f"{written}, rolled by the app: {effect.amount}"
            step = durations.after_healing(outcome.sheet, replace(step, events=tuple(events)))
            outcome = telling_a_fall(sheet, outcome, step)
    return outcome


def _a_turn_older(effect: Effect) -> Effect:
    grown = min(effect.grown + 1, MOST_GROWTH) if effect.grows else 0
    return replace(effect, turns=effect.turns and effect.turns - 1, grown=grown)


def _check(values: Values) -> None:
    if (values.get("damage") is None) == (values.get("heal") is None):
        raise Refusal("An effect needs either damage or healing, and not both.", "effects", field="damage")
    durations.require_one_duration(values)


_DAMAGE = Field("damage", "Damage each turn", Kind.FORMULA, takes_dice=True)
_EFFECT = (
    Field("name", "Name", Kind.TEXT, required=True, placeholder="Bleeding"),
    durations.TURNS,
    _DAMAGE,
    _DAMAGE.but(name="heal", label="Or healing each turn"),
    _DAMAGE.but(name="grows", label="Grows each turn by", more=True),
    durations.UNTIL,
    durations.TURN_OF,
)

ADD_EFFECT = Action("effect", "Add an effect", add_effect, _EFFECT, gm_only=True, check=_check)
END_EFFECT = Action("end_effect", "End an effect", end_effect, (OWED.but(name="effect", required=True),), gm_only=True)
