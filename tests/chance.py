"""Seeded random play, with small numbers so that characters spend their time near death."""

import random
from contextlib import suppress

from engine.fields import Kind
from engine.refusal import Refusal
from rulesets import RULESETS
from tests.game import Game

NAMES = ["Ash", "Birch", "Cedar", "Baron", "Guard", "Rat"]
ROLES = ["hero", "hero", "hero", "villain", "npc", "minion"]
WORDS = {"illusion": ["Wolf", "Mist"], "name": ["Bleeding"], "place": ["Face"], "tag": [None]}


def character(rng, ruleset, role):
    fields = [field for field in RULESETS[ruleset].character_fields if field.kind is Kind.NUMBER]
    values = {field.name: rng.randint(field.low and 1, 4) for field in fields if field.required or rng.random() < 0.4}
    return values | {"role": role, "max_hp": rng.randint(1, 8)}


def settings(rng, ruleset):
    fields = RULESETS[ruleset].settings
    return {field.name: rng.random() < 0.5 if field.kind is Kind.SWITCH else rng.randint(0, 3) for field in fields}


def value(rng, field):
    match field.kind:
        case Kind.SWITCH:
            return rng.random() < 0.15
        case Kind.CHOICE:
            return rng.choice(field.choices)[0]
        case Kind.TEXT:
            return rng.choice(WORDS[field.name])
        case Kind.ACTOR:
            return rng.choice(NAMES)
        case Kind.DIE:
            return rng.choice([None, None, 1, 1, 2, 5, 6, 8, 11, 20])
    return rng.randint(field.low > 0, 4)


def action(rng, ruleset):
    """One of the ruleset's actions, and values for it. Hits, rolls and rescues come more often."""
    actions = RULESETS[ruleset].actions
    chosen = rng.choices(actions, [{"damage": 12, "roll": 4, "stabilize": 4}.get(each.name, 1) for each in actions])[0]
    asked = [field for field in chosen.fields if field.required or (not field.hidden and rng.random() < 0.8)]
    values = {field.name: value(rng, field) for field in asked}
    if chosen.name == "effect":
        values |= dict(zip(rng.sample(["damage", "heal"], 2), [rng.randint(0, 3), None], strict=True))
    if values.get("type") == "illusory":
        values.setdefault("illusion", "Wolf")
    return chosen, {name: each for name, each in values.items() if each is not None}


def correction(rng, ruleset):
    fields = [field for field in RULESETS[ruleset].correction_fields if field.name != "name"]
    return {field.name: value(rng, field) for field in rng.sample(fields[: rng.choice([4, 99])], rng.randint(1, 2))}


def step(rng, ruleset):
    if rng.random() < 0.65:
        chosen, values = action(rng, ruleset)
        who = rng.sample(NAMES, 2) if chosen.several and rng.random() < 0.2 else rng.choice(NAMES)
        return {"do": chosen.name, "who": who, **values}
    return rng.choice(
        [
            *[{"do": "next"}] * 4,
            {"do": "start", "initiative": {name: rng.randint(0, 3) for name in rng.sample(NAMES, 4)}},
            {"do": "join", "who": rng.choice(NAMES), "initiative": rng.randint(0, 3)},
            {"do": "initiative", "who": rng.choice(NAMES), "initiative": rng.randint(0, 6) / 2},
            {"do": "leave", "who": rng.choice(NAMES)},
            {"do": "end"},
            {"do": "round"},
            {"do": "wait", "hours": rng.randint(1, 30)},
            {"do": "rest", "days": rng.randint(1, 9), "focus": {"Ash": "hp"}},
        ]
    )


def game(ruleset, seed):
    random.seed(seed)
    rng = random.Random(seed)
    characters = {name: character(rng, ruleset, role) for name, role in zip(NAMES, ROLES, strict=True)}
    genre = rng.choice(["superhero", "high-fantasy", "horror"])
    return rng, Game(ruleset, settings(rng, ruleset), genre, **characters)


def play(rng, game):
    """One random step or correction. Answers whether it was done."""
    ruleset = game.campaign.ruleset_id
    if rng.random() < 0.85:
        return not game.attempt(**step(rng, ruleset))
    with suppress(Refusal):
        game.correct(rng.choice(NAMES), **correction(rng, ruleset))
        return True
    return False
