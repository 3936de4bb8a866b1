from django.db.models import QuerySet
from django.http import Http404

from campaign.access import require
from campaign.models import Campaign, Member
from characters.models import IN_THE_PARTY, Character, Scar, with_sheets
from web.live.cache import once_per_version
from web.prepared import first_or_404, prepared


@prepared
def _heroes(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(IN_THE_PARTY, campaign_id=campaign_id)


@once_per_version
def the_party(campaign: Campaign) -> tuple[Character, ...]:
    """Returns the heroes whom the players know of."""
    return tuple(with_sheets(campaign, _heroes(campaign.pk)))


@prepared
def _former_scars_with_stories(character_id: int) -> QuerySet[Scar]:
    return Scar.with_retired.filter(character_id=character_id, retired=True).exclude(story="")


def former_scars(viewer: Member, character: Character) -> list[Scar]:
    """Returns the undone or removed scars whose story no other scar has, to whoever could have written it."""
    told = {scar.story for scar in character.scar_list}
    gone = _former_scars_with_stories(character.pk) if character.is_controlled_by(viewer) else ()
    return [scar for scar in gone if scar.story not in told]


def controlled_character(viewer: Member, character_id: int) -> Character:
    character = readable_character(viewer, character_id)
    require(character.is_controlled_by(viewer))
    return character


def readable_character(viewer: Member, character_id: int) -> Character:
    character = first_or_404(Character.objects.among(viewer.campaign, [character_id]))
    if not (viewer.is_gm or character.in_the_party):
        raise Http404
    return character
