"""Stores a roster that has been read. All of it is one action, and one undo."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from campaign.models import Campaign, Member
from characters.models import CampaignRoster, Creature
from characters.roster.columns import RosterRow
from characters.roster.other_columns import with_other_cells
from characters.roster.reading import Roster
from engine.fields import Values
from engine.refusal import Refusal


def names_in_use(campaign: Campaign, *, bestiary: bool) -> Iterable[str]:
    return campaign.bestiary.values_list("name", flat=True) if bestiary else campaign.characters.names()


def rows_to_store(roster: Roster, public_columns: Collection[int] | None = None) -> list[RosterRow]:
    """`public_columns` are those of the other columns that players may read, if not those whose headings say so."""
    return [with_other_cells(row, roster.other_columns, public_columns) for row in roster.rows]


def store_rows(campaign: Campaign, rows: Sequence[RosterRow], *, bestiary: bool, by: Member | None) -> None:
    with recording_an_import(campaign, by):
        if bestiary:
            creatures = [
                (row.sheet, {"hp_dice": row.hp_dice, "gm_note": row.gm_note, "secrets": row.notes}) for row in rows
            ]
            # Not "added", which would tell a new reading of their texts that nobody has edited them.
            Creature.add_all(campaign, creatures, by=by, change="copied in")
        else:
            CampaignRoster(campaign).add_all([(row.sheet, _beside_the_sheet(row)) for row in rows], by=by)


@contextmanager
def recording_an_import(campaign: Campaign, by: Member | None) -> Iterator[None]:
    """The file was read before the campaign was locked, and by the rules that it had then."""
    game = campaign.ruleset.game
    with campaign.record(by):
        if campaign.ruleset.game != game:
            raise Refusal("The campaign has just moved to another game. Import the file again.")
        yield


def _beside_the_sheet(row: RosterRow) -> Values:
    private = {"gm_note": row.gm_note, "secrets": row.notes, "secret_facts": row.facts}
    return {"hidden": row.hidden, "notes": row.public_notes, "facts": row.public_facts, **private}
