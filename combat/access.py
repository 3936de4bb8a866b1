from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Member
from combat.models import Encounter, State
from web.cache import once_per_version


def known_encounters(viewer: Member) -> QuerySet[Encounter]:
    encounters = viewer.campaign.encounters.order_by("-pk")
    return encounters if viewer.is_gm else encounters.exclude(state=State.PREPARED)


def known_encounter(viewer: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(known_encounters(viewer), pk=encounter_id)


@once_per_version
def whose_turn(campaign: Campaign) -> tuple[int, str, bool] | None:
    """Returns the acting character's id and name, and whether they are hidden."""
    acting = campaign.encounters.filter(state=State.RUNNING, turn__isnull=False)
    return acting.values_list("turn__character", "turn__character__name", "turn__character__hidden").first()
