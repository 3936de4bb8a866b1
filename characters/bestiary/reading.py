"""Reads a book with a game's readers, and checks what they found against the game's fields."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from characters.roster.decoding import decode, detect_encoding
from characters.roster.errors import BadRoster
from engine.attacks.attack import MOST_ATTACKS
from engine.bestiary.bestiary import StatBlock, unread
from engine.bestiary.book_dice import HitPoints, unused_dice
from engine.fields import Field
from engine.limits import LARGEST_BOOK, LONGEST_NAME, LONGEST_NOTES
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Sheet
from engine.text.words import counted, folded, listed

TOO_LARGE = f"A book can have at most {LARGEST_BOOK // 10**6} MB. Split it into several files."
_MOST_DOUBTS = 20


class NotABook(Refusal):
    """No reader knows the format."""


@dataclass(frozen=True)
class BookEntry:
    sheet: Sheet
    text: str
    hp_dice: str = ""
    doubts: tuple[str, ...] = ()
    # Those of its text that are in none of its attacks and not its HP, such as a trait's.
    unused_dice: tuple[str, ...] = ()

    @property
    def about_unused_dice(self) -> str:
        return f"Dice that are only in its notes: {listed(self.unused_dice)}." if self.unused_dice else ""

    @property
    def is_hero(self) -> bool:
        return self.sheet.role is Role.HERO


@dataclass(frozen=True)
class Book:
    entries: list[BookEntry]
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
        name = _storable(block.values["name"][:LONGEST_NAME]) or f"Creature {number}"
        try:
            book.entries.append(_entry(block, ruleset, heroes if block.values["role"] == "hero" else creatures))
        except Refusal as refusal:
            book.faults.append(f"{name}: {refusal}")
        for line in block.missed:
            book.faults.append(f"“{_storable(line):.60}”, near {name}: This looks like a creature, and was not read.")
    return book


def _entry(block: StatBlock, ruleset: Ruleset[Any], names: Names) -> BookEntry:
    if len(block.text) > LONGEST_NOTES:
        raise Refusal(
            f"Its text has {len(block.text):,} characters, and notes hold at most {LONGEST_NOTES:,}. "
            "Shorten it, or take out the pages that follow it."
        )
    hit_points = block.hit_points or HitPoints(0)
    values, doubts = dict(block.values), [*hit_points.doubts, *block.doubts]
    values["name"] = _storable(values["name"])
    attacks = _attacks(values.pop("attacks"), ruleset.character_fields_by_name["attacks"], doubts)
    make = ruleset.from_roster if "hp" in values else ruleset.new_sheet
    try:
        sheet = make(values)
    except Refusal:
        sheet = make(_without_faulty_values(values, ruleset, doubts))
    sheet = sheet.but(attacks=tuple(attacks))
    used = [hit_points.dice, *(attack.damage or attack.heals for attack in sheet.attacks)]
    unused = tuple(unused_dice(block.text, used))
    if unused and not sheet.attacks and not doubts:
        doubts.append("No attack was found, though its text has dice.")
    if len(doubts) > _MOST_DOUBTS:
        doubts[_MOST_DOUBTS:] = [f"There are {len(doubts) - _MOST_DOUBTS:,} more such doubts."]
    sheet = sheet.but(name=names.free(sheet.name))
    hp_dice = hit_points.dice if hit_points.are_rolled else ""
    return BookEntry(sheet, _storable(block.text), hp_dice, tuple(map(_storable, doubts)), unused)


def _without_faulty_values(values: dict[str, Any], ruleset: Ruleset[Any], doubts: list[str]) -> dict[str, Any]:
    """Adds a doubt for each that it drops."""
    for name, field in ruleset.character_fields_by_name.items():
        if name in values and name not in ("name", "max_hp"):
            try:
                field.clean(values[name])
            except Refusal as refusal:
                del values[name]
                doubts.append(f"{refusal} It was left out.")
    return values


def _attacks(found: Sequence[Any], field: Field, doubts: list[str]) -> list[Any]:
    """Returns those that the game takes, and adds a doubt for the others."""
    assert field.item
    attacks, names = [], Names()
    if len(found) > MOST_ATTACKS:
        doubts.append(f"Only the first {MOST_ATTACKS} of its attacks were kept.")
    for attack in found[:MOST_ATTACKS]:
        if isinstance(attack, str):
            attacks.append(field.item.clean(attack))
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


def in_words(entries: Sequence[BookEntry]) -> str:
    heroes = sum(entry.is_hero for entry in entries)
    creatures = counted(len(entries) - heroes, "creature")
    return f"{creatures} and {heroes} {'hero' if heroes == 1 else 'heroes'}" if heroes else creatures


def as_values(sheet: Sheet, ruleset: Ruleset[Any]) -> dict[str, Any]:
    """Returns the keys of a scene's character. A choice between numbers is given as a number."""
    values = ruleset.creation_values(sheet)
    for field in ruleset.sheets.character_fields:
        value = values[field.name]
        if field.item and field.item.parts and not any(isinstance(each, str) for each in value):
            values[field.name] = [{part.name: each[part.name] for part in field.item.parts} for each in value]
        elif field.choices and isinstance(value, str) and field.choices[0][0][:1].isdigit():
            values[field.name] = (float(value) if "." in value else int(value)) if value else None
    return values
