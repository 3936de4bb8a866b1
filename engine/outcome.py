"""What a rule returns."""

from dataclasses import dataclass
from typing import Any, Generic

from engine.sheet.sheet import S, Sheet

# What happened, as JSON: a "kind" and its facts. Events are stored for ever, so kinds and keys are a file format.
Event = dict[str, Any]


@dataclass(slots=True)
class Outcome(Generic[S]):
    sheet: S
    events: tuple[Event, ...] = ()
    # The place of a new scar.
    scar: str = ""
    # What the rule did to other characters, such as the one who acted.
    others: tuple["Outcome[S]", ...] = ()

    def leaves_as_it_was(self, sheet: Sheet) -> bool:
        """Returns whether nothing at all happened to the sheet that the rule was given."""
        return self.sheet is sheet and not self.events and not self.others

    def then(self, later: "Outcome[S]") -> "Outcome[S]":
        """Joins this with what happened next to the same character."""
        if not (self.events or self.scar or self.others):
            return later
        return Outcome(later.sheet, self.events + later.events, later.scar or self.scar, self.others + later.others)

    def along_with(self, other: "Outcome[S]") -> "Outcome[S]":
        """Joins this with what happened to another character."""
        return Outcome(self.sheet, self.events, self.scar, (*self.others, other))

    def involving(self, other: Sheet) -> "Outcome[S]":
        """Returns it with events that name who else took part."""
        events = tuple({"with": other.key} | event for event in self.events)
        return Outcome(self.sheet, events, self.scar, self.others)


def happened(sheet: S, kind: str, **facts: Any) -> Outcome[S]:
    """Returns an outcome with one event."""
    return Outcome(sheet, ({"kind": kind, **facts},))


def consequences(before: Sheet, after: Sheet) -> list[Event]:
    """Returns the events that no rule needs to give for itself: a new status, and newly owed rolls."""
    events: list[Event] = []
    if after.status is not before.status:
        events.append({"kind": "status", "status": after.status.value, "was": before.status.value, "hp": after.hp})
    for roll in after.owed_since(before):
        events.append({"kind": "owes", "roll": after.roll_name(roll)})
    return events
