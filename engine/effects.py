"""Ongoing effects, which deal or heal damage at the start of each of their bearer's turns."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.action import Action
from engine.common_fields import OWED
from engine.conditions import timed_conditions_lapse
from engine.fields import Field, Kind, Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet import Effect, S


def add_effect(sheet: S, table: object, name: str, turns: int, damage: int | None, heal: int | None) -> Outcome[S]:
    effect = Effect(sheet.serial, name, damage or heal or 0, heal is not None, turns)
    sheet = sheet.but(effects=(*sheet.effects, effect), serial=sheet.serial + 1)
    return happened(sheet, "effect", effect=name, amount=effect.amount, heals=effect.heals, turns=turns)


def end_effect(sheet: S, table: object, effect: int) -> Outcome[S]:
    for ending in sheet.effects:
        if ending.id == effect:
            left = tuple(other for other in sheet.effects if other is not ending)
            return happened(sheet.but(effects=left), "effect_ended", effect=ending.name)
    raise Refusal("That effect has ended already.", "effects")


def run_effects(sheet: S, harm: Callable[[S, int], Outcome[S]], heal: Callable[[S, int], Outcome[S]]) -> Outcome[S]:
    """For the start of a turn: all harm, then all healing, each oldest first."""
    return run_each_effect(sheet, lambda sheet, effect: (heal if effect.heals else harm)(sheet, effect.amount))


def run_each_effect(sheet: S, rule: Callable[[S, Any], Outcome[S]]) -> Outcome[S]:
    """Like `run_effects`, for a game whose effects hold more than an amount."""
    if not sheet.effects:
        return Outcome(sheet)
    left = tuple(replace(effect, turns=effect.turns - 1) for effect in sheet.effects if effect.turns > 1)
    outcome = Outcome(sheet.but(effects=left))
    for effect in sorted(sheet.effects, key=lambda effect: effect.heals):
        if outcome.sheet.dead:
            break
        # Healing that the rules refuse does nothing.
        with suppress(Refusal):
            step = rule(outcome.sheet, effect)
            events = tuple(event | {"source": effect.name} for event in step.events)
            outcome = outcome.then(replace(step, events=events))
    return outcome


def effects_lapse(sheet: S) -> Outcome[S]:
    """For when time passes, which also ends the conditions that count turns."""
    events = tuple({"kind": "effect_ended", "effect": effect.name} for effect in sheet.effects)
    return Outcome(sheet, events).then(timed_conditions_lapse(sheet.but(effects=())))


def _damage_or_healing(values: Values) -> None:
    if (values.get("damage") is None) == (values.get("heal") is None):
        raise Refusal("An effect needs either damage or healing, and not both.", "effects", field="damage")


_EFFECT = (
    Field("name", "Name", Kind.TEXT, required=True, placeholder="Bleeding"),
    Field("turns", "Turns", required=True, low=1, takes_dice=True),
    Field("damage", "Damage each turn"),
    Field("heal", "Or healing each turn"),
)

ADD_EFFECT = Action("effect", "Add an effect", add_effect, _EFFECT, gm_only=True, check=_damage_or_healing)
END_EFFECT = Action("end_effect", "End an effect", end_effect, (OWED.but(name="effect", required=True),), gm_only=True)
