"""A character's counters, as one viewer may see them."""

from dataclasses import dataclass
from urllib.parse import urlencode

from campaign.models import Member
from characters.models import Character
from engine.counters.counter import HIGHEST_COUNT, Counter
from engine.counters.lines import REFILLS_IN_WORDS
from engine.display import Pips


@dataclass(frozen=True)
class CounterCard:
    name: str
    value: str
    maximum: str
    note: str
    can_spend: bool
    can_gain: bool
    # Names it in an address.
    query: str
    pips: Pips
    # For spell slots: their level, and a name such as "Level 3 pact".
    slot_level: int
    slot_name: str


def counter_cards(viewer: Member, character: Character) -> list[CounterCard]:
    return [_card(each) for each in character.sheet.counters if viewer.is_gm or not each.secret]


def _card(counter: Counter) -> CounterCard:
    notes = [REFILLS_IN_WORDS.get(counter.refills, ""), "GM only" if counter.secret else ""]
    return CounterCard(
        name=counter.name,
        value=f"{counter.value:,}",
        maximum=f"{counter.maximum:,}" if counter.maximum else "",
        note=" · ".join(filter(None, notes)),
        can_spend=counter.value > 0,
        can_gain=counter.value < (counter.maximum or HIGHEST_COUNT),
        query=urlencode({"name": counter.name, "secret": 1} if counter.secret else {"name": counter.name}),
        pips=Pips(counter.name, "left", counter.value, counter.maximum or 0),
        slot_level=counter.slot_level,
        slot_name=f"Level {counter.slot_level}{' pact' if counter.is_pact else ''}",
    )
