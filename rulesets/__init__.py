"""The games' rules: pure Python, with no Django. See docs/rulesets.md."""

from typing import Any

from rulesets.atomic import ATOMIC
from rulesets.interface import Ruleset
from rulesets.osr import OSR_MIGHTY, OSR_TRACK

_ALL: tuple[Ruleset[Any], ...] = (OSR_MIGHTY, OSR_TRACK, ATOMIC)
RULESETS = {ruleset.id: ruleset for ruleset in _ALL}
DEFAULT_RULESET = OSR_MIGHTY.id
