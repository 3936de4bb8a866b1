import gc
import os
import random
from pathlib import Path
from unittest.mock import patch

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase, settings

from tests.game import Game
from tests.matrix import SEED
from tests.play import Play

TESTS = Path(__file__).parent

settings.register_profile(
    "scarbook",
    derandomize=True,
    database=None,
    deadline=None,
    # An example is a long run of play, which is large and slow on purpose.
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
)
# Shrinking a long script can take minutes: `--hypothesis-profile unshrunk` reports a failure at once.
settings.register_profile("unshrunk", settings.get_profile("scarbook"), phases=[Phase.generate])
settings.load_profile("scarbook")


def pytest_configure(config):
    # The tests start Scarbook hundreds of times. Where Python keeps no bytecode, each start would compile it afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_report_header():
    return [f"seed: {SEED}"] if SEED else []


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Adds markers before `-m` selects by them, and has the last word on the order."""
    add_markers(items)
    yield
    # The longest go first, or the run would end with one core at work.
    items.sort(key=lambda item: (item.path.name != "test_every_form.py", not uses_a_browser(item)))


def uses_a_browser(item):
    return item.path.is_relative_to(TESTS / "browser")


def add_markers(items):
    """Those that pyproject.toml describes."""
    for item in items:
        if uses_a_browser(item):
            item.add_marker("slow")
        # Measuring coverage slows a test, so the quick ones must cover the rules by themselves.
        if item.get_closest_marker("slow"):
            item.add_marker("no_cover")
        uses_database = "db" in item.fixturenames or item.get_closest_marker("django_db")
        if SEED and uses_database and not item.get_closest_marker("sqlite_only"):
            item.add_marker("postgres")


@pytest.fixture(autouse=True, scope="session")
def fewer_garbage_collections():
    """Otherwise Python spends much of its time searching all that was imported for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def same_dice_every_time():
    random.seed(0)


@pytest.fixture(autouse=True)
def same_ids_every_time(request):
    """Tests search pages for secret numbers, and an id left high by an earlier test could be one of them."""
    if connection.vendor == "sqlite" and ("db" in request.fixturenames or request.node.get_closest_marker("django_db")):
        request.getfixturevalue("db")
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM sqlite_sequence")


@pytest.fixture
def eager_workers():
    """Other tests keep every core busy, and a forecast that gave way to them would hardly finish."""
    with patch("combat.forecasts.worker.NICENESS", 0):
        yield


@pytest.fixture
def game(db):
    return Game(settings={"scars": True})


@pytest.fixture
def play():
    return Play(settings={"scars": True})


@pytest.fixture
def loaded(monkeypatch):
    """Makes the app's dice show the given results, in order."""

    def load(*results):
        left = list(results)
        monkeypatch.setattr("engine.dice.dice.fair", lambda sides: left.pop(0))
        return left

    return load
