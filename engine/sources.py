"""What dealt a hit. It follows the hit into the rolls that it calls for, and from those into a scar."""

from collections.abc import Container
from dataclasses import replace

from engine.fields import Values
from engine.outcome import Event, Outcome
from engine.sheet import S

_FACTS = ("source", "source_secret")


def with_source(before: S, outcome: Outcome[S], source: Values, dealer: int | None = None) -> Outcome[S]:
    """`source` names it, and says if the players could not know of it. `dealer` is the key of a character."""
    facts = {name: source[name] for name in _FACTS if source.get(name)}
    if not facts:
        return outcome
    sheet = outcome.sheet
    if sheet.serial != before.serial:
        new = sheet.owed_since(before)
        sheet = sheet.but(
            owed=tuple(replace(roll, facts=roll.facts | facts) if roll in new else roll for roll in sheet.owed)
        )
    marks = facts if dealer is None else facts | {"dealer": dealer}
    events = tuple(event | marks if event["kind"] in ("hit", "healed", "scar") else event for event in outcome.events)
    return Outcome(sheet, events, outcome.scar, outcome.others)


def as_players_know_it(event: Event, secret_now: Container[int]) -> Event:
    if event.get("source_secret") or event.get("dealer") in secret_now:
        return {key: value for key, value in event.items() if key != "dealer"} | {"source": "something"}
    return event
