"""Finds the header in a grid, and makes a sheet of each row under it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from characters.facts import tidy_facts
from characters.roster.cells import is_pair, match_key, read_cell, read_hp_dice, read_pair, read_text, unguarded
from characters.roster.columns import (
    BESIDE_THE_SHEET,
    FACTS,
    GM_NOTE,
    NOTES,
    PROSE,
    PUBLIC_FACTS,
    RosterRow,
    columns,
    heading,
)
from characters.roster.decoding import decode, detect_encoding
from characters.roster.errors import BadRoster
from characters.roster.grids import Grid, Splitting, best_splitting, is_workbook, sheets_of
from characters.roster.other_columns import NOTE_KIND, OtherColumn, is_marked, read_other_column, with_other_cells
from engine.common_fields import NAME
from engine.fields import Field, Values
from engine.limits import LARGEST_NUMBER, LONGEST_LINE, LONGEST_NAME, MOST_CHARACTERS
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Status
from engine.text.words import folded, letters

HEADER_WITHIN = 200
MOST_COLUMNS = 1_000
MOST_FILLED_CELLS = 400_000

_TOTALS = ("total", "totals", "grand total", "sum")
_SPILT = "the row has more cells than the header. A comma inside a cell needs quotation marks."


@dataclass(frozen=True)
class Roster:
    rows: list[RosterRow]
    # The names of the fields that the file has columns for.
    given: set[str]
    # The columns that Scarbook does not know, by their index.
    other_columns: dict[int, OtherColumn]
    # The headings of the columns of which nothing is kept: they are empty, or mean nothing in a bestiary.
    ignored: list[str]
    # The fields whose columns, such as Class, are the game's only if they are ticked.
    to_tick: Sequence[Field]
    # The names of a workbook's other sheets that have anything in them.
    skipped_sheets: Sequence[str] = ()


def read_roster(
    source: bytes | str,
    ruleset: Ruleset[Any],
    *,
    encoding: str | None = None,
    bestiary: bool = False,
    taken: Iterable[str] = (),
    settings: Values | None = None,
    ticked: Collection[str] = (),
) -> Roster:
    """A file's bytes, or pasted cells. `taken` are the names in use already, and `settings` the campaign's."""
    reader = _Reader(ruleset, bestiary, taken, settings, ticked)
    if isinstance(source, bytes) and is_workbook(source):
        sheets = sheets_of(source) or {"": []}
        # The first sheet with a header, where a lone "Name" counts only if there is no better.
        chosen = max(sheets, key=lambda name: min(reader.find_header(sheets[name])[0], 2))
        skipped = [name for name, grid in sheets.items() if name != chosen and any(grid)]
        return replace(reader.read(sheets[chosen]), skipped_sheets=skipped)
    text = decode(source, encoding or detect_encoding(source)) if isinstance(source, bytes) else source
    return reader.read(best_splitting(text, score=lambda rows: reader.find_header(rows)[0]))


def has_header(text: str, ruleset: Ruleset[Any]) -> bool:
    """Tells a roster with faults from other text. Bars do not count, since a book in Markdown can have tables."""
    reader = _Reader(ruleset, bestiary=False, taken=(), settings=None, ticked=())
    return any(reader.find_header(Splitting(text, separator).until_trouble())[0] > 1 for separator in "\t;,")


def _filled_rows(rows: Iterable[list[str]], top: int) -> Iterator[tuple[int, list[str]]]:
    """Yields the header and each row under it that has anything in it, with its number."""
    for number, row in enumerate(islice(rows, top, None), top + 1):
        if any(row) and any(map(str.strip, row)):
            if any(map(str.strip, islice(row, MOST_COLUMNS, None))):
                raise BadRoster(f"A roster can have at most {MOST_COLUMNS:,} columns, and row {number} has more.")
            yield number, row[:MOST_COLUMNS]


def _header_and_body(rows: Iterable[list[str]], top: int) -> tuple[list[str], list[tuple[int, list[str]]]]:
    filled = _filled_rows(rows, top)
    _, header = next(filled)
    under_it = (each for each in filled if each[1] != header)
    body, cells = [], 0
    for number, row in islice(under_it, MOST_CHARACTERS):
        body.append((number, row))
        cells += len(row) - row.count("")
        if cells > MOST_FILLED_CELLS:
            raise BadRoster(f"A roster can have at most {MOST_FILLED_CELLS:,} cells with something in them.")
    if not body:
        raise BadRoster("There are no characters under the header.")
    if more := sum(1 for _ in under_it):
        raise BadRoster(f"A campaign holds at most {MOST_CHARACTERS:,} characters, and this has {len(body) + more:,}.")
    return header, body


def _on_the_sheet(values: dict[str, Any]) -> dict[str, Any]:
    beside = {column.name for column in BESIDE_THE_SHEET}
    return {name: value for name, value in values.items() if name not in beside}


class _Reader:
    def __init__(
        self,
        ruleset: Ruleset[Any],
        bestiary: bool,
        taken: Iterable[str],
        settings: Values | None,
        ticked: Collection[str],
    ) -> None:
        self.ruleset, self.bestiary, self.settings, self.ticked = ruleset, bestiary, settings, ticked
        self.names = dict.fromkeys(map(folded, taken), f"is in the {'bestiary' if bestiary else 'campaign'} already")
        self.fields = {each.name: each for each in columns(ruleset)}
        self.kept = {each.name for each in columns(ruleset, bestiary=bestiary)}
        # The field, or the two, that each heading stands for.
        by_name = [each for each in self.fields.values() if not each.only_by_headings or each.name in ticked]
        self.headings: dict[str, tuple[str, ...]] = {
            match_key(name): (each.name,) for each in by_name for name in (each.name, each.label)
        }
        self.headings |= {match_key(name): (each.name,) for each in self.fields.values() for name in each.headings}
        self.headings |= {match_key(name): pair for name, pair in ruleset.roster.pairs.items()}
        statuses = {words: status.value for status, words in ruleset.display.status_words.items()}
        self.other_spellings: dict[str, dict[str, str]] = {
            "role": {"PC": Role.HERO, "monster": Role.NPC},
            "status": {"alive": Status.STANDING, **statuses},
        }
        self.header: list[str] = []
        self.known_columns: dict[int, tuple[str, ...]] = {}
        self.other_columns: dict[int, OtherColumn] = {}
        self.errors: list[str] = []

    def find_header(self, rows: Iterable[list[str]]) -> tuple[int, int]:
        """Returns how many columns the header names, and where it is. It is the first row with Name and another."""
        best = (0, 0)
        for index, row in enumerate(islice(rows, HEADER_WITHIN)):
            cells = (cell for cell in row[:MOST_COLUMNS] if 0 < len(cell) <= LONGEST_LINE)
            named = {self.headings.get(match_key(cell)) for cell in cells} - {None}
            if ("name",) in named and len(named) > best[0]:
                best = len(named), index
            if best[0] > 1:
                break
        return best

    def read(self, grid: Grid | Splitting) -> Roster:
        found, top = self.find_header(grid)
        if not found:
            raise BadRoster(
                "There are no characters here: no row is a header with a Name column. The template shows one."
            )
        header, body = _header_and_body(grid, top)
        # With room for what an export adds to a name.
        self.header = [unguarded(" ".join(cell.split()))[: LONGEST_NAME + 20] for cell in header]
        ignored = self._sort_columns([row for _, row in body])
        rows = [row for number, cells in body if (row := self._row(number, [cell.strip() for cell in cells]))]
        if self.errors:
            raise BadRoster(*self.errors)
        given = {name for names in self.known_columns.values() for name in names}
        return Roster(rows, given, self.other_columns, ignored, list(self._to_tick()))

    def _to_tick(self) -> Iterator[Field]:
        """Class is not offered beside Ready-made class, since the two would then mean the same."""
        titles = set(map(match_key, self.header))
        for each in self.fields.values():
            has_its_own = titles.intersection(map(match_key, each.headings))
            if each.only_by_headings and match_key(each.label) in titles and not has_its_own:
                yield each

    def _sort_columns(self, body: Grid) -> list[str]:
        """Sorts them into the known and the others. Returns the headings of those that are ignored."""
        filled: dict[int, set[str]] = defaultdict(set)
        for row in body:
            for index, cell in enumerate(row):
                if cell.strip():
                    filled[index].add(cell.strip())
        ignored = []
        for index, title in enumerate(self.header):
            names = () if is_marked(title) else self.headings.get(match_key(title), ())
            if names and self._means_something_else(names, filled.get(index, ())):
                names = ()
            if names and names[0] in self.kept:
                self._require_first(names, title)
                self.known_columns[index] = names
            # A bestiary has no facts or public notes, but keeps their text as it does any other column's.
            elif index in filled and (not names or self.fields[names[0]] in PROSE):
                column = read_other_column(title or f"Column {letters(index)}", filled[index])
                self.other_columns[index] = OtherColumn(column.name, NOTE_KIND) if self.bestiary else column
            elif title:
                ignored.append(title)
        return ignored

    def _means_something_else(self, names: tuple[str, ...], cells: Iterable[str]) -> bool:
        """A column of Traits may hold “brave, greedy”."""
        if names[0] not in self.ruleset.roster.ambiguous or names[0] in self.ticked:
            return False
        try:
            for cell in cells:
                read_cell(cell, self.fields[names[0]], {})
        except Refusal:
            return True
        return names in self.known_columns.values()

    def _require_first(self, names: tuple[str, ...], title: str) -> None:
        for index, earlier in self.known_columns.items():
            if earlier == names:
                message = f"The columns “{self.header[index]}” and “{title}” both mean {self.fields[names[0]].label}."
                if names == ("max_hp",):
                    message += " For what is left now, call one Current HP."
                raise BadRoster(message)

    def _row(self, number: int, cells: list[str]) -> RosterRow | None:
        values: dict[str, Any] = {}
        # What is wrong, and the heading to name, by the field that it is wrong with.
        faults: dict[str, str] = {}
        where = {name: self.header[index] for index, names in self.known_columns.items() for name in names}
        other_cells = {}
        for index, cell in enumerate(cells[: len(self.header)]):
            names = self.known_columns.get(index)
            try:
                if names:
                    self._add_cell(values, cell, names)
                elif cell and index in self.other_columns:
                    other_cells[index] = read_text(cell)
            except Refusal as refusal:
                place = names[0] if names else letters(index)
                faults[place], where[place] = str(refusal), self.header[index] or letters(index)
        if not values and not faults:
            self.errors.append(f"In row {number}, there is a remark but no character. Move it, or delete the row.")
            return None
        self._check_name_and_role(number, values, faults)
        if any(cells[len(self.header) :]):
            faults[""], where[""] = _SPILT, letters(len(self.header))
        beside = self._take_beside_the_sheet(values, faults)
        hp_dice = values.pop("hp_dice", "")
        try:
            given = self._patched(values) if faults else values
            sheet = self.ruleset.new_sheet(given) if self.bestiary else self.ruleset.from_roster(given, self.settings)
            if not faults:
                row = RosterRow(sheet, hp_dice=hp_dice, other_cells=other_cells, **beside)
                # Refuses now what could not be stored later.
                with_other_cells(row, self.other_columns)
                return row
        except Refusal as refusal:
            faults.setdefault(refusal.field, str(refusal))
        for name, fault in faults.items():
            column = where.get(name) or (name == "hp" and where.get("max_hp")) or heading(self.fields.get(name, NAME))
            self.errors.append(f"In row {number}, column {column}: {fault}")
        return None

    def _add_cell(self, values: dict[str, Any], cell: str, names: tuple[str, ...]) -> None:
        # A column such as HP can hold both what is left and the maximum.
        current = {"max_hp": "hp", **self.ruleset.roster.current}
        pair = (current[names[0]], names[0]) if len(names) == 1 and names[0] in current else names
        given: dict[str, Any]
        if self.bestiary and names == ("max_hp",) and (dice := read_hp_dice(cell)):
            given = {"max_hp": max(dice.average, 1)}
            values["hp_dice"] = dice.text
        elif len(pair) == 2 and is_pair(cell):
            given = read_pair(cell, [self.fields[name] for name in pair])
        else:
            given = {names[0]: read_cell(cell, self.fields[names[0]], self.other_spellings.get(names[0], {}))}
        for name, value in given.items():
            if value is not None and name in self.kept and values.setdefault(name, value) != value:
                raise Refusal(f"another column gives a different {self.fields[name].label}.")

    def _check_name_and_role(self, number: int, values: dict[str, Any], faults: dict[str, str]) -> None:
        """Also fills in the role, and asks for the cells which that role needs."""
        if folded(values.get("name", "")) in _TOTALS and "role" not in values:
            faults["name"] = f"{values['name']} looks like a row of totals: delete it, or give it a role."
        role = values.setdefault("role", Role.NPC if self.bestiary else Role.HERO)
        if self.bestiary and role == Role.HERO:
            faults["role"] = "heroes belong in the party, not the bestiary."
        only_a_name = not self.bestiary and self.ruleset.is_only_a_name(_on_the_sheet(values))
        ready_made = self.ruleset.ready_made
        filled_in = ready_made.fills if ready_made and ready_made.choice.name in {*values, *faults} else ()
        for each in [NAME] if only_a_name else self.ruleset.fields_for(Role.NPC if "role" in faults else role):
            if each.required and each.name not in (*values, *filled_in):
                faults.setdefault(each.name, f"{each.label} is needed.")
        if name := values.get("name", ""):
            if taken := self.names.get(folded(name)):
                faults["name"] = f"{name} {taken}."
            self.names.setdefault(folded(name), f"is in row {number} too")

    def _take_beside_the_sheet(self, values: dict[str, Any], faults: dict[str, str]) -> dict[str, Any]:
        beside = {column.name: values.pop(column.name) for column in BESIDE_THE_SHEET if column.name in values}
        if NOTES.name in beside and (GM_NOTE.name,) not in self.known_columns.values():
            beside[GM_NOTE.name], beside[NOTES.name] = self._split_gm_note(beside[NOTES.name])
        for column in PROSE:
            if len(beside.get(column.name, "")) > column.high:
                faults[column.name] = f"{column.label} can have at most {column.high:,} characters."
        for column in (FACTS, PUBLIC_FACTS):
            try:
                beside[column.name] = tidy_facts(beside.get(column.name, ""))
            except Refusal as refusal:
                faults[column.name] = str(refusal)
        return beside

    def _split_gm_note(self, notes: str) -> tuple[str, str]:
        """Returns the GM's note and the private notes, for a file with one column for both."""
        first_line, _, rest = notes.partition("\n")
        # A creature's one line goes on its row. And the first bestiary exports put that line above full notes.
        if len(first_line) <= GM_NOTE.high and ((self.bestiary and not rest) or len(notes) > NOTES.high):
            return first_line, rest
        return "", notes

    def _patched(self, values: dict[str, Any]) -> dict[str, Any]:
        """With lenient stand-ins for the bad cells, so that the rules can still find fault with the others."""
        scores = {
            each.name: each.low for each in self.ruleset.sheets.character_fields if each.required and each.is_number
        }
        # Whether a status fits depends on the HP, which may be the bad cell.
        given = {name: value for name, value in values.items() if name != "status"}
        return scores | {"name": "?", "max_hp": LARGEST_NUMBER} | given
