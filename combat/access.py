from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Member
from characters.access import the_party
from characters.models import Character
from combat.models import Combatant, Encounter, State
from engine.helping import same_side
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


def may_attack(viewer: Member, attacker: Character, *, heals: bool) -> bool:
    """A player attacks on their own turn. Outside a fight they can heal."""
    if viewer.is_gm:
        return True
    if not (attacker.is_controlled_by(viewer) and viewer.may_take_turns):
        return False
    if not _running_fight_of(attacker):
        return heals
    acting = whose_turn(viewer.campaign)
    return acting is not None and acting[0] == attacker.pk


def possible_targets(viewer: Member, attacker: Character, *, heals: bool) -> list[Character]:
    """Returns the living whom the viewer can see, in the attacker's fight if they are in one."""
    campaign = viewer.campaign
    fight = _running_fight_of(attacker)
    if viewer.is_gm and not fight:
        place = Combatant.in_open_encounters(attacker).last()
        fight = place.encounter if place and attacker.home_id else None
    if fight:
        fight.campaign = campaign
        known = [each.character for each in fight.order() if viewer.is_gm or not each.character.is_secret]
    else:
        known = Character.objects.living(campaign) if viewer.is_gm else list(the_party(campaign))
    living = [each for each in known if not each.sheet.dead]
    if heals and not viewer.is_gm:
        return [each for each in living if each.sheet.of_the_party]
    return sorted(living, key=lambda each: same_side(each.sheet, attacker.sheet) != heals)


def _running_fight_of(character: Character) -> Encounter | None:
    if not character.campaign.fighting:
        return None
    place = character.combatants.filter(encounter__state=State.RUNNING).select_related("encounter").first()
    return place.encounter if place else None
