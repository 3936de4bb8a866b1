"""How much of a fifth-edition book arrives, by a count of keywords that shares no pattern with the readers.

python -m benchmarks.books BOOK...
"""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from characters.bestiary.reading import read_book
from rulesets import RULESETS

CONDITIONS = "blinded charmed deafened frightened grappled incapacitated paralyzed petrified poisoned prone restrained"
CONDITIONS += " stunned unconscious"
_GIVEN = re.compile(
    rf"\b(?:be|becomes?|is|are|falls?|knocked|and|has the) (?:\w+ly )?({CONDITIONS.replace(' ', '|')})\b"
)
# A clause in which a condition is only supposed.
_SUPPOSED = re.compile(r"\b(?:if|unless|while|that|until|when|can't|cannot)\b[^,.]*")
_HAS_AN_END = re.compile(r"until the (?:start|end)|for \S+ (?:round|minute|hour)|repeats? the sav|escape dc|prone")
_TRAITS = ("magic resistance", "pack tactics", "evasion", "undead fortitude")
_LISTED = re.compile(r"(?:at will\)?|/day(?: each)?|slots?\)): *([^\n]+)")


def paragraphs(text: str) -> Iterator[tuple[str, str, str]]:
    """Yields the heading, the name and the text of each named paragraph, in lower case."""
    heading = ""
    for line in text.lower().replace("’", "'").splitlines():
        line = line.replace("*", "").strip("#- ")
        if re.fullmatch(r"(?:\w+ )?(?:re)?actions|traits", line):
            heading = line
        elif found := re.match(r"([^.:(]{1,40})(?:\(.*?\))?\. (.*)", line):
            yield heading, found[1].strip(), found[2]


def _named(sheet, name: str) -> list:
    return [each for each in sheet.attacks if each.name.lower().partition(" (")[0] == name]


def legendary_actions(sheet, text: str) -> Iterator[tuple[str, bool]]:
    """The counter, and each that attacks, casts, heals or has a DC, at its cost."""
    for heading, name, words in paragraphs(text):
        if heading == "legendary actions" and re.search(r"\b(?:attack|dc|casts?|uses|regains \d|takes \d)\b", words):
            cost = re.search(rf"{re.escape(name)} \((?:costs )?(\d) actions", text.lower())
            found = [each for each in _named(sheet, name) if each.when == "legendary"]
            yield name, bool(sheet.legendary_actions and found and found[0].cost == int(cost[1] if cost else 1))


def traits(sheet, text: str) -> Iterator[tuple[str, bool]]:
    for _, name, _ in paragraphs(text):
        if name in _TRAITS:
            yield name, name in sheet.traits
        elif name == "regeneration":
            yield name, bool(sheet.regeneration)
        elif name == "legendary resistance":
            yield name, any(each.name.lower() == name for each in sheet.counters)


def spells(sheet, text: str) -> Iterator[tuple[str, bool]]:
    """Every name in its lists, every number of slots, and its DC."""
    text = text.lower().replace("’", "'").replace("*", "")
    has = re.sub(r"\W", "", " ".join(sheet.spells).lower())
    for line in _LISTED.findall(re.sub(r"\d+e?/day", r"\n\g<0>", text)):
        for name in filter(str.strip, re.sub(r"\(.*?\)", "", line).split(",")):
            yield name.strip(), re.sub(r"\W", "", name) in has
    slots = {each.slot_level: each.maximum for each in sheet.counters}
    for level, count in re.findall(r"(\d)\w\w level \((\d) slots?\)", text):
        yield f"slots of level {level}", slots.get(int(level)) == int(count)
    if "spellcasting ability" in text:
        yield "any spell", bool(sheet.spells or any(each.magical and each.dc for each in sheet.attacks))
    if dcs := re.findall(r"spell save dc (\d+)", text):
        yield "its DC", str(sheet.spell_dc) in dcs


def conditions(sheet, text: str, every: bool = False) -> Iterator[tuple[str, bool]]:
    """Each action that names any gives one of them, with a DC of its text and an end if the text has those."""
    for _, name, words in paragraphs(text):
        named = set(_GIVEN.findall(_SUPPOSED.sub("", words)))
        if not named or not re.search(r"\bdc \d|to hit|attack roll:", words):
            continue
        dcs = set(map(int, re.findall(r"\bdc (\d+)", words)))
        before = words[: min(words.find(each) for each in named)]
        needs_a_save = bool(re.search(r"saving throw[^.]* or |failure|failed save", before))
        given = {
            each.gives.lower()
            for each in _named(sheet, name)
            if each.gives
            and (each.dc in dcs or not (each.dc or needs_a_save))
            and (each.lasts or each.save_ends or each.ends_when_hurt or not _HAS_AN_END.search(words))
        }
        yield name, named <= given if every else bool(named & given)


COUNTS: dict[str, Callable] = {
    "legendary actions": legendary_actions,
    "traits": traits,
    "spells": spells,
    "conditions": conditions,
    "every condition": lambda sheet, text: conditions(sheet, text, every=True),
}


def report(path: Path) -> None:
    """A creature counts only if it gets all that it has of a kind."""
    entries = read_book(path.read_text(encoding="utf-8"), RULESETS["5e-2014"]).entries
    print(f"{path.name}: {len(entries)} creatures")
    for label, count in COUNTS.items():
        found = {each.sheet.name: checks for each in entries if (checks := list(count(each.sheet, each.text)))}
        missed = {name: [what for what, has in checks if not has] for name, checks in found.items()}
        missed = {name: what for name, what in missed.items() if what}
        whole = len(found) - len(missed)
        print(f"  {label}: {whole} of {len(found)}, {whole / max(len(found), 1):.0%}")
        if label != "every condition":
            print(*(f"    {name}: {', '.join(what)}\n" for name, what in missed.items()), sep="", end="")


if __name__ == "__main__":
    for each in sys.argv[1:]:
        report(Path(each))
