"""Decides where one evening ends and the next begins.

Only what the whole table can read counts, so the GM's preparations neither make an evening nor show in its date.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from campaign.secrecy import involves_gms_character, was_secret
from engine.outcome import Event

# So long without an entry ends an evening. Midnight does not.
GAP = timedelta(hours=6)
# What was entered this shortly before play began is part of the evening.
LEAD_IN = timedelta(hours=3)
# A note written within this time of an evening is about that evening.
AFTERWORD = timedelta(days=2)

# People do these between evenings too, so none of them begins one.
_BOOKKEEPING = frozenset(
    {
        "founded",
        "settings",
        "created",
        "retired",
        "hidden",
        "corrected",
        "attacks_written",
        "scar_removed",
        "filled_in",
        "renewed",
    }
    | {"level_up", "counter", "counter_removed", "counted", "refilled", "dice", "given_numbers", "deleted"}
)


@dataclass
class EveningClock:
    # The time of the last entry that began an evening or kept one going.
    played_at: datetime | None = None

    def advance(self, now: datetime, events: Sequence[Event]) -> bool:
        """Takes the log's next entry, and returns whether it begins an evening."""
        kinds = [event["kind"] for event in events if not (was_secret(event) or involves_gms_character(event))]
        if not kinds:
            return False
        # A computer's clock can also be put back.
        pause = abs(now - self.played_at) if self.played_at else timedelta.max
        # The first event is what was done. The others followed from it, as a new status does from a correction.
        if pause >= GAP and (kinds[0] in _BOOKKEEPING or (kinds[0] == "note" and pause < AFTERWORD)):
            return False
        self.played_at = now
        return pause >= GAP

    def beginnings(self, log: Iterable[tuple[int, datetime, Sequence[Event]]]) -> list[tuple[int, datetime]]:
        """Takes each entry's id, time and events, and returns the id and time of those that begin an evening."""
        return [(pk, created) for pk, created, events in log if self.advance(created, events)]
