"""Reads characters ready to give their sheets, and each only once in an action."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from campaign.models import Campaign
from characters.models.scar import Scar
from engine.refusal import Refusal

if TYPE_CHECKING:
    from characters.models.character import Character


def with_sheets(campaign: Campaign, characters: Iterable["Character"]) -> list["Character"]:
    """Returns these ready to give their sheets, with one query for all their scars.

    Within a recorded action, a character that was read before is returned as the same object.
    """
    characters = list(characters)
    loaded = campaign.recording.loaded if campaign.recording else {}
    if new := {each.pk: each for each in characters if each.pk not in loaded}:
        for character in new.values():
            character.campaign, character.scar_list = campaign, []
        for scar in Scar.objects.filter(character__in=new):
            new[scar.character_id].scar_list.append(scar)
        loaded |= new
    return [loaded[each.pk] for each in characters]


def load_characters(campaign: Campaign, ids: Collection[int]) -> list["Character"]:
    """Returns each once, in the order given, and refuses if one is gone."""
    found = campaign.recording.loaded if campaign.recording else {}
    if missing := set(ids) - found.keys():
        found |= {each.pk: each for each in with_sheets(campaign, campaign.characters.among(missing))}
    if any(pk not in found or found[pk].retired for pk in ids):
        raise Refusal("That character is no longer in the campaign.")
    return [found[pk] for pk in dict.fromkeys(ids)]


def load_character(campaign: Campaign, pk: int) -> "Character":
    return load_characters(campaign, [pk])[0]
