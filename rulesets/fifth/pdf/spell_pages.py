"""Reads the spells and the slots that a sheet lists."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from engine.attacks.attack import HIGHEST_SLOT
from engine.text.words import listed_briefly
from rulesets.fifth.pdf.boxes import Boxes, key_of, numbers_in
from rulesets.fifth.spells import find_spell
from rulesets.fifth.spells.entries import MOST_SPELLS, SpellEntry
from rulesets.fifth.spells.table import known_names, spelled

_MOST_LISTED = 600
_LONGEST_NAME = 50
# The fillable sheet numbers its lines from 1014 to 1099, and then from 10100 and 101010. This is each level's first,
# but 1015 is of level 1 too.
_FIRST_LINES = (1014, 1023, 1034, 1047, 1060, 1073, 1082, 1091, 10100, 10107)
_FIRST_SLOTS_BOX = 19
# Someone who has so many of one level from one class has been given that class's whole list. A spellbook can be long.
_WHOLE_LIST, _WHOLE_LIST_OF_A_WIZARD = 10, 25


@dataclass(frozen=True)
class Listed:
    name: str
    level: int
    # What gives it, as D&D Beyond says: "cleric", "cleric (always prepared)", or a feat.
    source: str = ""
    uses: int | None = None


def read_spells(boxes: Boxes) -> list[Listed]:
    return [*_from_beyond(boxes), *_from_fillable(boxes)]


def _from_beyond(boxes: Boxes) -> Iterator[Listed]:
    rows: list[tuple[int, dict[str, str]]] = []
    row: dict[str, str] = {}
    level = 0
    for name, text in boxes.filled:
        box = name.rstrip("0123456789")
        if box == "spellheader":
            level = _level_of_header(text)
        elif box == "spellname":
            row = {}
            rows.append((level, row))
        row.setdefault(box, text)
    for level, row in rows[:_MOST_LISTED]:
        # Rituals are marked [R], and concentration <C>.
        if name := _plain(re.split(r"[\[<(]", row["spellname"])[0]):
            uses = re.match(r"([1-9])/[LS]R", row.get("spellnotes", ""))
            yield Listed(spelled(name), level, row.get("spellsource", "").lower(), int(uses[1]) if uses else None)


def _level_of_header(text: str) -> int:
    return min(abs(next(iter(numbers_in(text)), 0)), HIGHEST_SLOT)


def _from_fillable(boxes: Boxes) -> Iterator[Listed]:
    lines = {int(name[6:]): text for name, text in boxes.filled if re.fullmatch(r"spells10[0-9]{2,4}", name)}
    for number, text in list(lines.items())[:MOST_SPELLS]:
        level = 1 if number == 1015 else sum(number >= first for first in _FIRST_LINES[1:])
        # What follows a bracket, a dash or a number is a remark.
        typed = _plain(re.split(r"[\[<({:,;*=+]|(?<![a-z])d?[0-9]|[0-9]| -|- ", text.lstrip("([*-+• "))[0])
        if typed:
            yield Listed(_recognised(typed, boxes) or typed, level)


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[^\w'/-]", " ", name[:_LONGEST_NAME]).split()).strip("'/-_ ")


def _recognised(typed: str, boxes: Boxes) -> str:
    """Finds the spell that the line begins with, however it is spelt, or else returns nothing."""
    words, names = typed.split(), known_names()
    for count in range(min(len(words), 6), 0, -1):
        # The spell in “Dream of the Blue Veil” is not Dream.
        if key_of("".join(words[count : count + 1])) in ("of", "the"):
            continue
        key = key_of("".join(words[:count]))
        if key in names:
            return names[key]
        alike = [each for each in names if each[0] == key[:1]]
        if near := get_close_matches(key, alike, n=1, cutoff=0.87):
            boxes.doubts.append(f"“{typed}” is taken as {names[near[0]]}.")
            return names[near[0]]
    return ""


def as_entries(
    listed: Sequence[Listed], usual: Mapping[str, Sequence[str]], highest_slot: int, boxes: Boxes
) -> list[str]:
    """`usual` has the ready-made list of each of their classes."""
    lines: list[str] = []
    for source in _with_whole_lists(listed):
        of_the_class = [each for each in listed if each.source == source and each.level]
        listed = [each for each in listed if each not in of_the_class]
        if source in usual:
            lines += usual[source]
            kept = "the ready-made list is kept"
        else:
            listed += [each for each in of_the_class if _is_played(each.name)]
            kept = "those that Scarbook plays are kept"
        boxes.doubts.append(f"The sheet lists every {source:.40} spell, and not which are prepared: {kept}.")
    lines += [str(_entry(each, highest_slot)) for each in listed]
    if unknown := list(dict.fromkeys(each.name for each in listed if not find_spell(each.name))):
        boxes.doubts.append(f"Kept only by name, as Scarbook does not know them: {listed_briefly(unknown)}.")
    lines = list({key_of(_same_spell(line)): line for line in lines}.values())
    if len(lines) > MOST_SPELLS:
        boxes.doubts.append(f"A hero can have {MOST_SPELLS} spells. Those that Scarbook plays are kept first.")
        lines.sort(key=lambda line: not _is_played(line.partition(",")[0]))
    return lines[:MOST_SPELLS]


def _with_whole_lists(listed: Sequence[Listed]) -> list[str]:
    names: dict[tuple[str, int], set[str]] = {}
    for each in listed:
        if each.source and each.level:
            names.setdefault((each.source, each.level), set()).add(each.name)
    long = (
        source
        for (source, _), of_a_level in names.items()
        if len(of_a_level) >= (_WHOLE_LIST_OF_A_WIZARD if source == "wizard" else _WHOLE_LIST)
    )
    return list(dict.fromkeys(long))


def _is_played(name: str) -> bool:
    spell = find_spell(name)
    return bool(spell and spell.is_played)


def _same_spell(line: str) -> str:
    name, _, terms = line.partition(",")
    spell = find_spell(name)
    return f"{spell.name if spell else name}{terms}"


def _entry(listed: Listed, highest_slot: int) -> SpellEntry:
    """One that no slot of theirs could pay for comes from an item, a feat or an arcanum, and has one use."""
    spell = find_spell(listed.name)
    level = spell.level if spell else listed.level
    uses = listed.uses or (1 if level > highest_slot else None)
    return SpellEntry(listed.name, None if spell else level, uses if level else None)


def read_slots(boxes: Boxes) -> tuple[dict[int, int], dict[int, int]]:
    """Returns how many they have of each level: ordinary slots, and pact slots."""
    slots: dict[str, dict[int, int]] = {"slot": {}, "pact": {}}
    level = 0
    for name, text in boxes.filled:
        if re.fullmatch(r"spellheader[0-9]+", name):
            level = _level_of_header(text)
        elif level and re.fullmatch(r"spellslotheader[0-9]+", name):
            for count, kind in re.findall(r"([1-9]) (slot|pact)", text.lower()):
                slots[kind][level] = int(count)
    for level in range(1, HIGHEST_SLOT + 1):
        # Some write what is left too, and some draw a ring for each.
        text = boxes.text(f"SlotsTotal {_FIRST_SLOTS_BOX + level - 1}")
        if 0 < (total := max(numbers_in(text), default=len(re.findall(r"(?i)[o○□|]", text)))) < 10:
            slots["slot"][level] = total
    return slots["slot"], slots["pact"]
