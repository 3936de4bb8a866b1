"""The tables that a GM edits, as text: genres' rates of recovery, and where scars fall."""

import re
from functools import lru_cache

from rulesets.dice import MOST_DICE, MOST_SIDES
from rulesets.fields import LONGEST_NAME, MOST
from rulesets.play import Rate, Refusal

DEFAULT_GENRE = "sword-and-sorcery"
# id: name, then an amount and its nights for wounds, and the same for HP.
GENRES = {
    "superhero": ("Superhero", "1d6", 1, "all", 1),
    "high-fantasy": ("High Fantasy", "1", 1, "1d6", 1),
    "sword-and-sorcery": ("Sword & Sorcery", "1", 1, "1", 1),
    "low-fantasy": ("Low Fantasy", "1", 7, "1", 1),
    "horror": ("Horror", "1", 30, "1", 7),
}

SCAR_TABLE = """\
1 Face
2 Head
3 Left Foot
4 Left Arm
5 Left Hand
6 Gut
7 Right Hand
8 Right Arm
9 Right Foot
10 Back
11 Chest
12 Mind"""

_AMOUNT = re.compile(r"(?P<count>\d{0,9}) ?d ?(?P<sides>\d{1,9})(?: ?\+ ?(?P<plus>\d{1,9}))?|(?P<fixed>\d{1,9})")
_SCAR = re.compile(r"(?:(?P<first>\d{1,9})(?: ?[-–] ?(?P<last>\d{1,9}))?(?:[.:),;]| [-–]|(?= |$)) ?)?(?P<place>.*)")


@lru_cache
def read_rate(amount: str, nights: int = 1) -> Rate:
    amount = " ".join(amount.lower().split())
    if amount in ("all", "never"):
        return Rate(nights, everything=amount == "all")
    if not (match := _AMOUNT.fullmatch(amount)):
        raise Refusal("Give a whole number, dice such as 1d6 or 2d4+1, “all” or “never”.")
    if match["fixed"]:
        if not 1 <= int(match["fixed"]) <= MOST:
            raise Refusal(f"The number must be from 1 to {MOST:,}. For no recovery, write “never”.")
        return Rate(nights, plus=int(match["fixed"]))
    rate = Rate(nights, int(match["count"] or 1), int(match["sides"]), int(match["plus"] or 0))
    if not (1 <= rate.count <= MOST_DICE and 2 <= rate.sides <= MOST_SIDES and rate.plus <= MOST):
        raise Refusal(f"Roll 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides, and add at most {MOST:,}.")
    return rate


def rate_in_words(rate: Rate) -> str:
    if rate.never:
        return "never"
    parts = ["all" * rate.everything, f"{rate.count}d{rate.sides}" * bool(rate.count), str(rate.plus or "")]
    period = {1: "a night", 7: "a week", 30: "a month"}.get(rate.nights, f"every {rate.nights} nights")
    return f"{'+'.join(filter(None, parts))} {period}"


@lru_cache
def read_scar_table(text: str) -> tuple[str, ...]:
    """One place for each face of the die. A line is a place, after its roll or range of rolls if it has one."""
    faces: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        match = _SCAR.fullmatch(" ".join(line.split()))
        if not match or not match[0]:
            continue
        first = int(match["first"] or len(faces) + 1)
        last = int(match["last"] or first)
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
