"""The admin's chart of how long each genre keeps a fallen hero in bed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.models import Campaign, Genre
from combat.models import Encounter, State
from engine.rest.recovery import Nights, nights_to_heal

MOST_FORECASTS = 10


@dataclass(frozen=True)
class Bar:
    words: str
    percent: float
    never: bool


def lethality(campaign: Campaign) -> dict[str, Any]:
    rules = campaign.ruleset.campaigns
    harms = rules.charted_harms
    times = {genre: [_nights(genre, harm) for harm in harms.values()] for genre in campaign.genres.all()}
    longest = max((nights.usually for row in times.values() for nights in row if nights), default=1)
    rows = [(genre, [_bar(nights, longest) for nights in row]) for genre, row in times.items()]
    return {"for": rules.charted_for, "harms": list(harms), "rows": rows, "forecasts": _with_forecasts(campaign)}


def _with_forecasts(campaign: Campaign) -> list[Encounter]:
    """Returns those of the newest open encounters in which anyone has an attack."""
    newest = campaign.encounters.exclude(state=State.ENDED).order_by("-pk")[:MOST_FORECASTS]
    return [each for each in newest if any(place.character.sheet.all_attacks for place in each.order())]


def _nights(genre: Genre, harm: Mapping[str, int]) -> Nights | None:
    return nights_to_heal(*((missing, genre.rates[name], 0) for name, missing in harm.items()))


def _bar(nights: Nights | None, longest: int) -> Bar:
    if not nights:
        return Bar("never", 100, True)
    words = (
        str(nights.usually)
        if nights.usually == nights.at_most
        else f"usually {nights.usually}, at most {nights.at_most}"
    )
    return Bar(words, round(max(100 * nights.usually / longest, 1), 1), False)
