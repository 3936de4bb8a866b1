"""Small fights in which everyone's choices can be read off a board. They act in the order given."""

from random import Random
from typing import NamedTuple

from engine.forecast.board import Board
from engine.forecast.choosing.fighter import no_thrift
from engine.forecast.playing import Aim, Play
from engine.forecast.series import as_it_is_played
from tests.forecasts import fight_of

FIFTH = "5e-2024"
SCORES = {"mighty": 2, "deft": 2, "smart": 2}


def hero(*attacks, hp=99, **more):
    return {"max_hp": hp, "attacks": list(attacks), **more}


def foe(*attacks, hp=99, **more):
    return hero(*attacks, hp=hp, **{"role": "npc", **more})


def slots(*counts):
    return [f"Level {level} slots {count}/{count}, each night" for level, count in enumerate(counts, 1) if count]


def fight(ruleset=FIFTH, **cast):
    return fight_of(ruleset, cast)


def key_of(fight, name):
    return next(key for key, sheet in fight.sheets.items() if sheet.name == name)


def changed(fight, who, **changes):
    key = key_of(fight, who)
    return fight.but(sheets={**fight.sheets, key: fight.sheets[key].but(**changes)})


def given(fight, action, who, **values):
    return fight.perform(action, [key_of(fight, who)], values).fight


def felled(fight, *names):
    for name in names:
        fight = given(fight, "damage", name, amount=fight.sheets[key_of(fight, name)].hp)
    return fight


class Made(NamedTuple):
    round: int
    by: str
    attack: str
    at: list[str]
    adding: list[str]
    level: int | None


class NotingBoard(Board):
    def __init__(self, fight):
        super().__init__(fight)
        self.made = []

    def _note(self, by, what, targets, adding=(), level=None):
        names = [self.fight.sheets[key].name for key in targets]
        self.made.append(Made(self.fight.round, self.fight.sheets[by].name, what, names, list(adding), level))

    def attack(self, attacker, attack, targets, others=(), **more):
        self._note(attacker, attack.name, targets, **more)
        super().attack(attacker, attack, targets, others, **more)

    def perform(self, name, target, helper=None, values=None):
        self._note(helper or target, name, [target])
        super().perform(name, target, helper, values)


def played(fight, by=None, *, rounds=1, aim=Aim.SPREAD, seed=0, thrift=no_thrift):
    """Returns all that was done in the first rounds, by one character or by all."""
    chance = Random(seed)
    board = NotingBoard(as_it_is_played(fight, chance))
    for _ in Play(board, aim, chance, thrift).steps():
        if board.fight.round > rounds:
            break
    return [each for each in board.made if each.round <= rounds and by in (None, each.by)]


def used(fight, by="A", **options):
    return [each.attack for each in played(fight, by, **options) if each.attack != "roll"]


def aimed(fight, by="A", **options):
    return [(each.attack, *each.at) for each in played(fight, by, **options) if each.attack != "roll"]
