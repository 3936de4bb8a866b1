"""Plays a script from `strategies.lives` on one sheet, rule by rule."""

import random

from engine.fight import turns
from engine.refusal import Refusal
from engine.rest.rules import RestPlan
from engine.sheet.sheet import Status
from rulesets import RULESETS
from tests.play import context_for
from tests.strategies import NAMES


def birth(script):
    """Returns the script's table and its new sheet."""
    ruleset, rng = RULESETS[script.ruleset], random.Random(script.seed)
    context = context_for(ruleset, script.settings, script.genre, dice=lambda sides: rng.randint(1, sides))
    return context, ruleset.new_sheet(script.characters["Ash"] | {"name": "Ash"})


def live(script):
    """Yields the table, the sheet before and the outcome, for each step that is not refused."""
    ruleset = RULESETS[script.ruleset]
    context, newborn = birth(script)
    sheet = newborn
    for step in script.steps:
        try:
            outcome = _outcome(ruleset, context, sheet, step)
        except Refusal:
            # The dead refuse nearly everything, so they begin again rather than waste the rest of the script.
            if sheet.dead and step["do"] == "damage":
                sheet = newborn
            continue
        yield context, sheet, outcome
        sheet = outcome.sheet


def with_actor(action, sheet, values):
    """Puts a standing twin of the sheet in place of the actor's name. Ash's twin has Ash's own key."""
    named = [field.name for field in (action.actor_field, *action.character_fields) if field and field.name in values]
    return values | {name: sheet.but(key=NAMES.index(values[name]), status=Status.STANDING) for name in named}


def _outcome(ruleset, context, sheet, step):
    do, keys = step["do"], {key: value for key, value in step.items() if key not in ("do", "who")}
    if do == "correct":
        return ruleset.correct(sheet, context, keys["changes"])
    if action := ruleset.actions_by_name.get(do) if "who" in step else None:
        return action.apply_to(sheet, context, with_actor(action, sheet, keys))
    if sheet.dead:
        raise Refusal("No time passes for the dead.")
    if do in ("start_turn", "end_turn"):
        return getattr(turns, do)(ruleset, context, sheet)
    if do == "end_round":
        return ruleset.turns.end_round(sheet, context)
    if sheet.dying:
        raise Refusal("Time cannot pass for the dying.")
    if do == "wait":
        return ruleset.time.wait(sheet, context, keys["hours"])
    plan = RestPlan(keys.get("focus", {}).get("Ash", ""), tuple(keys["rolls"].get("Ash", ())))
    return ruleset.rest(do).rule(sheet, context, keys.get("days", 1), plan)[0]
