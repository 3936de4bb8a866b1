"""Small adventures, written as a scene file would have them."""

import tomllib
from dataclasses import replace
from random import Random

from engine.adventure.adventure import FightStage
from engine.adventure.playing import Journey
from engine.forecast.playing import Aim
from scarbook.scenes.casting import Casting
from scarbook.scenes.stages import read_stages
from tests.forecasts import FOLDER, fight_of
from tests.forecasts.choosing import NotingBoard, foe

NIGHT, SHORT = {"rest": 1}, {"short_rest": True}


def against(*names):
    return {"fight": list(names)}


def blow(damage, **more):
    """It always hits."""
    return {"name": "Blow", "damage": str(damage), **more}


def ambusher(*attacks, hp=1):
    """They act before anyone else."""
    return foe(*attacks, hp=hp, initiative_bonus=99)


def adventure_of(ruleset, stages, characters, **settings):
    cast = fight_of(ruleset, characters, started=False, **settings)
    casting = Casting(cast.ruleset, cast.context, list(cast.sheets.values()), None, cast.context.dice)
    return casting.adventure(read_stages(stages, cast.ruleset, characters))


def scene_adventure(name):
    scene = tomllib.loads((FOLDER / f"{name}.toml").read_text())
    return adventure_of(scene["ruleset"], scene["adventure"], scene["characters"], **scene.get("settings", {}))


def in_genre(adventure, genre):
    campaigns = adventure.ruleset.campaigns
    return adventure.in_genre(campaigns.rates_of(campaigns.genres[genre].cells))


def already(adventure, who, **changes):
    """Returns it as it stands after an earlier fight, which left one of the party so."""
    party = tuple(each.but(**changes) if each.name == who else each for each in adventure.party)
    return replace(adventure, party=party, has_fought=True)


class Walk:
    """One play. For each stage: the party by name as it `arrives` and `leaves`, and what is done `before` and `in_`."""

    def __init__(self, adventure, seed=0):
        self.boards, self.arrives, self.leaves, self.before, self.in_ = [], [], [], [], []
        journey = Journey(adventure, Aim.SPREAD, Random(seed), self._new_board)
        for index in journey.stages():
            list(journey.get_ready(index))
            self._note(journey, self.arrives, self.before)
            stage = adventure.stages[index]
            if isinstance(stage, FightStage):
                list(journey.fight(index))
            else:
                journey.pass_time(stage)
            self._note(journey, self.leaves, self.in_)

    def _new_board(self, fight):
        self.boards.append(NotingBoard(fight))
        return self.boards[-1]

    def _note(self, journey, states, moves):
        states.append({each.name: each for each in journey.party.values()})
        moves.append([each for board in self.boards for each in board.made])
        self.boards = []

    def uses_of(self, attack):
        return [sum(each.attack == attack for each in made) for made in self.in_]

    def cures(self, index):
        return [(each.attack, *each.at) for each in self.before[index]]
