"""One package for each game, and the list of them. See docs/rulesets.md."""

from typing import Any

from engine.ruleset import Ruleset
from rulesets.atomic import ATOMIC
from rulesets.cairn import CAIRN
from rulesets.fifth import FIFTH_2014, FIFTH_2024
from rulesets.osr import OSR_MIGHTY, OSR_TRACK
from rulesets.plain import PLAIN

RULESETS: dict[str, Ruleset[Any]] = {}
DEFAULT_RULESET = OSR_MIGHTY


def register(*rulesets: Ruleset[Any]) -> None:
    for ruleset in rulesets:
        RULESETS[ruleset.id] = ruleset


register(OSR_MIGHTY, OSR_TRACK, ATOMIC, FIFTH_2024, FIFTH_2014, CAIRN, PLAIN)
