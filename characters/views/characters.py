from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, require, seat
from campaign.responses import respond
from characters.access import readable_character
from characters.forms import CorrectionForm, GmCharacterForm, NotesForm, ScarForm, SecretsForm
from characters.models import Character, Scar
from engine.common_fields import ALLY
from engine.fields import switch
from web.forms import Form


def new(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = GmCharacterForm(request, viewer.campaign.ruleset)
    if form.should_save():
        with form.showing_refusals():
            secrets = {name: form.cleaned_data[name] for name in ("gm_note", "hidden")}
            Character.objects.add_one(viewer.campaign, form.values, by=viewer, **secrets)
    return respond(request, form, viewer, title="New character", submit="Add the character", previews=True)


def correct(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    viewer.campaign.lock_if_saving()
    character = readable_character(viewer, character_id)
    form = CorrectionForm(request, character.sheet, viewer.campaign.ruleset.correction_fields)
    if form.should_save() and form.values:
        with form.showing_refusals():
            character.correct(form.values, by=viewer)
    lead = "Set any value. It triggers no fall, scar or check. To have a value worked out again, empty its box."
    return respond(request, form, viewer, title=f"Correct {character}", lead=lead)


def notes(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    require(character.is_controlled_by(viewer))
    form = NotesForm(request, initial=vars(character))
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(character):
            character.save_text(**form.merged_with(vars(character)))
    return respond(request, form, viewer, title=f"Notes on {character}")


def gm_note(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = SecretsForm(request, initial=vars(character))
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(character):
            character.save_text(**form.merged_with(vars(character)))
    return respond(request, form, viewer, title=character.name)


def scar(request: Request, campaign_id: int, character_id: int, scar_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    require(character.is_controlled_by(viewer))
    scar = get_object_or_404(Scar.with_retired, character=character, pk=scar_id)
    form = ScarForm(request, viewer.campaign.ruleset, vars(scar))
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(scar):
            scar.save_text(**form.merged_with(vars(scar)))
    return respond(request, form, viewer, title=f"Scar: {scar}")


@require_POST
def remove_scar(request: Request, campaign_id: int, character_id: int, scar_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            character.remove_scar(scar_id, by=viewer)
    return respond(request, form, viewer, title=character.name)


@require_POST
def hide(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = Form(request, [switch("hidden", "Hidden")])
    if form.should_save():
        with form.showing_refusals():
            character.hide(form.values["hidden"], by=viewer)
    return respond(request, form, viewer, title=character.name)


@require_POST
def bring_back(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = get_object_or_404(Character.with_retired, campaign=viewer.campaign, pk=character_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            character.bring_back(by=viewer)
    return respond(request, form, viewer, title=character.name)


@require_POST
def ally(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = Form(request, [ALLY])
    if form.should_save():
        with form.showing_refusals():
            character.correct(form.values, by=viewer)
    return respond(request, form, viewer, title=character.name)
