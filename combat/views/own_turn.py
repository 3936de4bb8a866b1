"""What a player does about their own turn, from their sheet."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, require, seat
from campaign.models import Campaign, Member
from campaign.responses import respond
from characters.access import readable_character
from characters.models import Character
from combat.access import current_turn
from combat.models import Encounter
from combat.models.stored_encounter import load_fight
from engine.dice.dice import Typed
from engine.fields import Field
from engine.fight.fight import Fight
from engine.fight.initiative import OWN_DIE, own_die
from engine.refusal import Refusal
from web.forms.form import SEEN, Form
from web.live.cache import once_per_version


@dataclass(frozen=True)
class OwnTurn:
    """What the sheet offers: to end the turn of this version, or to type this die. Or it shows the die that was."""

    version: int | None = None
    # The encounter's `turn_version` while the round awaits that die.
    round_version: int | None = None
    die: Field | None = None
    typed: Typed = None


def own_turn(viewer: Member, character: Character) -> OwnTurn | None:
    if not (viewer.may_take_turns and character.is_played_by(viewer)):
        return None
    if turn := current_turn(viewer.campaign):
        return OwnTurn(version=turn.version) if character.pk in turn.acting else None
    if not (awaiting := _awaiting_initiative(viewer.campaign)):
        return None
    fight, version = awaiting
    return OwnTurn(round_version=version, die=own_die(fight, character.pk), typed=fight.typed_dice.get(character.pk))


@once_per_version
def _awaiting_initiative(campaign: Campaign) -> tuple[Fight, int] | None:
    encounter = Encounter.running(campaign) if campaign.fighting else None
    if not (encounter and encounter.awaits_initiative):
        return None
    return load_fight(encounter, encounter.order()), encounter.turn_version


def _own_character(viewer: Member, character_id: int) -> Character:
    character = readable_character(viewer, character_id)
    require(viewer.may_take_turns and character.is_controlled_by(viewer))
    return character


def _running(campaign: Campaign) -> Encounter:
    if not (encounter := Encounter.running(campaign)):
        raise Refusal("No encounter is running.")
    return encounter


@require_POST
def end_turn(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = _own_character(viewer, character_id)
    form = Form(request, [SEEN])
    if form.should_save():
        with form.showing_refusals():
            _running(viewer.campaign).end_turn_of(character, by=viewer, seen=form.values["seen"])
    return respond(request, form, viewer, title="End my turn")


@require_POST
def initiative_die(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = _own_character(viewer, character_id)
    form = Form(request, [OWN_DIE, SEEN.but(required=False)])
    if form.should_save():
        with form.showing_refusals():
            die, seen = form.values.values()
            _running(viewer.campaign).turn_order.type_initiative_die(character, die, by=viewer, seen=seen)
    return respond(request, form, viewer, title="Initiative")
