"""The forecast's standard fights, one for each game, as values that need no database."""

import tomllib
from pathlib import Path

from engine.context import Context
from engine.dice import dice
from engine.fight import turns
from engine.fight.fight import Fight
from engine.rest.rates import read_rate
from engine.sheet.scars import read_scar_table
from rulesets import DEFAULT_RULESET, RULESETS

FOLDER = Path(__file__).parent
STANDARD = {
    "5e-2024": "goblins",
    "5e-2014": "goblins",
    "osr-mighty": "hounds",
    "osr-track": "hounds",
    "atomic": "drones",
    "cairn": "wolves",
    "plain": "bandits",
}


def scene_of(ruleset):
    return tomllib.loads((FOLDER / f"{STANDARD[ruleset]}.toml").read_text())


def prepared_fight(name):
    """The fight of one of this folder's scenes, before it starts."""
    scene = tomllib.loads((FOLDER / f"{name}.toml").read_text())
    return fight_of(scene["ruleset"], scene["characters"], started=False)


def fight_of(ruleset, characters, *, started=True, initiative=None, **settings):
    """Keys count from 1. They act in the order given, unless `initiative` says otherwise."""
    game = RULESETS[ruleset]
    context = Context(
        ruleset=ruleset,
        settings=game.settings_from(settings),
        dice=dice.fair,
        rates={"wounds": read_rate("1", 7), "hp": read_rate("1")},
        scars=read_scar_table(DEFAULT_RULESET.campaigns.scar_table),
    )
    entrants = [
        (game.new_sheet({"name": name, **values}).but(key=key), initiative[name] if initiative else -key)
        for key, (name, values) in enumerate(characters.items(), 1)
    ]
    fight = turns.join(Fight(ruleset=game, context=context), entrants).fight
    return turns.start(fight).fight if started else fight


def standard_fight(ruleset, **options):
    scene = scene_of(ruleset)
    return fight_of(ruleset, scene["characters"], initiative=scene["steps"][0]["initiative"], **options)
