"""Finds the header in a grid, and makes a sheet of each row under it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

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
from rulesets.fields import LONGEST_NOTES, MOST_CHARACTERS, Field, Kind
from rulesets.interface import Ruleset
from rulesets.play import Refusal
from rulesets.sheet import Role, Sheet

NOTES = Field("notes", "Notes", Kind.TEXT)
HEADER_WITHIN = 200

_ROLES = {role.value: role for role in Role} | {"pc": Role.HERO, "monster": Role.NPC}
_NUMBER = re.compile(r"([+-]?[0-9]{1,12})(?:[.,]0+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*|\d{1,2}[-. ]+[^\W\d]{3,9}\.?([- ]\d+)?|[^\W\d]{3,4}-\d{1,2}|\d+:\d\d.*"
)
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
    state = {column.name: getattr(newcomer.sheet, column.name) for column in ruleset.roster_fields}
    return ruleset.likeness(newcomer.sheet) | state | {"notes": newcomer.notes}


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
    return re.sub(r"[^\w/]|_", "", header.casefold())


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


class _Reader:
    def __init__(self, ruleset: Ruleset[Any], bestiary: bool, taken: Iterable[str]) -> None:
        self.ruleset, self.bestiary = ruleset, bestiary
        self.names = dict.fromkeys(map(str.casefold, taken), "is in the campaign already")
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
        """How many columns the likeliest header names, and where it is."""
        best = (0, 0)
        for index, row in enumerate(grid[:HEADER_WITHIN]):
            named = {self.headings.get(_key(cell)) for cell in row[:1000]} - {None}
            if ("name",) in named and len(named) > best[0]:
                best = len(named), index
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
        roster.ignored = [header[index] or f"column {_letter(index)}" for index in others]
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
        clean, values, where = len(self.errors), dict[str, Any](), dict[str, str]()

        def blame(column: str, cause: str) -> None:
            self.errors.append(f"In row {number}, column {column}: {cause}")

        def attempt(do: Callable[[], Any], column: str = "") -> Any:
            try:
                return do()
            except Refusal as refusal:
                named = self.fields.get(refusal.field, self.fields["name"])
                return blame(column or where.get(named.name) or heading(named), str(refusal))

        if "".join(row[len(header) :]).strip():
            blame(
                _letter(len(header)),
                "the row has more cells than the header. A comma inside a cell needs quotation marks.",
            )
        for index, names in places.items():
            cell = row[index].strip() if index < len(row) else ""
            where |= dict.fromkeys(names, header[index])
            for name, value in (attempt(lambda: self._cell(cell, names), header[index]) or {}).items():  # noqa: B023
                if values.setdefault(name, value) != value:
                    blame(header[index], f"another column gives a different {self.fields[name].label}.")
        values.setdefault("role", Role.NPC if self.bestiary else Role.HERO)
        if len(self.errors) == clean:
            for each in self.ruleset.fields_for(values["role"]):
                attempt(lambda: each.clean(values.get(each.name)))  # noqa: B023
        if name := values.get("name"):
            if name.casefold() in self.names:
                blame(where["name"], f"{name} {self.names[name.casefold()]}.")
            self.names.setdefault(name.casefold(), f"is in row {number} too")
        notes = values.pop("notes", "")
        sheet = attempt(lambda: self.ruleset.from_roster(values)) if len(self.errors) == clean else None
        return sheet and Newcomer(sheet, notes)

    def _cell(self, cell: str, names: tuple[str, ...]) -> dict[str, Any]:
        column = self.fields[names[0]]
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
        if cell.count("/") == 1 and (len(names) == 2 or column.name == "max_hp"):
            pair = zip(names if len(names) == 2 else ("hp", "max_hp"), cell.split("/"), strict=True)
            return {name: self.fields[name].clean(_number(part)) for name, part in pair if name in self.fields}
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
    cell = cell.strip().removeprefix("'").replace("−", "-")
    if _THOUSANDS.fullmatch(cell):
        raise Refusal(f"“{cell}” could be {cell[:-4]} or {cell[:-4]}000. Write it with no separator.")
    if not (match := _NUMBER.fullmatch(cell)):
        raise Refusal(f"“{cell:.40}” is not a whole number.")
    return int(match[1])
