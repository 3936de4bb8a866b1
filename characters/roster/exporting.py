"""A campaign's characters or its bestiary as the cells of a spreadsheet, which importing reads back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from campaign.models import Campaign
from characters.facts import read_facts
from characters.models import Character
from characters.roster.columns import FACTS, PUBLIC_FACTS, RosterRow, columns, heading
from characters.roster.other_columns import COUNTER_KIND, FACT_KIND, OtherColumn
from engine.counters.lines import COUNTERS, count_as_text
from engine.counters.spending import find_counter
from engine.fields import Field
from engine.limits import LONGEST_NAME
from engine.text.words import folded

# With more different counters and facts than this, each kind shares one column.
MOST_OTHER_COLUMNS = 100

Cells = Iterator[list[object]]


def template_cells(campaign: Campaign) -> Cells:
    return _cells(columns(campaign.ruleset), [])


def bestiary_cells(campaign: Campaign) -> Cells:
    rows = [
        RosterRow(each.sheet, hp_dice=each.hp_dice, gm_note=each.gm_note, notes=each.secrets)
        for each in campaign.bestiary.all()
    ]
    return _cells(columns(campaign.ruleset, bestiary=True), rows)


def roster_cells(campaign: Campaign) -> Cells:
    characters = campaign.characters.roster().with_sheets()
    names = _distinct_names(characters)
    rows = [
        RosterRow(
            each.sheet.but(name=names[each.pk]),
            hidden=each.hidden,
            gm_note=each.gm_note,
            notes=each.secrets,
            public_notes=each.notes,
            facts=each.secret_facts,
            public_facts=each.facts,
        )
        for each in characters
    ]
    own_cells = [_counters_and_facts(row) for row in rows]
    known = columns(campaign.ruleset)
    if len({column for cells in own_cells for column in cells}) > MOST_OTHER_COLUMNS:
        parts = [_with_namesakes_apart(row) for row in rows]
        rows, own_cells = [row for row, _ in parts], [cells for _, cells in parts]
    else:
        known = [each for each in known if each not in (COUNTERS, FACTS, PUBLIC_FACTS)]
    others = list(dict.fromkeys(column for cells in own_cells for column in cells))
    header, *body = _cells(known, rows)
    yield [*header, *(column.heading for column, _ in others)]
    for cells, own in zip(body, own_cells, strict=True):
        yield [*cells, *(own.get(column, "") for column in others)]


def _counters_and_facts(row: RosterRow) -> dict[tuple[OtherColumn, int], str]:
    """Two facts of one name get a column each, which the number tells apart."""
    cells = {
        (OtherColumn(each.name, COUNTER_KIND, not each.secret), 1): count_as_text(each) for each in row.sheet.counters
    }
    seen: Counter[OtherColumn] = Counter()
    for facts, public in ((row.public_facts, True), (row.facts, False)):
        for name, text in read_facts(facts):
            column = OtherColumn(name, FACT_KIND, public)
            seen[column] += 1
            cells[column, seen[column]] = text
    return cells


def _with_namesakes_apart(row: RosterRow) -> tuple[RosterRow, dict[tuple[OtherColumn, int], str]]:
    """One cell cannot hold two counters of one name, so the GM's keeps a column of its own."""
    sheet = row.sheet
    apart = tuple(each for each in sheet.counters if each.secret and find_counter(sheet, each.name, secret=False))
    shared = tuple(each for each in sheet.counters if each not in apart)
    return replace(row, sheet=sheet.but(counters=shared)), _counters_and_facts(RosterRow(sheet.but(counters=apart)))


def _distinct_names(characters: Sequence[Character]) -> dict[int, str]:
    """A player can pick the name of someone who is kept from them, but a roster has no two alike."""
    in_campaign = {folded(each.name) for each in characters}
    given: set[str] = set()
    names = {}
    for character in sorted(characters, key=lambda each: not each.in_the_party):
        name, number = character.name, 1
        while folded(name) in given or (number > 1 and folded(name) in in_campaign):
            number += 1
            suffix = f" ({number})"
            name = character.name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
        given.add(folded(name))
        names[character.pk] = name
    return names


def _cells(written: Sequence[Field], rows: Iterable[RosterRow]) -> Cells:
    yield [heading(column) for column in written]
    for row in rows:
        yield [_cell(row.value(column), column) for column in written]


def _cell(value: object, column: Field) -> object:
    if value is None:
        return None
    if column.is_compound:
        return column.as_text(value)
    if isinstance(value, bool):
        # Excel would translate TRUE and FALSE when it saves the file again.
        return "yes" if value else "no"
    return value
