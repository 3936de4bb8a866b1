from django.shortcuts import get_object_or_404

from campaign.models import Member
from combat.models import Encounter, State


def known_encounter(viewer: Member, encounter_id: int) -> Encounter:
    encounters = viewer.campaign.encounters.all()
    return get_object_or_404(encounters if viewer.is_gm else encounters.exclude(state=State.PREPARED), pk=encounter_id)
