"""How stat blocks word damage and saves, and a text made ready for the patterns that read it."""

import re
from collections.abc import Iterable
from typing import Any

from engine.bestiary.book_dice import DICE
from rulesets.fifth.health.harm import DAMAGE_TYPES

# The parts of an attack, by their names.
Parts = dict[str, Any]

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: number for number, word in enumerate(_WORDS, 1)}
COUNT = "|".join(NUMBERS)
TYPE = "|".join(DAMAGE_TYPES)
AMOUNT = rf"\b(?=[\dd])(?:\d{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|(?P<bare>{DICE}|\d{{1,4}})(?: \(\d{{1,4}}\))?)"
DAMAGE = re.compile(
    rf"{AMOUNT} ?(?:points of |extra )?"
    rf"(?:(?:magical )?(?P<type>{TYPE})\b(?:,? (?:or )?(?:{TYPE})\b){{0,6}}(?: damage)?|(?:damage|dmg)(?!: \d))"
)
_ABILITY = r"(strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)"
_SAVE = re.compile(
    rf"\b(?:dc ?(\d{{1,3}}) {_ABILITY} (?:or \w+ )?sav(?:ing throws?|e)?"
    rf"|{_ABILITY} sav(?:e|ing throw)[:,]? ?\(?dc ?(\d{{1,3}}))"
)
_FEET = re.compile(r"ft\.(?! [A-Z])")
_BLEEDING = re.compile(r"\blose(s? [\d(][\d d+()]{0,20}) hit points?(?: from \w+)?(?= at the)")
# An action's numbers come early, and what follows is what else it does.
_READ = 1_500


def prepared(text: str) -> str:
    """Returns it in lower case, with a full stop only at the end of a sentence."""
    text = _FEET.sub("ft", text[:_READ]).lower()
    return _BLEEDING.sub(r"take\1 damage", text) if "lose" in text else text


def sentences(text: str) -> list[str]:
    return [each.strip() for each in text.split(". ") if each.strip()]


def sentence_start(text: str, position: int) -> int:
    stop = text.rfind(". ", 0, max(position, 0))
    return stop + 2 if stop >= 0 else 0


def find_save(text: str) -> re.Match[str] | None:
    return _SAVE.search(text) if "dc" in text and "sav" in text else None


def save_parts(save: re.Match[str]) -> Parts:
    return {"save": (save[2] or save[3])[:3], "dc": int(save[1] or save[4])}


def amount(found: re.Match[str]) -> str:
    return (found["dice"] or found["bare"]).replace(" ", "")


def as_a_sum(found: Iterable[re.Match[str]]) -> str:
    return " + ".join(f"{amount(part)} {part['type'] or ''}".strip() for part in found)


def damage_from(first: re.Match[str]) -> str:
    """Returns this damage, with what the same sentence adds to it whatever happens."""
    rest = re.split(r"\.|saving throw|, and (?:the|if|it)\b", first.string[first.end() :], maxsplit=1)[0]
    parts = [first]
    for found in DAMAGE.finditer(rest):
        is_added = rest[: found.start()].endswith(("plus ", "and "))
        if is_added and not re.match(r" (?:if|while|when|against|to|at the)\b", rest[found.end() :]):
            parts.append(found)
    return as_a_sum(parts)


def average(text: str) -> float:
    """Takes a sum as the readers write it, which may be too large for any attack."""
    total = 0.0
    for sign, count, sides, number in re.findall(r"(-?)(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))", text):
        value = int(number) if number else int(count or 1) * (int(sides) + 1) / 2
        total += -value if sign else value
    return total
