"""How long what an attack gives will last, in words."""

import re

from engine.limits import LARGEST_NUMBER
from engine.text.words import counted

_TURNS_IN = {"minute": 10, "min": 10, "hour": 600}
_DURATION = re.compile(
    r"(?:(?:for|lasts) )?(?:up to )?(?:(?P<count>\d{1,5})|an?(?= ))(?: (?P<unit>turn|round|minute|min|hour)s?)?"
    r"|(?:(?:lasts )?(?:until|till) (?:the )?)?(?P<mine>my )?(?P<moment>start|end)"
    r"(?: of (?:(?P<whose>its|their|his|her|the|(?:the )?target['’]s|my|your) )?next turn)?"
    r"|(?:until|till) (?P<plain>its|their|his|her|my|your) next turn"
)


def read_duration(text: str) -> str:
    """Takes lower case. Returns what an attack's `lasts` holds, or "" if this is no duration."""
    if not (found := _DURATION.fullmatch(text)):
        return ""
    if found["count"] or found["unit"]:
        turns = int(found["count"] or 1) * _TURNS_IN.get(found["unit"], 1)
        return str(turns) if 1 <= turns <= LARGEST_NUMBER else ""
    is_mine = found["mine"] or (found["whose"] or found["plain"]) in ("my", "your")
    return f"{'my ' if is_mine else ''}{found['moment'] or 'start'}"


def duration_in_words(lasts: str) -> str:
    if lasts.isdecimal():
        return f"for {counted(int(lasts), 'turn')}"
    whose, _, moment = lasts.rpartition(" ")
    return f"until the {moment} of {whose or 'its'} next turn"
