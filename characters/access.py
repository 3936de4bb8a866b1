from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.access import require
from campaign.models import Campaign, Member
from characters.models import IN_THE_PARTY, Character, Scar, with_sheets
from engine.action import Action
from engine.refusal import Refusal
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


def allowed_action(viewer: Member, name: str, ids: list[str]) -> tuple[Action, list[Character]]:
    """Returns the ruleset's action of this name and its targets, in the order given."""
    try:
        action = viewer.campaign.ruleset.action(name)
        order = {int(pk): place for place, pk in enumerate(ids)}
        targets = viewer.campaign.characters.among(order)
    except (Refusal, ValueError):
        raise Http404 from None
    if len(targets) < len(order) or not all(viewer.is_gm or target.in_the_party for target in targets):
        raise Http404
    require(viewer.is_gm or (viewer.may_act and not action.gm_only))
    # An action with an actor needs control of the actor, whom the form checks, and not of its target.
    require(bool(action.actor_field) or all(target.is_controlled_by(viewer) for target in targets))
    return action, sorted(targets, key=lambda target: order[target.pk])
