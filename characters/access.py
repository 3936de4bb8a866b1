from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Member
from campaign.sharing import once_per_version
from characters.models import IN_THE_PARTY, Character, with_scars


@once_per_version
def the_party(campaign: Campaign) -> tuple[Character, ...]:
    """The heroes whom the players know of."""
    return tuple(with_scars(campaign, campaign.characters.filter(IN_THE_PARTY)))


def readable_character(viewer: Member, character_id: int) -> Character:
    character = get_object_or_404(viewer.campaign.characters, pk=character_id)
    if not (viewer.is_gm or character.in_the_party):
        raise Http404
    return character
