from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.access import require
from campaign.models import Campaign, Member
from characters.models import IN_THE_PARTY, Character, Scar, with_sheets
from web.live.cache import once_per_version


@once_per_version
def the_party(campaign: Campaign) -> tuple[Character, ...]:
    """Returns the heroes whom the players know of."""
    return tuple(with_sheets(campaign, campaign.characters.filter(IN_THE_PARTY)))


def former_scars(viewer: Member, character: Character) -> list[Scar]:
    """Returns the undone or removed scars whose story no other scar has, to whoever could have written it."""
    if not character.is_controlled_by(viewer):
        return []
    told = {scar.story for scar in character.scar_list}
    gone = Scar.with_retired.filter(character=character, retired=True).exclude(story="")
    return [scar for scar in gone if scar.story not in told]


def controlled_character(viewer: Member, character_id: int) -> Character:
    character = readable_character(viewer, character_id)
    require(character.is_controlled_by(viewer))
    return character


def readable_character(viewer: Member, character_id: int) -> Character:
    character = get_object_or_404(viewer.campaign.characters, pk=character_id)
    if not (viewer.is_gm or character.in_the_party):
        raise Http404
    return character
