"""Something that is spent and gained, such as magic points, arrows or gold, as it stands on a sheet."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.copying import Copyable

MOST_COUNTERS = 30
HIGHEST_COUNT = 999_999_999
TURN, SHORT_REST, NIGHT = "turn", "short_rest", "night"
# One comes back with a short rest, and all with a night's.
ONE_AT_A_TIME = "one_at_a_time"

_SLOTS = re.compile(r"(?i)level ([1-9]) (pact )?slots?")


@dataclass(frozen=True, kw_only=True)
class Counter(Copyable):
    name: str
    value: int
    maximum: int | None = None
    # TURN, SHORT_REST, ONE_AT_A_TIME, NIGHT, or "" for never.
    refills: str = ""
    # For the GM alone. A player may give one of their own the same name, since a refusal would give this one away.
    secret: bool = False

    @property
    def slot_level(self) -> int:
        """Spell slots are counters named “Level 3 slots” or “Level 3 pact slots”. Any other's level is 0."""
        return _read_slots(self.name)[0]

    @property
    def is_pact(self) -> bool:
        return _read_slots(self.name)[1]


@lru_cache(maxsize=1024)
def _read_slots(name: str) -> tuple[int, bool]:
    match = _SLOTS.fullmatch(name)
    return (int(match[1]), bool(match[2])) if match else (0, False)
