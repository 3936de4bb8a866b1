from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Member
from characters.models import Character


def readable_character(viewer: Member, character_id: int) -> Character:
    character = get_object_or_404(viewer.campaign.characters, pk=character_id)
    if not (viewer.is_gm or character.in_the_party):
        raise Http404
    return character
