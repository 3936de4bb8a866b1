"""Stores what was read from a book. All of it is one action, and one undo."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.models import Campaign, Member
from characters.bestiary.reading import BookEntry, Names, checked
from characters.models import CampaignRoster, Creature
from characters.models.creature import READERS_REVISION
from characters.roster.storing import recording_an_import
from engine.fields import Values
from engine.refusal import Refusal
from engine.text.words import folded


def names_taken(campaign: Campaign, entries: Sequence[BookEntry]) -> list[str]:
    return [entry.sheet.name for entry in _split(campaign, entries)[1]]


def _split(campaign: Campaign, entries: Sequence[BookEntry]) -> tuple[list[BookEntry], list[BookEntry]]:
    """Returns those whose names are free, and the others."""
    creatures = set(map(folded, campaign.bestiary.values_list("name", flat=True)))
    characters = set(map(folded, campaign.characters.names()))
    free: list[BookEntry] = []
    taken: list[BookEntry] = []
    for entry in entries:
        in_use = characters if entry.is_hero else creatures
        (taken if folded(entry.sheet.name) in in_use else free).append(entry)
    return free, taken


def store_entries(
    campaign: Campaign, entries: Sequence[BookEntry], *, by: Member | None, keep_both: bool = False
) -> list[BookEntry]:
    """Returns those that were stored. With `keep_both`, a creature whose name is taken is numbered, not left out."""
    with recording_an_import(campaign, by):
        new, taken = _split(campaign, entries)
        if keep_both:
            names = Names([*campaign.bestiary.values_list("name", flat=True), *(each.sheet.name for each in new)])
            for each in taken:
                if not each.is_hero:
                    new.append(replace(each, sheet=each.sheet.but(name=names.free(each.sheet.name))))
        if not new:
            raise Refusal("The campaign has all of these already.")
        if creatures := [(each.sheet, _columns(each)) for each in new if not each.is_hero]:
            Creature.add_all(campaign, creatures, by=by)
        if heroes := [(each.sheet, {"secrets": each.text}) for each in new if each.is_hero]:
            CampaignRoster(campaign).add_all(heroes, by=by)
    return new


def _columns(entry: BookEntry) -> Values:
    return {"secrets": entry.text, "hp_dice": entry.hp_dice, "read_by": READERS_REVISION}


def missing_starters(campaign: Campaign) -> list[BookEntry]:
    return _split(campaign, checked(campaign.ruleset.bestiary.starters, campaign.ruleset).entries)[0]
