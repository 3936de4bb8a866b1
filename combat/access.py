from dataclasses import dataclass

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Member
from combat.models import Combatant, Encounter, State
from engine.words import group_name
from web.cache import once_per_version


def known_encounters(viewer: Member) -> QuerySet[Encounter]:
    encounters = viewer.campaign.encounters.order_by("-pk")
    return encounters if viewer.is_gm else encounters.exclude(state=State.PREPARED)


def known_encounter(viewer: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(known_encounters(viewer), pk=encounter_id)


@dataclass(frozen=True)
class Turn:
    version: int
    # The ids of the characters who share it.
    acting: frozenset[int]
    name: str
    # Empty if they are all hidden.
    name_for_players: str


@once_per_version
def current_turn(campaign: Campaign) -> Turn | None:
    running = campaign.encounters.filter(state=State.RUNNING, turn__isnull=False)
    columns = (
        "pk",
        "turn_version",
        "turn__group",
        "turn__character",
        "turn__character__name",
        "turn__character__hidden",
    )
    if not (found := running.values_list(*columns).first()):
        return None
    encounter_id, version, group, *alone = found
    members = [tuple(alone)]
    if group:
        places = Combatant.objects.filter(encounter_id=encounter_id, group=group).order_by("place")
        members = list(places.values_list("character", "character__name", "character__hidden"))
    revealed = [name for _, name, hidden in members if not hidden]
    everyone = group_name([name for _, name, _ in members])
    return Turn(version, frozenset(pk for pk, _, _ in members), everyone, group_name(revealed) if revealed else "")
