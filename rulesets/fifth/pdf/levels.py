"""Reads a sheet's classes and levels, as in “Fighter 9 / Bard 2”, “Cleric6 Barbarian5” or “5th level rouge”."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from rulesets.fifth.classes import CLASSES
from rulesets.fifth.classes.adventurer import HIGHEST_LEVEL
from rulesets.fifth.pdf.boxes import Boxes

_SHORT_NAMES = {"barb": "barbarian", "pal": "paladin", "pally": "paladin", "sorc": "sorcerer", "wiz": "wizard"}
_HIT_DICE = re.compile(r"(?i)([0-9]*) ?[x(]? ?d ?(6|8|10|12)(?![0-9])")


@dataclass(frozen=True)
class Levels:
    # Those in each class that Scarbook knows, as the sheet orders them.
    by_class: dict[str, int]
    total: int
    # False if the sheet does not say, and the level is a guess.
    is_stated: bool = True

    @property
    def only_class(self) -> str:
        return next((name for name, level in self.by_class.items() if level == self.total), "")


def read_levels(boxes: Boxes, stored_level: int | None = None) -> Levels:
    line = boxes.text("Class Level")
    words = re.findall(r"[a-z]+|[0-9]+", re.sub(r"\b5(\.5)?e\b", "", line.lower()))
    # Classes and levels, in the order in which they come.
    parts = [part for word in words if (part := _level(word) or _class(word))]
    names = list(dict.fromkeys(part for part in parts if isinstance(part, str)))
    numbers = _without_their_total([part for part in parts if isinstance(part, int)], len(names))
    if not numbers:
        levels = _shared_out(names, *_level_from_hit_dice(boxes, stored_level))
    elif len(numbers) < len(names):
        levels = _shared_out(names, sum(numbers), is_stated=True)
    elif len(numbers) == len(names):
        levels = Levels(dict(zip(names, numbers, strict=True)), sum(numbers))
    else:
        levels = Levels(_with_their_neighbours(parts), sum(numbers))
    if len(numbers) < len(names) > 1:
        shares = ", ".join(f"{name} {level}" for name, level in levels.by_class.items())
        boxes.doubts.append(f"“{line:.60}” does not give each class's level. It is taken as {shares}.")
    if sum(levels.by_class.values()) < levels.total:
        unknown = f"“{line:.60}” has a class that Scarbook does not know" if line else "The class is blank"
        boxes.doubts.append(f"{unknown}, so its features are left out.")
    return levels


def read_hit_die(boxes: Boxes) -> int | None:
    """Of several kinds, returns the one of which they have most."""
    dice = _hit_dice(boxes.text("Total", "HDTotal")) or _hit_dice(boxes.text("HD"))
    return max(dice)[1] if dice else None


def _level(word: str) -> int:
    return int(word) if word.isdecimal() and int(word) <= HIGHEST_LEVEL else 0


def _class(word: str) -> str:
    alike = [name for name in CLASSES if name[0] == word[0] and abs(len(name) - len(word)) <= 1]
    return _SHORT_NAMES.get(word) or "".join(get_close_matches(word, alike, n=1, cutoff=0.8))


def _without_their_total(numbers: list[int], classes: int) -> list[int]:
    """As in “Level 5: Rogue 3 / Fighter 2”."""
    if len(numbers) == classes + 1 > 2 and 2 * max(numbers) == sum(numbers):
        return [number for number in numbers if number != max(numbers)]
    return numbers


def _with_their_neighbours(parts: list[str | int]) -> dict[str, int]:
    """Beside a class that is unknown, each takes the level after it, or in a line that ends in a class, before it."""
    if isinstance(parts[-1], str):
        parts = parts[::-1]
    return {name: level for name, level in pairwise(parts) if isinstance(name, str) and isinstance(level, int)}


def _shared_out(names: list[str], total: int, is_stated: bool) -> Levels:
    shares = {name: len(range(place, total, len(names))) for place, name in enumerate(names)}
    return Levels({name: share for name, share in shares.items() if share}, total, is_stated)


def _hit_dice(text: str) -> list[tuple[int, int]]:
    return [(int(count or 1), int(sides)) for count, sides in _HIT_DICE.findall(text)]


def _level_from_hit_dice(boxes: Boxes, stored_level: int | None) -> tuple[int, bool]:
    """Either box may hold the die, and either how many. A lone “1d8” may be only the die."""
    texts = [boxes.text(name) for name in ("Total", "HDTotal", "HD")]
    counts = [_level(text) or sum(count for count, _ in _hit_dice(text)) for text in texts]
    if 1 < (level := max(counts)) <= HIGHEST_LEVEL:
        boxes.doubts.append(f"The level is blank. It is taken as {level}, from the Hit Dice.")
        return level, True
    if stored_level:
        boxes.doubts.append("The level is blank, and stays as it is.")
        return min(stored_level, HIGHEST_LEVEL), False
    proficiency = boxes.number("ProfBonus", low=2, high=6) or 2
    level = 4 * proficiency - 7
    boxes.doubts.append(f"The level is blank. It is taken as {level}, the lowest with that proficiency bonus.")
    return level, False
