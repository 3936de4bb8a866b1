"""Makes a run of taps on one counter a single line of the log. Each tap is still one step of Undo."""

from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from campaign.models import Entry, Member, Recording
from campaign.secrecy import was_secret
from engine.outcome import Outcome

if TYPE_CHECKING:
    from characters.models.character import Character

LONGEST_PAUSE = timedelta(minutes=10)


def continuing_a_run(log: Recording, character: "Character", outcome: Outcome[Any], by: Member | None) -> Outcome[Any]:
    """Returns the outcome of a tap, telling of the whole run if it continues one."""
    [event] = outcome.events
    last = Entry.objects.filter(mentions__who=character.pk, undone=False).order_by("-mentions__entry_id").first()
    if not last or last.member != by or last.chapter_id != character.campaign.chapter_id:
        return outcome
    earlier, *what_it_caused = last.events
    if what_it_caused:
        return outcome
    is_alike = all(earlier.get(key) == event[key] for key in ("kind", "counter"))
    # A secret counter may have the name of another.
    is_alike = is_alike and was_secret(earlier) == event.get("secret", character.is_secret)
    # On a hidden character both of those are secret, and only their numbers tell them apart.
    is_alike = is_alike and earlier["left"] + event["change"] == event["left"]
    if not is_alike or timezone.now() - last.created > LONGEST_PAUSE:
        return outcome
    log.change(last, superseded=True)
    return replace(outcome, events=(event | {"change": earlier["change"] + event["change"]},))
