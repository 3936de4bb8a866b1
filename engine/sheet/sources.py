"""What dealt a hit. It follows the hit into the rolls that it calls for, and from those into a scar."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

from engine.fields import Values
from engine.outcome import Event, Outcome
from engine.sheet.sheet import Owed, S

# What players read in place of a source that is kept from them.
UNKNOWN = "something"
# The source of healing that comes by itself. Players are not told of an enemy's.
REGENERATION = "regeneration"


def with_source(before: S, outcome: Outcome[S], source: Values, dealer: int | None = None) -> Outcome[S]:
    """`source` names it, and says if the players could not know of it. `dealer` is the key of a character."""
    if not source.get("source"):
        return outcome
    facts = {"source": source["source"]}
    if source.get("source_secret"):
        facts["source_secret"] = True
    sheet = outcome.sheet
    if sheet.serial != before.serial:
        new = sheet.owed_since(before)
        sheet = sheet.but(
            owed=tuple(Owed(roll.id, roll.kind, roll.facts | facts) if roll in new else roll for roll in sheet.owed)
        )
    marks = facts if dealer is None else facts | {"dealer": dealer}
    events = [event | marks if event["kind"] in ("hit", "healed", "scar") else event for event in outcome.events]
    return Outcome(sheet, tuple(events), outcome.scar, outcome.others)


def typed_by_a_player(outcome: Outcome[S]) -> Outcome[S]:
    """To keep a player's own words from them would tell them that they had guessed a secret name."""
    events = (
        event | {"source_open": True} if event["kind"] in ("hit", "healed") and _is_typed(event) else event
        for event in outcome.events
    )
    return replace(outcome, events=tuple(events))


def _is_typed(event: Event) -> bool:
    return "source" in event and "dealer" not in event and not event.get("source_secret")


def kept_secret(outcome: Outcome[S], names_a_secret: Callable[[str], bool]) -> Outcome[S]:
    """Marks a typed source that names someone secret, so that revealing them reveals no past."""
    typed = {event["source"] for event in outcome.events if _is_typed(event)}
    if not (secret := set(filter(names_a_secret, typed))):
        return outcome

    def marked(facts: Values) -> dict[str, Any]:
        return {**facts, "source_secret": True} if facts.get("source") in secret else dict(facts)

    owed = tuple(replace(roll, facts=marked(roll.facts)) for roll in outcome.sheet.owed)
    return replace(outcome, sheet=outcome.sheet.but(owed=owed), events=tuple(map(marked, outcome.events)))


def as_players_know_it(event: Event, secret_now: Container[int], names_a_secret: Callable[[str], bool]) -> Event:
    """Only an attack's own hit says who dealt it. Any other source is known by its words, and so is an effect."""
    if "effect" in event and (event.get("effect_secret") or names_a_secret(event["effect"])):
        event = event | {"effect": UNKNOWN.capitalize()}
    if "source" not in event or event.get("source_open"):
        return event
    secret = event["dealer"] in secret_now if "dealer" in event else names_a_secret(event["source"])
    if secret or event.get("source_secret"):
        return {key: value for key, value in event.items() if key != "dealer"} | {"source": UNKNOWN}
    return event
