"""Where a scar is drawn on the figure in templates/table/body.html."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Member
from characters.models import Scar
from characters.models.secret_names import secret_names
from engine.sheet.sources import UNKNOWN

# Words that a scar table might use: how far from the figure's middle the part is, and how far down.
_PARTS = {
    "mind soul spirit psyche nerves": (22, 7),
    "face eye eyes nose jaw cheek mouth lip ear chin": (0, 25),
    "head skull scalp brow forehead": (0, 13),
    "neck throat": (0, 40),
    "shoulder": (20, 52),
    "chest heart rib ribs lung lungs torso": (0, 64),
    "back spine": (0, 84),
    "gut belly stomach abdomen side": (0, 101),
    "hip groin": (10, 119),
    "arm arms limb elbow forearm": (30, 84),
    "hand hands wrist finger fingers thumb": (40, 126),
    "leg legs thigh knee shin calf": (12, 160),
    "foot ankle heel toe toes": (14, 219),
}
_SPOTS = {word: spot for words, spot in _PARTS.items() for word in words.split()}


@dataclass(frozen=True)
class ScarCard:
    id: int
    place: str
    day: int
    kind: str
    story: str
    tag: str
    source: str
    # None for a place that is not on a body.
    spot: tuple[int, int] | None


def scar_cards(viewer: Member, scars: Iterable[Scar]) -> list[ScarCard]:
    marked: Counter[tuple[int, int]] = Counter()
    cards = []
    for scar in scars:
        if spot := _spot(scar.place):
            # A second scar in one place sits beside the first.
            marked[spot] += 1
            spot = spot[0], spot[1] + (0, 5, -5, 10, -10)[(marked[spot] - 1) % 5]
        cards.append(
            ScarCard(scar.pk, scar.place, scar.day, scar.kind, scar.story, scar.tag, _source(viewer, scar), spot)
        )
    return cards


def _source(viewer: Member, scar: Scar) -> str:
    if viewer.is_gm or not scar.source:
        return scar.source
    return UNKNOWN if scar.source_secret or scar.source in secret_names(viewer.campaign) else scar.source


def _spot(place: str) -> tuple[int, int] | None:
    words = re.findall(r"\w+", place.lower())
    for word in words:
        if word in _SPOTS:
            across, down = _SPOTS[word]
            # The figure faces us, so its right is our left.
            return -across if "right" in words else across, down
    return None
