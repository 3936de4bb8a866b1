"""Reads a book with a game's readers, and checks what they found against the game's fields."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from characters.roster.decoding import decode, detect_encoding
from characters.roster.errors import BadRoster
from engine.attack import MOST_ATTACKS
from engine.bestiary import StatBlock, unread
from engine.fields import Field
from engine.limits import LARGEST_BOOK, LONGEST_NAME, LONGEST_NOTES
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet import Role, Sheet
from engine.words import counted, folded

TOO_LARGE = f"A book can have at most {LARGEST_BOOK // 10**6} MB. Split it into several files."
_MOST_DOUBTS = 20


class NotABook(Refusal):
    """No reader knows the format."""


@dataclass(frozen=True)
class Entry:
    sheet: Sheet
    text: str
    hp_dice: str = ""
    doubts: tuple[str, ...] = ()

    @property
    def is_hero(self) -> bool:
        return self.sheet.role is Role.HERO


@dataclass(frozen=True)
class Book:
    entries: list[Entry]
    # For each creature that cannot be stored, its name and why.
    faults: list[str]


class Names:
    """Hands out names that differ from each other, by numbering the later ones."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(map(folded, taken))
        self.last_number: dict[str, int] = {}

    def free(self, wanted: str) -> str:
        name = wanted
        while folded(name) in self.taken:
            number = self.last_number[wanted] = self.last_number.get(wanted, 1) + 1
            name = f"{wanted[: LONGEST_NAME - 7].rstrip()} ({number})"
        self.taken.add(folded(name))
        return name


def book_text(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """Returns a file's text, and the encoding that it was read in."""
    if len(data) > LARGEST_BOOK:
        raise Refusal(TOO_LARGE)
    encoding = encoding or detect_encoding(data)
    if data and (not encoding or data.startswith(b"%PDF")):
        raise NotABook("This is not a text file. From a PDF or a document, copy the text and paste it.")
    try:
        return decode(data, encoding or "utf-8"), encoding
    except BadRoster:
        raise Refusal(f"This file is not in {encoding}. Choose another encoding, or save it as UTF-8.") from None


def read_book(text: str, ruleset: Ruleset[Any]) -> Book:
    if not ruleset.bestiary.readers:
        raise NotABook(f"{ruleset.game} has no stat blocks that Scarbook reads. Import a spreadsheet instead.")
    for reader in ruleset.bestiary.readers:
        if blocks := list(reader(text)):
            book = checked(blocks, ruleset)
            if not book.entries:
                raise Refusal("\n".join(book.faults[:_MOST_DOUBTS]))
            return book
    raise NotABook(f"No stat block was found. For {ruleset.label}, Scarbook reads {ruleset.bestiary.formats}.")


def checked(blocks: Iterable[StatBlock], ruleset: Ruleset[Any]) -> Book:
    book, creatures, heroes = Book([], []), Names(), Names()
    for number, block in enumerate(blocks, 1):
        try:
            book.entries.append(_entry(block, ruleset, heroes if block.values["role"] == "hero" else creatures))
        except Refusal as refusal:
            book.faults.append(f"{_storable(block.values['name'][:LONGEST_NAME]) or f'Creature {number}'}: {refusal}")
    return book


def _entry(block: StatBlock, ruleset: Ruleset[Any], names: Names) -> Entry:
    values, doubts = dict(block.values), list(block.doubts)
    values["name"] = _storable(values["name"])
    values["attacks"] = _attacks(values["attacks"], ruleset.character_fields_by_name["attacks"], doubts)
    for name, field in ruleset.character_fields_by_name.items():
        if name in values and name not in ("name", "max_hp", "attacks"):
            try:
                field.clean(values[name])
            except Refusal as refusal:
                del values[name]
                doubts.append(f"{refusal} It was left out.")
    sheet = ruleset.from_roster(values) if "hp" in values else ruleset.new_sheet(values)
    if len(block.text) > LONGEST_NOTES:
        doubts.insert(0, f"Its text was cut to the {LONGEST_NOTES:,} characters that notes can hold.")
    text = _storable(block.text[:LONGEST_NOTES])
    if len(doubts) > _MOST_DOUBTS:
        doubts[_MOST_DOUBTS:] = [f"There are {len(doubts) - _MOST_DOUBTS:,} more such doubts."]
    return Entry(sheet.but(name=names.free(sheet.name)), text, block.hp_dice, tuple(map(_storable, doubts)))


def _attacks(found: Sequence[Any], field: Field, doubts: list[str]) -> list[Any]:
    """Returns those that the game takes, and adds a doubt for the others."""
    assert field.item
    attacks, names = [], Names()
    if len(found) > MOST_ATTACKS:
        doubts.append(f"Only the first {MOST_ATTACKS} of its attacks were kept.")
    for attack in found[:MOST_ATTACKS]:
        if isinstance(attack, str):
            attacks.append(attack)
            continue
        name = names.free(" ".join(re.sub("[,;]", " ", _storable(attack["name"])).split()))
        try:
            attacks.append(field.item.clean(attack | {"name": name}))
        except Refusal as refusal:
            doubts.append(f"{unread(name)} {refusal}")
    return attacks


def _storable(text: str) -> str:
    """JSON can hold a NUL or half a character, and a database cannot."""
    return text.replace("\0", "").encode(errors="replace").decode()


def in_words(entries: Sequence[Entry]) -> str:
    heroes = sum(entry.is_hero for entry in entries)
    creatures = counted(len(entries) - heroes, "creature")
    return f"{creatures} and {heroes} {'hero' if heroes == 1 else 'heroes'}" if heroes else creatures


def as_values(sheet: Sheet, ruleset: Ruleset[Any]) -> dict[str, Any]:
    """Returns the keys of a scene's character. A choice between numbers is given as a number."""
    values = ruleset.creation_values(sheet)
    for field in ruleset.character_fields:
        value = values[field.name]
        if field.item and field.item.parts:
            values[field.name] = [{part.name: each[part.name] for part in field.item.parts} for each in value]
        elif field.choices and isinstance(value, str) and field.choices[0][0][:1].isdigit():
            values[field.name] = (float(value) if "." in value else int(value)) if value else None
    return values
