from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Member
from campaign.viewers import Viewer
from characters.access import the_party
from characters.models import Character, with_sheets
from combat.models import Adventure, Combatant, Encounter, Stage, State
from engine.attacks.attack import Attack
from engine.checks.held_attack import made_or_held
from engine.sheet.helping import same_side
from engine.text.words import group_name
from web.live.cache import once_per_version


def known_encounters(viewer: Viewer) -> QuerySet[Encounter]:
    encounters = viewer.campaign.encounters.order_by("-pk")
    return encounters if viewer.is_gm else encounters.exclude(state=State.PREPARED)


def known_encounter(viewer: Member, encounter_id: int) -> Encounter:
    encounter = Encounter.find(viewer.campaign, encounter_id)
    if not encounter or (encounter.state == State.PREPARED and not viewer.is_gm):
        raise Http404
    return encounter


def known_adventure(viewer: Member, adventure_id: int) -> Adventure:
    if not viewer.is_gm:
        raise Http404
    return get_object_or_404(viewer.campaign.adventures, pk=adventure_id)


def stage_of(viewer: Member, encounter: Encounter) -> Stage | None:
    """Returns the stage that this encounter is, if it is one and the viewer may know."""
    if stage := encounter.stages.select_related("adventure").first() if viewer.is_gm else None:
        stage.adventure.campaign = viewer.campaign
    return stage


def loose_encounters(campaign: Campaign) -> QuerySet[Encounter]:
    """Returns the prepared ones that are in no adventure."""
    return campaign.encounters.filter(state=State.PREPARED).exclude(stages__retired=False).order_by("-pk")


@dataclass(frozen=True)
class CurrentTurn:
    version: int
    # The ids of the characters who share it.
    acting: frozenset[int]
    name: str
    # Empty if they are all hidden.
    name_for_players: str


@once_per_version
def current_turn(campaign: Campaign) -> CurrentTurn | None:
    if not campaign.fighting:
        return None
    running = Encounter.objects.filter(campaign=campaign, state=State.RUNNING, turn__isnull=False)
    whose = ("turn__group", "turn__character", "turn__character__name", "turn__character__hidden")
    if not (found := running.values_list("pk", "turn_version", *whose).first()):
        return None
    encounter_id, version, group, *alone = found
    members = [tuple(alone)]
    if group:
        places = Combatant.objects.filter(encounter_id=encounter_id, group=group).order_by("place")
        members = list(places.values_list("character", "character__name", "character__hidden"))
    revealed = [name for _, name, hidden in members if not hidden]
    everyone = group_name([name for _, name, _ in members])
    return CurrentTurn(
        version, frozenset(pk for pk, _, _ in members), everyone, group_name(revealed) if revealed else ""
    )


def may_attack(viewer: Member, attacker: Character, attack: Attack) -> bool:
    """A player attacks on their own turn, and reacts on any. Outside a fight they can help a friend or themselves."""
    return usable_attacks(viewer, attacker, [attack]) == [attack]


def usable_attacks(viewer: Member, attacker: Character, attacks: Sequence[Attack]) -> list[Attack]:
    """Returns those that the viewer may make now, whether or not they are ready."""
    if viewer.is_gm:
        return list(attacks)
    if not (attacker.is_controlled_by(viewer) and viewer.may_take_turns):
        return []
    turn = current_turn(viewer.campaign)
    if turn and attacker.pk in turn.acting:
        return list(attacks)
    in_a_fight = [each for each in attacks if each.when == "reaction"]
    outside = [each for each in attacks if each.side != "foes"]
    is_fighting = (in_a_fight or outside) and _in_the_running_fight(viewer.campaign).contains(attacker)
    return in_a_fight if is_fighting else outside


def made_this_turn(attacker: Character) -> list[str]:
    """Returns the names of the attacks and riders that they have made in the turn under way, or hold."""
    if not attacker.campaign.fighting:
        return []
    places = Combatant.objects.filter(character=attacker, encounter__state=State.RUNNING, retired=False)
    made = places.values_list("made", flat=True).first()
    return [] if made is None else list(made_or_held(made, attacker.sheet.held))


def possible_targets(viewer: Member, attacker: Character, attack: Attack) -> list[Character]:
    """Returns the living whom the viewer can see, in the attacker's fight if they are in one."""
    if attack.side == "self":
        return [attacker]
    campaign, on_friends = viewer.campaign, attack.side == "friends"
    if fighters := _in_the_fight_of(viewer, attacker):
        known = [each for each in fighters if viewer.is_gm or not each.is_secret]
    else:
        known = campaign.characters.living() if viewer.is_gm else list(the_party(campaign))
    living = [each for each in known if not each.sheet.dead]
    if on_friends and not viewer.is_gm:
        return [each for each in living if each.sheet.of_the_party]
    return sorted(living, key=lambda each: same_side(each.sheet, attacker.sheet) != on_friends)


def _in_the_fight_of(viewer: Member, attacker: Character) -> list[Character]:
    """Returns everyone in it, in order. For the GM, a spawned creature has theirs even while it is not running."""
    fighters = with_sheets(viewer.campaign, _in_the_running_fight(viewer.campaign))
    if attacker in fighters:
        return fighters
    if viewer.is_gm and attacker.home_id and (place := Combatant.in_open_encounters(attacker).last()):
        return [each.character for each in known_encounter(viewer, place.encounter_id).order()]
    return []


def _in_the_running_fight(campaign: Campaign) -> QuerySet[Character]:
    if not campaign.fighting:
        return Character.objects.none()
    fighting = campaign.characters.filter(combatants__encounter__state=State.RUNNING, combatants__retired=False)
    return fighting.order_by("combatants__place")
