from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Member
from combat.models import Encounter, State


def known_encounters(viewer: Member) -> QuerySet[Encounter]:
    encounters = viewer.campaign.encounters.order_by("-pk")
    return encounters if viewer.is_gm else encounters.exclude(state=State.PREPARED)


def known_encounter(viewer: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(known_encounters(viewer), pk=encounter_id)
