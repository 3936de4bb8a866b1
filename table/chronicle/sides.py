"""Who was on the party's side at the time. The log says who was a hero, but of allies only when that changed."""

from collections.abc import Iterator

from campaign.models import Evening
from campaign.search_words import as_typed
from campaign.secrecy import involves_gms_character
from engine.common_fields import ALLY
from engine.outcome import Event


class Sides:
    """Begins as things stood when the evening did, and is given its events in order."""

    def __init__(self, evening: Evening) -> None:
        campaign = evening.campaign
        allies = campaign.characters(manager="with_retired").filter(details__ally=True)
        self._is_ally = dict.fromkeys(allies.values_list("pk", flat=True), True)
        since = campaign.entries.filter(pk__gt=evening.after_entry, undone=False, words__contains=as_typed(ALLY.label))
        for events in since.order_by("-pk").values_list("events", flat=True):
            for event in events:
                for old, _ in _changes_of_side(event):
                    self._is_ally[event["who"]] = old

    def follow(self, event: Event) -> None:
        for _, new in _changes_of_side(event):
            self._is_ally[event["who"]] = new

    def of_the_party(self, event: Event) -> bool:
        """Of whomever the event is about."""
        return not involves_gms_character(event) or self._is_ally.get(event["who"], False)


def _changes_of_side(event: Event) -> Iterator[tuple[bool, bool]]:
    if event["kind"] == "corrected" and "who" in event:
        yield from ((bool(old), bool(new)) for label, old, new in event["changes"] if label == ALLY.label)
