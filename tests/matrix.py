"""How much to try. A usual run is the same every time, and `./scripts/test --all` tries more, from a fresh seed."""

import os

import pytest

from rulesets import RULESETS

# scripts/test sets this with --all, and prints it.
SEED = os.environ.get("TEST_SEED", "")
# On PostgreSQL, --all repeats more tests, but each only as often as usual: another game is no other database.
ALL = bool(SEED) and not os.environ.get("TEST_DATABASE_URL")


def usually(few, *, with_all):
    return with_all if ALL else few


def in_games(*ids, among=RULESETS):
    """Gives a costly test these rulesets, and with --all every one. Tests name different ones, so none is left out."""
    return pytest.mark.parametrize("ruleset", [pytest.param(among[id], id=id) for id in usually(ids, with_all=among)])
