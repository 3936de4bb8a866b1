"""The columns that no game knows, which become counters, facts or notes."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from characters.facts import LONGEST_FACT, MOST_FACTS, read_facts
from characters.roster.cells import in_digits
from characters.roster.columns import NOTES, RosterRow
from engine.counters.counter import Counter
from engine.counters.lines import COUNTER, read_count
from engine.counters.spending import write_counter
from engine.limits import LONGEST_NAME, LONGEST_NOTES
from engine.refusal import Refusal

COUNTER_KIND, FACT_KIND, NOTE_KIND = "counter", "fact", "note"
# What stands in a column of counters for someone who has none.
_NONE = re.compile(r"(?i)[-–—]|0 ?(/|of) ?0|n/?a|none")
# Headings of numbers that nobody spends or gains in play.
_STANDING_NUMBER = re.compile(
    r"(?i)passive .+|(.+ )?(perception|speed|darkvision|dc|bonus|modifier)|proficiency|age|height|weight"
)
# As an export writes it, so that it comes back as what it was.
_MARKED = re.compile(r"(?i)(?P<name>.+) \((?P<private>GM['’]s )?(?P<kind>counter|fact)\)")


@dataclass(frozen=True)
class OtherColumn:
    name: str
    kind: str
    # Whether its heading says that the players may read it.
    public: bool = False

    @property
    def heading(self) -> str:
        whose = "" if self.public else "GM's "
        return f"{self.name} ({whose}{self.kind})"


def is_marked(heading: str) -> bool:
    return bool(_MARKED.fullmatch(heading))


def read_other_column(heading: str, cells: Collection[str]) -> OtherColumn:
    """`cells` are those that are filled."""
    marked = _MARKED.fullmatch(heading)
    name = (marked["name"] if marked else heading)[:LONGEST_NAME]
    public = bool(marked and not marked["private"])
    counts = [cell for cell in cells if not _NONE.fullmatch(cell)]
    may_count = marked["kind"].lower() == COUNTER_KIND if marked else not _STANDING_NUMBER.fullmatch(name)
    if may_count and counts and all(_as_counter(name, cell) for cell in counts):
        return OtherColumn(name, COUNTER_KIND, public)
    if all(len(cell) <= LONGEST_FACT and len(cell.splitlines()) == 1 for cell in cells) and ":" not in name.rstrip(":"):
        return OtherColumn(name.rstrip(":"), FACT_KIND, public)
    return OtherColumn(name, NOTE_KIND, public)


def _as_counter(name: str, cell: str) -> Counter | None:
    # With its zeros, 007 is a name and no number.
    if (count := read_count(in_digits(cell))) and not re.match("0[0-9]", cell):
        with suppress(Refusal):
            counter: Counter = COUNTER.clean({**count, "name": name})
            return counter
    return None


def with_other_cells(
    row: RosterRow, columns: Mapping[int, OtherColumn], public: Iterable[int] | None = None
) -> RosterRow:
    """Returns the row with each other cell in its place. `public` overrules the headings on who may read which."""
    readable = {index for index, column in columns.items() if column.public} if public is None else set(public)
    for index, cell in row.other_cells.items():
        row = _with_cell(row, columns[index], cell, index in readable)
    return row


def _with_cell(row: RosterRow, column: OtherColumn, cell: str, public: bool) -> RosterRow:
    """What finds no room among the counters is a fact, and what finds none among the facts is a note."""
    if column.kind == COUNTER_KIND:
        if not (counter := _as_counter(column.name, cell)):
            return row
        public = public and not counter.secret
        if not row.sheet.name_only:
            with suppress(Refusal):
                return replace(row, sheet=write_counter(row.sheet, None, replace(counter, secret=not public)).sheet)
    place = "public_facts" if public else "facts"
    if column.kind == NOTE_KIND or len(read_facts(getattr(row, place))) >= MOST_FACTS:
        place = "public_notes" if public else "notes"
    text = f"{getattr(row, place)}\n{column.name}: {cell}".strip()
    if len(text) > LONGEST_NOTES:
        message = f"With the other columns added, {row.sheet.name}'s notes pass {LONGEST_NOTES:,} characters."
        raise Refusal(message, field=NOTES.name)
    return replace(row, **{place: text})  # type: ignore[arg-type]
