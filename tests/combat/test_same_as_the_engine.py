"""There is one account of how a fight goes: the models store exactly what the pure `Fight` plays."""

import random

import pytest

from combat.models.stored_encounter import load_fight
from tests.game import Game
from tests.matrix import in_games
from tests.play import Play
from tests.strategies import NAMES, campaign_steps, for_all, scripts


def stored_sheets(game):
    """With the keys that a `Play` gives them."""
    keys = {pk: key for key, pk in enumerate(game.ids.values(), 1)}
    sheets = (each.sheet for each in game.campaign.characters.roster().with_sheets())
    return {keys[sheet.key]: sheet.renumbered(keys).but(key=keys[sheet.key], secret=False) for sheet in sheets}


def by_name(fight):
    names = {key: sheet.name for key, sheet in fight.sheets.items()}
    order = [(names[key], fight.initiatives[key], key in fight.done, key in fight.delaying) for key in fight.order]
    entered, made = [names[key] for key in fight.initiatives], {names[key]: each for key, each in fight.made.items()}
    return order, entered, made, names.get(fight.turn), fight.round, fight.awaits_initiative, fight.kept_die


def aimed(step, fight):
    """Few would happen to name someone who can delay or act now, so those steps go to whoever can."""
    if fight and step["do"] == "delay" and fight.turn:
        return step | {"who": fight.sheets[fight.turn].name}
    if fight and step["do"] == "act_now" and fight.delaying:
        return step | {"who": fight.sheets[min(fight.delaying)].name}
    return step


@in_games("5e-2024", "cairn")
@pytest.mark.slow
def test_random_play_goes_the_same_with_the_same_dice(db, ruleset):
    done = set()
    start = {"do": "start", "initiative": dict.fromkeys(NAMES[1:5])}
    steps = campaign_steps(ruleset, order_weight=4)

    @for_all(scripts(ruleset, 70, steps=steps), examples=3)
    def check(script):
        play, game = script.begin(Play), script.begin(Game)
        for number, step in enumerate([start, *script.steps]):
            step = aimed(step, play.fight)
            random.seed(script.seed + number)
            refusal, next_die = play.attempt(**step), random.random()
            random.seed(script.seed + number)
            assert bool(game.take(**step)) == bool(refusal), step
            if refusal:
                continue
            done.add(step["do"])
            assert random.random() == next_die, step
            assert stored_sheets(game) == play.sheets, step
            encounter = game.fight
            stored = encounter and by_name(load_fight(encounter, encounter.order()))
            assert stored == (play.fight and by_name(play.fight)), step
        assert game.state() == play.state()

    assert done >= {"damage", "next", "join", "leave", "delay"}
