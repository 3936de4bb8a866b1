"""What a fight has left unsettled for one character, worked out from their events alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.display import Line
from engine.outcome import Event
from engine.ruleset import Ruleset
from engine.sheet.sheet import SCAR_ROLL, Status
from engine.text.describing import describe


@dataclass(frozen=True)
class _OwedRoll:
    label: str
    # The `Line.origin` of the hit that called for it.
    origin: str
    hit: Event


class Aftermath:
    """Each method takes the events of one action that are about this character."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        # Where the fight left them, or None if something else has changed it since.
        self.status: str | None = None
        self.owed: list[_OwedRoll] = []

    @property
    def settled(self) -> bool:
        """A death is not settled, because the GM may still overrule it."""
        return self.status not in (Status.DYING, Status.DEAD) and not self.owed

    def includes(self, events: Sequence[Event]) -> bool:
        """Returns whether an action outside the fight deals with something that the fight left."""
        if self.status == Status.DYING:
            return True
        if self.status == Status.DEAD:
            return {"corrected", "status"} <= {event["kind"] for event in events}
        return any(self._answered(event) for event in events)

    def hit_behind(self, answer: Event) -> Event:
        """Returns the hit that called for this roll, if one did. Ask before following the roll."""
        roll = self._answered(answer)
        return roll.hit if roll else {}

    def follow(self, events: Sequence[Event], *, of_the_fight: bool) -> None:
        """An action that is not the fight's can settle things, but adds nothing to follow."""
        hit: Event = {}
        for event in events:
            if event["kind"] == "hit":
                hit = event
            if event["kind"] == "status":
                self.status = event["status"] if of_the_fight else None
                self._cancel_for_status(event)
            elif event["kind"] == "owes" and of_the_fight:
                self.owed.append(_OwedRoll(event["roll"], self._origin_of(events), hit))
            elif roll := self._answered(event):
                self.owed.remove(roll)
            elif self.owed:
                self._cancel_for_line(describe(event, self.ruleset))

    def _origin_of(self, events: Sequence[Event]) -> str:
        return next(filter(None, (describe(event, self.ruleset).origin for event in events)), "")

    def _cancel_for_line(self, line: Line) -> None:
        self.owed = [roll for roll in self.owed if roll.label != line.cancels]
        if line.revokes:
            self.owed = [roll for roll in self.owed if roll.origin != line.revokes or roll.label == SCAR_ROLL]

    def _answered(self, event: Event) -> _OwedRoll | None:
        if not self.owed:
            return None
        label = event["roll"] if event["kind"] == "dismissed" else describe(event, self.ruleset).answers
        return next((roll for roll in self.owed if roll.label == label), None)

    def _cancel_for_status(self, event: Event) -> None:
        """Death cancels every roll, and starting or ceasing to die cancels every check. No event says so."""
        if event["status"] == Status.DEAD:
            self.owed = []
        elif Status.DYING in (event["status"], event["was"]):
            self.owed = [roll for roll in self.owed if roll.label == SCAR_ROLL]
