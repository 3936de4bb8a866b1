"""Adding an adventure's stages, changing them, and starting its fights."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.responses import respond
from combat.access import known_adventure, loose_encounters
from combat.adventures.forms import CreaturesForm, FightForm, rest_fields
from combat.forms.encounters import command_field
from combat.models import State
from engine.common_fields import HOURS
from engine.fields import Field, Kind
from engine.refusal import Refusal
from web.forms.form import Form

_HOURS = HOURS.but(default=1)
_NEIGHBOURS = [Field(name, "The other stage", high=2**63 - 1, hidden=True) for name in ("before", "after")]


def add_fight(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure, form = known_adventure(viewer, adventure_id), FightForm(request, viewer.campaign)
    if form.should_save():
        with form.showing_refusals():
            form.save(adventure, by=viewer)
    return respond(request, form, viewer, title="Add a fight", submit="Add")


def add_encounter(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure = known_adventure(viewer, adventure_id)
    encounters = {str(each.pk): each for each in loose_encounters(viewer.campaign)}
    names = tuple((key, each.name) for key, each in encounters.items())
    form = Form(request, [Field("encounter", "Encounter", Kind.CHOICE, required=True, choices=names)])
    form.fields["encounter"].error_messages["invalid_choice"] = "That one has begun, is gone or is in an adventure."
    if form.should_save():
        with form.showing_refusals():
            adventure.add_encounter(encounters[form.values["encounter"]], by=viewer)
    lead = "The adventure's party takes the place of the heroes in it."
    return respond(request, form, viewer, title="Add a prepared encounter", lead=lead, submit="Add", stacked=True)


def add_rest(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure, form = known_adventure(viewer, adventure_id), Form(request, rest_fields(viewer.campaign))
    if form.should_save():
        with form.showing_refusals():
            adventure.add_rest(**form.values, by=viewer)
    return respond(request, form, viewer, title="Add a rest", submit="Add")


def add_wait(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure, form = known_adventure(viewer, adventure_id), Form(request, [_HOURS])
    if form.should_save():
        with form.showing_refusals():
            adventure.add_wait(form.values["hours"], by=viewer)
    return respond(request, form, viewer, title="Add a wait", lead="Time passes, and nobody rests.", submit="Add")


def edit(request: Request, campaign_id: int, adventure_id: int, stage_id: int) -> HttpResponse:
    """Changes how long a rest or a wait is."""
    viewer = gm_seat(request, campaign_id)
    adventure = known_adventure(viewer, adventure_id)
    stage = get_object_or_404(adventure.stages, pk=stage_id, encounter=None)
    form = Form(request, rest_fields(viewer.campaign) if stage.rest else [_HOURS])
    if stage.is_playable:
        form.initial = vars(stage)
    if form.should_save():
        with form.showing_refusals():
            adventure.change_stage(stage_id, by=viewer, **form.values)
    return respond(request, form, viewer, title=str(stage))


def add_creatures(request: Request, campaign_id: int, adventure_id: int, stage_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    stage = get_object_or_404(known_adventure(viewer, adventure_id).stages, pk=stage_id)
    if not (encounter := stage.encounter):
        raise Http404
    encounter.campaign = viewer.campaign
    form = CreaturesForm(request, viewer.campaign)
    if form.should_save():
        with form.showing_refusals(), encounter.playing(viewer, State.PREPARED):
            form.spawn(encounter, form.creatures(), by=viewer)
    return respond(request, form, viewer, title=f"Add creatures to {stage}", submit="Add")


@require_POST
def stage(request: Request, campaign_id: int, adventure_id: int, stage_id: int) -> HttpResponse:
    """A button sends one of `do`, `before` and `after`."""
    viewer = gm_seat(request, campaign_id)
    adventure = known_adventure(viewer, adventure_id)
    form = Form(request, [command_field("start", "skip", "put-back", "remove").but(required=False), *_NEIGHBOURS])
    if form.should_save():
        with form.showing_refusals():
            match form.values:
                case {"do": "start"}:
                    return redirect(adventure.start_fight(stage_id, by=viewer))
                case {"do": "skip"}:
                    adventure.skip(stage_id, by=viewer)
                case {"do": "put-back"}:
                    adventure.put_back(stage_id, by=viewer)
                case {"do": "remove"}:
                    adventure.remove(stage_id, by=viewer)
                case {"before": int(other)}:
                    adventure.move(stage_id, other, after=False, by=viewer)
                case {"after": int(other)}:
                    adventure.move(stage_id, other, after=True, by=viewer)
                case _:
                    raise Refusal("Choose what to do with the stage.")
    return respond(request, form, viewer, title=adventure.name)
