"""The admin's chart of how long each genre keeps a fallen hero in bed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaign.models import Genre
from engine.recovery import Nights, nights_to_heal

WOUNDS = (1, 3, 6)
HP = 6


@dataclass(frozen=True)
class Bar:
    words: str
    percent: float
    never: bool


def lethality(genres: Iterable[Genre]) -> dict[str, Any]:
    times = {
        genre: [nights_to_heal((wounds, genre.rates["wounds"], 0), (HP, genre.rates["hp"], 0)) for wounds in WOUNDS]
        for genre in genres
    }
    longest = max((nights.usually for row in times.values() for nights in row if nights), default=1)
    rows = [(genre, [_bar(nights, longest) for nights in row]) for genre, row in times.items()]
    return {"hp": HP, "wounds": WOUNDS, "rows": rows}


def _bar(nights: Nights | None, longest: int) -> Bar:
    if not nights:
        return Bar("never", 100, True)
    words = (
        str(nights.usually)
        if nights.usually == nights.at_most
        else f"usually {nights.usually}, at most {nights.at_most}"
    )
    return Bar(words, round(max(100 * nights.usually / longest, 1), 1), False)
