"""What a rule returns."""

from dataclasses import dataclass
from typing import Any, Generic

from engine.sheet.sheet import S, Sheet, Status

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
    events = _new_status(before, after)
    for roll in after.owed_since(before):
        events.append({"kind": "owes", "roll": after.roll_name(roll)})
    return events


def all_events(before: Sheet, outcome: Outcome[Any]) -> list[Event]:
    """Returns what the log tells of an outcome: its own events, and then their consequences."""
    return [*outcome.events, *consequences(_as_last_told(before, outcome), outcome.sheet)]


def telling_a_fall(before: Sheet, outcome: Outcome[S], later: Outcome[S]) -> Outcome[S]:
    """Like `outcome.then(later)`, for when `later` may undo a fall, which their status at the end would not show."""
    if not outcome.sheet.conscious and later.sheet.status is not outcome.sheet.status:
        fall = _new_status(_as_last_told(before, outcome), outcome.sheet)
        outcome = outcome.then(Outcome(outcome.sheet, tuple(fall)))
    return outcome.then(later)


def as_they_fell(outcome: Outcome[S]) -> S:
    """Returns its sheet, with the status of any fall that was undone on the way: see `telling_a_fall`."""
    for event in outcome.events:
        if event["kind"] == "status":
            return outcome.sheet.but(status=Status(event["status"]))
    return outcome.sheet


def _new_status(before: Sheet, after: Sheet) -> list[Event]:
    if after.status is before.status:
        return []
    return [{"kind": "status", "status": after.status.value, "was": before.status.value, "hp": after.hp}]


def _as_last_told(before: Sheet, outcome: Outcome[Any]) -> Sheet:
    told = [event["status"] for event in outcome.events if event["kind"] == "status"]
    return before.but(status=Status(told[-1])) if told else before
