"""The columns of a roster, and what one row holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.common_fields import NAME, ROLE
from engine.fields import Field, Kind, switch
from engine.limits import LONGEST_LINE, LONGEST_NOTES
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet

HIDDEN = switch("hidden", "Hidden")
# For these, `high` is the most characters.
NOTES = Field("notes", "Notes", Kind.TEXT, high=LONGEST_NOTES)
PUBLIC_NOTES = Field("public_notes", "Public notes", Kind.TEXT, high=LONGEST_NOTES)
GM_NOTE = Field("gm_note", "GM's note", Kind.TEXT, high=LONGEST_LINE)
FACTS = Field("facts", "Facts", Kind.TEXT, high=LONGEST_NOTES)
PUBLIC_FACTS = Field("public_facts", "Public facts", Kind.TEXT, high=LONGEST_NOTES)

PROSE = (GM_NOTE, NOTES, PUBLIC_NOTES, FACTS, PUBLIC_FACTS)
# What a row holds beside the sheet, whatever the game.
BESIDE_THE_SHEET = (HIDDEN, *PROSE)


@dataclass(frozen=True)
class RosterRow:
    sheet: Sheet
    # For a creature whose copies each roll their own HP.
    hp_dice: str = ""
    hidden: bool = False
    gm_note: str = ""
    notes: str = ""
    public_notes: str = ""
    facts: str = ""
    public_facts: str = ""
    # The cell of each column that Scarbook does not know, by the column's index.
    other_cells: Mapping[int, str] = field(default_factory=dict)

    def value(self, column: Field) -> Any:
        if self.sheet.name_only and column not in (NAME, ROLE, *BESIDE_THE_SHEET):
            return None
        if column.name == "max_hp" and self.hp_dice:
            return self.hp_dice
        return getattr(self if column in BESIDE_THE_SHEET else self.sheet, column.attribute)


def columns(ruleset: Ruleset[Any], *, bestiary: bool = False) -> list[Field]:
    if bestiary:
        # Its creatures are unhurt, and no player reads it.
        return [*ruleset.sheets.character_fields, GM_NOTE, NOTES]
    return [*ruleset.sheets.character_fields, *ruleset.roster.fields, *BESIDE_THE_SHEET]


def heading(column: Field) -> str:
    return column.headings[0] if column.headings else column.label


def as_values(row: RosterRow, ruleset: Ruleset[Any]) -> dict[str, Any]:
    return {column.name: row.value(column) for column in columns(ruleset)}
