"""Scars, in the games that have them."""

import re
from dataclasses import replace
from functools import lru_cache

from engine.action import Action
from engine.context import Context
from engine.dice.dice import Total, Typed, plain_die
from engine.display import Offer
from engine.fields import Field, Kind, switch
from engine.limits import LONGEST_NAME, MOST_SIDES
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.owed import owed_offer
from engine.sheet.sheet import SCAR, Owed, S, Sheet

_LINE = re.compile(r"(?:(?P<first>\d{1,9})(?: ?[-–] ?(?P<last>\d{1,9}))?(?:[.:),;]| [-–]|(?= |$)) ?)?(?P<place>.*)")


def owing_a_scar(sheet: S, context: Context) -> S:
    """For someone who has just begun dying, in a game with the setting `scars`."""
    return sheet.owing(SCAR, day=context.day) if context.settings["scars"] else sheet


def scar_offer(sheet: Sheet, context: Context) -> Offer:
    return owed_offer(sheet, (Field("roll", "Roll", Kind.DIE, placeholder=f"d{len(context.scars)}"),))


def give_scar(sheet: S, context: Context, place: str, **facts: object) -> Outcome[S]:
    return replace(happened(sheet, "scar", place=place, **facts), scar=place)


def roll_scar(sheet: S, context: Context, owed: Owed, typed: Typed) -> Outcome[S]:
    """Answers an owed roll on the campaign's scar table."""
    sides = len(context.scars)
    # Percentile dice show 100 as 00.
    if sides == 100 and typed in (0, Total(0)):
        typed = 100
    die = plain_die(sides, typed, context.dice)
    # A scar dates from the fall. Rolls that the first release stored do not know that day.
    day = int(owed.facts.get("day", context.day))
    return give_scar(sheet, context, context.scars[die - 1], die=die, sides=sides, typed=typed is not None, day=day)


SCARS = switch(
    "scars", "Scars", help="Each time someone is brought near death, a roll on the scar table leaves a mark."
)
_PLACE = Field("place", "Place", Kind.TEXT, required=True, placeholder="Left Hand")
GIVE_SCAR = Action("scar", "Give a scar", give_scar, (_PLACE,), gm_only=True)


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


@lru_cache
def read_scar_table(text: str) -> tuple[str, ...]:
    """Returns a place for each face of the die. A line is a place, after its roll or range of rolls if it has one."""
    faces: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        match = _LINE.fullmatch(" ".join(line.split()))
        if not match or not match[0]:
            continue
        first = _face(match["first"]) if match["first"] else len(faces) + 1
        last = _face(match["last"]) if match["last"] else first
        if first != len(faces) + 1 or last < first:
            raise Refusal(f"Line {number}: the rolls must go on from {len(faces) + 1}, with no gap or overlap.")
        if not 0 < len(match["place"]) <= LONGEST_NAME:
            raise Refusal(f"Line {number}: name the place, in at most {LONGEST_NAME} characters.")
        if last > MOST_SIDES:
            raise Refusal(f"Line {number}: the largest die is a d{MOST_SIDES}.")
        faces += [match["place"]] * (last - first + 1)
    if len(faces) < 2:
        raise Refusal("A scar table needs at least two rolls.")
    return tuple(faces)
