from collections.abc import Iterator, Sequence

from engine.common_actions import common_offers
from engine.context import Context
from engine.display import Line, Offer, Score, Summary
from engine.fields import Field, Kind
from engine.outcome import Event
from engine.sheet.owed import owed_offer
from engine.text.describing import source
from engine.text.describing_sheets import who_rolled
from engine.text.words import listed
from tests.lanterns.sheet import LanternSheet

D6 = Field("roll", "Roll", Kind.DIE, placeholder="d6")
ACTOR = Field("by", "By", Kind.ACTOR, required=True)


def summary(sheet: LanternSheet, context: Context) -> Summary:
    worth = sum(keepsake.worth for keepsake in sheet.keepsakes)
    return Summary(scores=(Score("Worth", worth, worth),), facts=(("Wards", listed(sheet.wards) or "none"),))


def offers(sheet: LanternSheet, context: Context, others: Sequence[LanternSheet]) -> Iterator[Offer]:
    if sheet.dead:
        return
    if sheet.owed:
        yield owed_offer(sheet, (D6,))
    yield Offer("heal")
    if any(other.conscious and other.key != sheet.key for other in others):
        yield Offer("drain")
        yield Offer("shelter")
    yield from common_offers(sheet)


def describe(event: Event) -> Line | None:
    name = event.get("name")
    match event:
        case {"kind": "hit", "amount": amount}:
            return Line(
                f"{name} loses {amount} HP{source(event)}.",
                for_players=f"{name} is hit.",
                brief=f"{amount} HP" if amount else "",
                damage=amount,
            )
        case {"kind": "waking", "die": die}:
            result = "stirs" if die == 6 else "sleeps on"
            return Line(f"{name} {result}.", f"{who_rolled(event)}: {die}", answers="waking roll")
        case {"kind": "sheltered", "by": by}:
            return Line(f"{by} shelters {name}.")
        case {"kind": "unsheltered"}:
            return Line(f"{name} has no shelter now.")
    return None
