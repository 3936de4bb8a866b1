from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.dice.dice import Dice
from engine.rest.rates import Rate


@dataclass(frozen=True, kw_only=True, slots=True)
class Context:
    """How one campaign plays. Every rule is given this."""

    ruleset: str
    settings: Mapping[str, Any]
    dice: Dice
    day: int = 1
    # The campaign's genre: how fast each thing comes back, by the name that the game gives it.
    rates: Mapping[str, Rate] = field(default_factory=dict)
    # The campaign's scar table: a place for each face of its die.
    scars: tuple[str, ...] = ()
