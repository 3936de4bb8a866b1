"""A campaign's characters or its bestiary as the cells of a spreadsheet, which importing reads back."""

from collections.abc import Iterable, Iterator, Sequence

from campaign.models import Campaign
from characters.models import Character
from characters.roster.columns import Row, columns, heading
from engine.fields import Field
from engine.limits import LONGEST_NAME
from engine.words import folded

Cells = Iterator[list[object]]


def template_cells(campaign: Campaign) -> Cells:
    return _cells(columns(campaign.ruleset), [])


def bestiary_cells(campaign: Campaign) -> Cells:
    rows = [Row(each.sheet, gm_note=each.gm_note, notes=each.secrets) for each in campaign.bestiary.all()]
    return _cells(columns(campaign.ruleset, bestiary=True), rows)


def roster_cells(campaign: Campaign) -> Cells:
    characters = Character.objects.roster_with_sheets(campaign)
    names = _distinct_names(characters)
    rows = [
        Row(
            each.sheet.but(name=names[each.pk]),
            hidden=each.hidden,
            gm_note=each.gm_note,
            notes=each.secrets,
            public_notes=each.notes,
        )
        for each in characters
    ]
    return _cells(columns(campaign.ruleset), rows)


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


def _cells(written: Sequence[Field], rows: Iterable[Row]) -> Cells:
    yield [heading(column) for column in written]
    for row in rows:
        yield [_cell(row.value(column), column) for column in written]


def _cell(value: object, column: Field) -> object:
    if column.is_compound:
        return column.as_text(value)
    if isinstance(value, bool):
        # Excel would translate TRUE and FALSE when it saves the file again.
        return "yes" if value else "no"
    return value
