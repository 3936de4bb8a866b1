"""Stores a roster that has been read. All of it is one action, and one undo."""

from collections.abc import Collection, Iterable

from campaign.models import Campaign, Member
from characters.models import Character, Creature
from characters.roster.reading import Roster


def names_in_use(campaign: Campaign, *, bestiary: bool) -> Iterable[str]:
    return campaign.bestiary.values_list("name", flat=True) if bestiary else Character.objects.names(campaign)


def store_characters(
    campaign: Campaign, roster: Roster, public_columns: Collection[int] = (), *, by: Member | None
) -> None:
    """`public_columns` are those of the other columns that go into the public notes."""
    characters = []
    for row in roster.rows:
        private, public = row.all_notes(public_columns)
        columns = {"hidden": row.hidden, "gm_note": row.gm_note, "secrets": private, "notes": public}
        characters.append((row.sheet, columns))
    Character.objects.add_all(campaign, characters, by=by)


def store_creatures(campaign: Campaign, roster: Roster, *, by: Member | None) -> None:
    creatures = []
    for row in roster.rows:
        private, _ = row.all_notes()
        creatures.append((row.sheet, {"gm_note": row.gm_note, "secrets": private}))
    Creature.add_all(campaign, creatures, by=by)
