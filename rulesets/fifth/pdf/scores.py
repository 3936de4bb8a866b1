"""Reads a sheet's scores, saves, HP and defenses."""

import re
from collections.abc import Mapping

from engine.limits import LARGEST_NUMBER
from rulesets.fifth.health.conditions import CONDITIONS
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.pdf.boxes import Boxes, numbers_in
from rulesets.fifth.sheet import ABILITIES, ABILITY_NAMES, modifier_of

_HIGHEST_SCORE = 30
# A number that stands alone is a modifier up to this, and otherwise a score.
_HIGHEST_MODIFIER = 5
# The fillable sheet's ticks for proficiency in each save.
_SAVE_TICKS = dict(zip(ABILITIES, (f"Check Box {number}" for number in (11, 18, 19, 20, 21, 22)), strict=True))
_DEFENSES = {"resistances": "resist", "immunities": "immune", "vulnerabilities": "vulnerable"}


def read_scores(boxes: Boxes) -> dict[str, int]:
    """Leaves out those that are blank."""
    return {ability: score for ability in ABILITIES if (score := _score(boxes, ability))}


def _score(boxes: Boxes, ability: str) -> int | None:
    """Players put the score in either of its two boxes. It is always the greater number."""
    firsts = (numbers_in(boxes.text(name))[:1] for name in (ability, f"{ability}mod"))
    numbers = [number for first in firsts for number in first if -_HIGHEST_MODIFIER <= number <= _HIGHEST_SCORE]
    if not numbers:
        return None
    score, modifier, label = max(numbers), min(numbers), ability.upper()
    if modifier_of(score) == modifier:
        return score
    if score <= _HIGHEST_MODIFIER:
        boxes.doubts.append(f"{label} has only a modifier. Its score is taken as {max(10 + 2 * score, 1)}.")
        return max(10 + 2 * score, 1)
    if modifier != score:
        boxes.doubts.append(f"{label} is {score}, but its modifier is given as {modifier:+}. The score is taken.")
    return score


def read_saves(
    boxes: Boxes, scores: Mapping[str, int], proficiency: int, usual: Mapping[str, int] | None
) -> dict[str, int]:
    """A blank one follows from the ticks, and with no ticks from the `usual` saves of their first class."""
    ticked = [ability for ability, tick in _SAVE_TICKS.items() if boxes.is_ticked(tick)]
    if ticked or not usual:
        usual = {each: modifier_of(scores[each]) + (proficiency if each in ticked else 0) for each in ABILITIES}
    stated = {each: boxes.number(f"ST {name}") for each, name in zip(ABILITIES, ABILITY_NAMES, strict=True)}
    return {f"{each}_save": usual[each] if bonus is None else bonus for each, bonus in stated.items()}


def read_max_hp(boxes: Boxes) -> int | None:
    """Of “31/43” it takes 43. Some players fill in only what they have now."""
    for name in ("MaxHP", "HPMax", "HPCurrent"):
        text = boxes.text(name)
        parts = [numbers_in(part)[:1] for part in re.split("/|of", text)]
        if numbers := [number for part in parts for number in part if 0 < number <= LARGEST_NUMBER]:
            if name == "HPCurrent" or text != str(max(numbers)):
                boxes.doubts.append(f"The maximum HP are taken as {max(numbers)}, from “{text:.40}”.")
            return max(numbers)
    return None


def read_defenses(boxes: Boxes) -> dict[str, list[str]]:
    """Reads D&D Beyond's “Resistances - Poison, Fire”, by the names of the game's fields."""
    _, *pieces = re.split(rf"({'|'.join(_DEFENSES)}) ?[-:]?", boxes.text("Defenses").lower())
    defenses: dict[str, list[str]] = {}
    for heading, entries in zip(pieces[::2], pieces[1::2], strict=True):
        name = _DEFENSES[heading]
        known = (*DAMAGE_TYPES, *CONDITIONS) if name == "immune" else DAMAGE_TYPES
        if "nonmagical" in entries:
            entries = re.sub(r"bludgeoning, piercing,? and slashing[^,]*", "nonmagical", entries)
        for entry in filter(None, map(str.strip, entries.split(","))):
            if entry in known:
                defenses.setdefault(name, []).append(entry)
            elif entry == "nonmagical":
                defenses.setdefault(name, []).extend(
                    f"{entry} {each}" for each in ("bludgeoning", "piercing", "slashing")
                )
            else:
                # D&D Beyond puts a star on one that holds only at times, as in a rage.
                boxes.doubts.append(f"Left out of the {heading}: {entry:.40}.")
    return defenses
