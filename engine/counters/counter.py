"""Something that is spent and gained, such as magic points, arrows or gold, as it stands on a sheet."""

from dataclasses import dataclass

MOST_COUNTERS = 30
HIGHEST_COUNT = 999_999_999
SHORT_REST, NIGHT = "short_rest", "night"


@dataclass(frozen=True, kw_only=True)
class Counter:
    name: str
    value: int
    maximum: int | None = None
    # SHORT_REST, NIGHT, or "" for never.
    refills: str = ""
    # For the GM alone. A player may give one of their own the same name, since a refusal would give this one away.
    secret: bool = False
