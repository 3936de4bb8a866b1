"""A simulated fight is one that the app would have played with the same dice."""

from dataclasses import replace
from random import Random

import pytest

from characters.models import load_character
from combat.models import Encounter
from combat.models.stored_encounter import load_fight
from engine.forecast.playing import Aim, Play
from engine.forecast.watching import WatchedBoard
from tests.forecasts import STANDARD, scene_of
from tests.game import Game


class ScriptedBoard(WatchedBoard):
    """Writes down each move as a call on the models."""

    def __init__(self, fight, game, encounter):
        super().__init__(fight)
        self.campaign, self.gm, self.encounter, self.script = game.campaign, game.gm, encounter, []

    def character(self, key):
        return load_character(self.campaign, key)

    def pass_turn(self):
        if not self.fight.round:
            self.script.append(lambda: self.encounter.start(by=self.gm))
        elif self.fight.awaits_initiative:
            self.script.append(lambda: self.encounter.turn_order.roll_initiative({}, by=self.gm))
        else:
            self.script.append(lambda: self.encounter.next_turn(by=self.gm))
        super().pass_turn()

    def attack(self, attacker, attack, targets, others=(), **more):
        def call():
            joining = [(key, own.name) for key, own in others]
            self.character(attacker).attack(attack.name, targets, {}, by=self.gm, others=joining, **more)

        self.script.append(call)
        super().attack(attacker, attack, targets, others, **more)

    def perform(self, name, target, helper=None, values=None):
        if helper:
            self.script.append(lambda: self.character(target).stabilize(self.character(helper), values, by=self.gm))
        else:
            self.script.append(lambda: self.character(target).perform(name, {}, by=self.gm))
        super().perform(name, target, helper, values)


def state(fight):
    sheets = {key: fight.ruleset.stored(sheet) for key, sheet in fight.sheets.items()}
    return sheets, fight.round, fight.turn, fight.order, fight.done


@pytest.mark.parametrize("ruleset", STANDARD)
@pytest.mark.slow
def test_a_simulated_fight_replayed_through_the_models_ends_in_the_same_state(db, loaded, ruleset):
    game = Game(ruleset, {"scars": True, "reroll_initiative": True}, **scene_of(ruleset)["characters"])
    encounter = Encounter.prepare(game.campaign, "", dict.fromkeys(game.ids.values()), by=game.gm)
    fight = load_fight(encounter, encounter.order())
    chance, rolled = Random(0), []

    def dice(sides):
        rolled.append(chance.randint(1, sides))
        return rolled[-1]

    board = None
    while not (board and any(fight.sheets[key].of_the_party for key in board.fallen)):
        rolled.clear()
        board = ScriptedBoard(fight.but(context=replace(fight.context, dice=dice)), game, encounter)
        list(Play(board, Aim.SPREAD, chance).steps())

    left = loaded(*rolled)
    for call in board.script:
        call()
    assert left == []
    assert state(load_fight(encounter, encounter.order())) == state(board.fight)
    assert board.scars == sum(len(each.character.scar_list) for each in encounter.order())
