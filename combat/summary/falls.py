"""What a change of status comes to, and what brought it about. A summary and a recap tell it alike."""

from collections.abc import Sequence
from enum import Enum, auto

from characters.cards.log import LogReader
from engine.outcome import Event
from engine.sheet.sheet import Status
from engine.text.describing import describe

FALLEN = (Status.DYING, Status.STABLE, Status.UNCONSCIOUS, Status.DEAD)
# The kinds of event that can fell someone with no hit, as an attack does that kills outright or drains.
ATTACKS = ("attack", "rider")


class Transition(Enum):
    FALL = auto()
    # They were down already, and now they are dying.
    RELAPSE = auto()
    RESCUE = auto()
    DEATH = auto()
    RAISING = auto()
    # The GM's correction says that it never happened.
    NO_FALL = auto()
    NO_DEATH = auto()
    OTHER = auto()


def change_of(event: Event, cause: Event) -> Transition:
    was, status, corrected = event["was"], event["status"], cause.get("kind") == "corrected"
    if was == Status.DEAD:
        return Transition.NO_DEATH if corrected else Transition.RAISING
    if status == Status.DEAD:
        return Transition.DEATH
    if was not in FALLEN:
        return Transition.FALL if status in FALLEN else Transition.OTHER
    if corrected and status not in FALLEN:
        return Transition.NO_FALL
    if was == Status.DYING:
        return Transition.RESCUE
    return Transition.RELAPSE if status == Status.DYING else Transition.OTHER


def cause_of(reader: LogReader, event: Event, earlier: Sequence[Event]) -> Event:
    """Takes the action's events before this change of status. A condition that ends on the way is not the cause."""
    own = [each for each in earlier if each.get("who") == event["who"]]
    for each in reversed(own):
        if each["kind"] == "status":
            break
        line = describe(each, reader.ruleset)
        if event["was"] not in FALLEN:
            if each["kind"] in ("hit", "corrected", *ATTACKS) or line.answers:
                return each
        elif each["kind"] == "corrected" or (event["status"] != Status.DEAD and (line.rescue or line.rescue_for_gm)):
            return each
    return own[-1] if own else {}


def rescuer(reader: LogReader, cause: Event) -> str:
    """Returns who or what is to thank for the event that ended someone's dying, if the reader may know."""
    if not cause or not reader.event_text(cause):
        return ""
    line = describe(reader.as_known(cause), reader.ruleset)
    return (line.rescue_for_gm or line.rescue) if reader.is_gm else line.rescue
