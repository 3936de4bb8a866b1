"""Finds the header in a grid, and makes a sheet of each row under it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from characters.roster.grids import (
    LARGEST_FILE,
    TOO_LARGE,
    BadRoster,
    Grid,
    decoded,
    is_workbook,
    sheets_of,
    splittings,
)
from characters.roster.workbook import NO_RESULT
from rulesets.fields import LONGEST_NOTES, MOST, MOST_CHARACTERS, NAME, Field, Kind
from rulesets.interface import Ruleset
from rulesets.play import Refusal
from rulesets.sheet import Role, Sheet
from rulesets.words import folded, letters

NOTES = Field("notes", "Notes", Kind.TEXT)
HEADER_WITHIN = 200

_ROLES = {role.value: role for role in Role} | {"pc": Role.HERO, "monster": Role.NPC}
_NUMBER = re.compile(r"([+-]?[0-9]{1,12})(?:[.,]0+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*|\d{1,2}[-. ]+[^\W\d]{3,9}\.?([- ]\d+)?|[^\W\d]{3,4}-\d{1,2}|\d+:\d\d.*"
)
_TOTALS = ("total", "totals", "grand total", "sum")
_SPILT = "the row has more cells than the header. A comma inside a cell needs quotation marks."
_BLANKS = ("", "-", "–", "—", "n/a")


@dataclass(frozen=True)
class Newcomer:
    sheet: Sheet
    notes: str


@dataclass
class Roster:
    newcomers: list[Newcomer] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def columns(ruleset: Ruleset[Any]) -> list[Field]:
    return [*ruleset.character_fields, *ruleset.roster_fields, NOTES]


def heading(column: Field) -> str:
    return column.headings[0] if column.headings else column.label


def as_values(newcomer: Newcomer, ruleset: Ruleset[Any]) -> dict[str, Any]:
    values = {column.name: getattr(newcomer.sheet, column.name) for column in columns(ruleset) if column is not NOTES}
    return values | {"notes": newcomer.notes}


def read_roster(
    source: bytes | str, ruleset: Ruleset[Any], *, bestiary: bool = False, taken: Iterable[str] = ()
) -> Roster:
    """A file's bytes, or pasted cells. `taken` are the names in use already."""
    if len(source) > LARGEST_FILE:
        raise BadRoster(TOO_LARGE)
    reader = _Reader(ruleset, bestiary, taken)
    if isinstance(source, bytes) and is_workbook(source):
        # The first sheet with a header, where a lone "Name" counts only if there is no better.
        grid, trouble = max(sheets_of(source) or [[]], key=lambda grid: min(reader.header(grid)[0], 2)), ""
    else:
        text = decoded(source) if isinstance(source, bytes) else source
        grid, trouble = max(splittings(text), key=lambda each: (reader.header(each[0])[0], not each[1]))
    if trouble:
        raise BadRoster(trouble)
    return reader.read(grid)


def _key(header: str) -> str:
    return re.sub(r"[^\w/]|_", "", normalize("NFKC", header).casefold())


class _Reader:
    def __init__(self, ruleset: Ruleset[Any], bestiary: bool, taken: Iterable[str]) -> None:
        self.ruleset, self.bestiary = ruleset, bestiary
        self.names = dict.fromkeys(map(folded, taken), "is in the campaign already")
        # A creature in the bestiary is unhurt.
        known = [each for each in columns(ruleset) if not (bestiary and each in ruleset.roster_fields)]
        self.fields = {each.name: each for each in known}
        self.headings: dict[str, tuple[str, ...]] = {
            _key(name): (each.name,) for each in known for name in (each.name, each.label)
        }
        self.headings |= {_key(name): (each.name,) for each in known for name in each.headings}
        self.headings |= {_key(name): pair for name, pair in ruleset.roster_pairs.items()}
        self.errors: list[str] = []

    def header(self, grid: Grid) -> tuple[int, int]:
        """How many columns the header names, and where it is. It is the first row with Name and another."""
        best = (0, 0)
        for index, row in enumerate(grid[:HEADER_WITHIN]):
            named = {self.headings.get(_key(cell)) for cell in row[:1000]} - {None}
            if ("name",) in named and len(named) > best[0]:
                best = len(named), index
            if best[0] > 1:
                break
        return best

    def read(self, grid: Grid) -> Roster:
        found, top = self.header(grid)
        if not found:
            raise BadRoster(
                "There are no characters here: no row is a header with a Name column. The template shows one."
            )
        header = [" ".join(cell.split()) for cell in grid[top]]
        rows = [(n, row) for n, row in enumerate(grid[top + 1 :], top + 2) if "".join(row).strip() and row != grid[top]]
        if not rows:
            raise BadRoster("There are no characters under the header.")
        if len(rows) > MOST_CHARACTERS:
            raise BadRoster(f"A campaign holds at most {MOST_CHARACTERS:,} characters, and this has {len(rows):,}.")
        places = self._places(header)
        roster = Roster([each for number, row in rows if (each := self._row(number, row, header, places))])
        if self.errors:
            raise BadRoster(*self.errors)
        filled = {index for _, row in rows for index, cell in enumerate(row) if cell.strip()}
        others = (index for index, name in enumerate(header) if index not in places and (name or index in filled))
        roster.ignored = [header[index] or f"column {letters(index)}" for index in others]
        return roster

    def _places(self, header: list[str]) -> dict[int, tuple[str, ...]]:
        places = {index: self.headings[_key(name)] for index, name in enumerate(header) if _key(name) in self.headings}
        first: dict[tuple[str, ...], int] = {}
        for index, names in places.items():
            if first.setdefault(names, index) != index:
                hint = " For what is left now, call one Current HP." * (names == ("max_hp",))
                meaning = self.fields[names[0]].label
                raise BadRoster(
                    f"The columns “{header[first[names]]}” and “{header[index]}” both mean {meaning}.{hint}"
                )
        return places

    def _row(
        self, number: int, row: list[str], header: list[str], places: dict[int, tuple[str, ...]]
    ) -> Newcomer | None:
        values: dict[str, Any] = {}
        # What is wrong, by the field that it is wrong with.
        faults: dict[str, str] = {}
        where = {name: header[index] for index, names in places.items() for name in names}
        for index, names in places.items():
            try:
                for name, value in self._cell(row[index].strip() if index < len(row) else "", names).items():
                    if values.setdefault(name, value) != value:
                        raise Refusal(f"another column gives a different {self.fields[name].label}.")
            except Refusal as refusal:
                faults[names[0]], where[names[0]] = str(refusal), header[index]
        if folded(values.get("name", "")) in _TOTALS and "role" not in values:
            faults["name"] = f"{values['name']} looks like a row of totals: delete it, or give it a role."
        role = values.setdefault("role", Role.NPC if self.bestiary else Role.HERO)
        for each in self.ruleset.fields_for(Role.NPC if "role" in faults else role):
            if each.required and each.name not in values:
                faults.setdefault(each.name, f"{each.label} is needed.")
        if name := values.get("name", ""):
            if taken := self.names.get(folded(name)):
                faults["name"] = f"{name} {taken}."
            self.names.setdefault(folded(name), f"is in row {number} too")
        if "".join(row[len(header) :]).strip():
            faults[""], where[""] = _SPILT, letters(len(header))
        notes = values.pop("notes", "")
        try:
            sheet = self.ruleset.from_roster(self._patched(values) if faults else values)
            if not faults:
                return Newcomer(sheet, notes)
        except Refusal as refusal:
            faults.setdefault(refusal.field, str(refusal))
        for name, fault in faults.items():
            column = where.get(name) or (name == "hp" and where.get("max_hp")) or heading(self.fields.get(name, NAME))
            self.errors.append(f"In row {number}, column {column}: {fault}")
        return None

    def _patched(self, values: dict[str, Any]) -> dict[str, Any]:
        """With lenient stand-ins for the bad cells, so that the rules can still find fault with the others."""
        scores = {each.name: each.low for each in self.ruleset.character_fields if each.required}
        return scores | {"name": "?", "max_hp": MOST} | values

    def _cell(self, cell: str, names: tuple[str, ...]) -> dict[str, Any]:
        column = self.fields[names[0]]
        if cell == NO_RESULT:
            raise Refusal("this formula has no stored result. Open the file in a spreadsheet, and save it again.")
        if not cell or (column.kind is Kind.NUMBER and cell.casefold() in _BLANKS):
            return {}
        if column.kind is Kind.TEXT:
            return {column.name: _text(cell, column)}
        if column.kind is Kind.CHOICE:
            return {column.name: self._role(cell)}
        if _DATE.fullmatch(cell):
            raise Refusal(
                f"“{cell}” is a date or a time. Spreadsheets make one of 5/8: format the column as text, "
                "or type an apostrophe first ('5/8), and enter it again."
            )
        if re.fullmatch(r"[^#/]*/[^/]*", cell) and (len(names) == 2 or column.name == "max_hp"):
            pair = zip(names if len(names) == 2 else ("hp", "max_hp"), cell.split("/"), strict=True)
            given = ((name, part) for name, part in pair if name in self.fields and part.strip() not in _BLANKS[1:])
            both = {name: self.fields[name].clean(_number(part)) for name, part in given}
            if both.get("hp", 0) > both.get("max_hp", MOST):
                raise Refusal(f"{both['hp']} is more than the maximum of {both['max_hp']}.")
            return both
        return {column.name: column.clean(_number(cell))}

    def _role(self, cell: str) -> Role:
        if not (role := _ROLES.get(_key(cell))):
            raise Refusal(f"“{cell:.40}” is no role. Write hero, villain, NPC or minion.")
        if self.bestiary and role is Role.HERO:
            raise Refusal("heroes belong in the party, not the bestiary.")
        return role


def _text(cell: str, column: Field) -> Any:
    # Takes off the apostrophe with which an export keeps a formula from running.
    cell = re.sub(r"^'(?='*[=+\-@])", "", cell).replace("\r\n", "\n")
    if column is not NOTES:
        return column.clean(cell)
    if len(cell) > LONGEST_NOTES or "\0" in cell:
        raise Refusal(f"Notes can have at most {LONGEST_NOTES:,} characters, and no NUL.")
    return cell


def _number(cell: str) -> int:
    cell = normalize("NFKC", cell).strip().removeprefix("'").replace("−", "-")
    if _THOUSANDS.fullmatch(cell):
        raise Refusal(f"“{cell}” could be {cell[:-4]} or {cell[:-4]}000. Write it with no separator.")
    if not (match := _NUMBER.fullmatch(cell)):
        raise Refusal(f"“{cell:.40}” is not a whole number.")
    return int(match[1])
