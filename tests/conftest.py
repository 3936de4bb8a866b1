import random

import pytest

from tests.game import Game


@pytest.fixture(autouse=True)
def same_dice_every_time():
    random.seed(0)


@pytest.fixture
def game(db):
    return Game(settings={"scars": True})


@pytest.fixture
def loaded(monkeypatch):
    """Makes the app's dice show the given results, in order."""

    def load(*results):
        left = list(results)
        monkeypatch.setattr("engine.dice.fair", lambda sides: left.pop(0))
        return left

    return load
