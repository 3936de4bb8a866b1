from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, require, seat
from campaign.responses import edit_text, respond
from characters.access import controlled_character, readable_character
from characters.forms.changing import CorrectionForm, LevelUpForm
from characters.forms.creating import CharacterForm, GmCharacterForm
from characters.forms.prose import CharacterNotesForm, FactsForm, GmFactsForm, ScarForm, SecretsForm
from characters.models import CampaignRoster, Character, Scar
from engine.common_fields import ALLY, CREATURE_ROLE, NAME, ROLE
from engine.fields import switch
from web.forms.form import Form


def new(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = GmCharacterForm(request, viewer.campaign.ruleset)
    if form.should_save():
        with form.showing_refusals():
            secrets = {name: form.cleaned_data[name] for name in ("gm_note", "hidden")}
            sheet = viewer.campaign.ruleset.new_character(form.values)
            CampaignRoster(viewer.campaign).add_all([(sheet, secrets)], by=viewer)
    lead = "For someone who is only a name and notes, such as an innkeeper, choose NPC and give no numbers."
    return respond(request, form, viewer, title="New character", submit="Add the character", lead=lead, previews=True)


def give_numbers(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character, ruleset = readable_character(viewer, character_id), viewer.campaign.ruleset
    asked = ruleset.fields_for(request.POST.get("role", CREATURE_ROLE.default))
    form = CharacterForm(request, ruleset, [CREATURE_ROLE, *(each for each in asked if each not in (NAME, ROLE))])
    if form.should_save():
        with form.showing_refusals():
            character.give_numbers(form.values, by=viewer)
    return respond(request, form, viewer, title=f"Numbers for {character}", previews=True)


def level_up(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    viewer.campaign.lock_if_saving()
    character = controlled_character(viewer, character_id)
    if character.sheet.is_npc:
        raise Http404
    form = LevelUpForm(request, viewer.campaign, character.sheet)
    if form.should_save():
        with form.showing_refusals():
            character.level_up(form.values, by=viewer)
    context: dict[str, Any] = {"template": "characters/level_up.html", "submit": "Level up", "previews": True}
    return respond(request, form, viewer, title=f"{character} levels up", **context)


def correct(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    viewer.campaign.lock_if_saving()
    character = readable_character(viewer, character_id)
    name_only = character.sheet.name_only
    form = CorrectionForm(
        request, character.sheet, [NAME] if name_only else viewer.campaign.ruleset.sheets.correction_fields
    )
    if form.should_save() and form.values:
        with form.showing_refusals():
            character.correct(form.values, by=viewer)
    if name_only:
        return respond(request, form, viewer, title=f"Rename {character}")
    lead = "Set any value. It triggers no fall, scar or check. To have a value worked out again, empty its box."
    return respond(request, form, viewer, title=f"Correct {character}", lead=lead)


def notes(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = controlled_character(viewer, character_id)
    form = CharacterNotesForm(request, initial=vars(character))
    return edit_text(request, form, viewer, character, title=f"Notes on {character}")


def facts(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = controlled_character(viewer, character_id)
    form = (GmFactsForm if viewer.is_gm else FactsForm)(request, initial=vars(character))
    return edit_text(request, form, viewer, character, title=f"Facts about {character}")


def gm_note(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = SecretsForm(request, initial=vars(character))
    return edit_text(request, form, viewer, character, title=character.name)


def scar(request: Request, campaign_id: int, character_id: int, scar_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = controlled_character(viewer, character_id)
    scar = get_object_or_404(Scar.with_retired, character=character, pk=scar_id)
    form = ScarForm(request, viewer.campaign.ruleset, vars(scar))
    return edit_text(request, form, viewer, scar, title=f"Scar: {scar}")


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
            CampaignRoster(viewer.campaign).bring_back(character, by=viewer)
    return respond(request, form, viewer, title=character.name)


def delete(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    require(CampaignRoster.may_delete(viewer))
    character = get_object_or_404(Character.with_retired, campaign=viewer.campaign, pk=character_id, deleted=False)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            CampaignRoster(viewer.campaign).delete_for_good(character, by=viewer)
    lead = "Their sheet, notes, scars and portrait go. The log and old fights keep their name. "
    if character.is_hero and character.sheet.dead:
        lead += "They also leave the Memorial, with their epitaph. To keep them there, leave them retired. "
    elif character.scar_list:
        lead += "Their scars also leave the Memorial. "
    lead += "This cannot be undone, and it empties Undo."
    return respond(request, form, viewer, title=f"Delete {character} for good?", lead=lead, submit="Delete")


@require_POST
def ally(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    character = readable_character(viewer, character_id)
    form = Form(request, [ALLY])
    if form.should_save():
        with form.showing_refusals():
            character.correct(form.values, by=viewer)
    return respond(request, form, viewer, title=character.name)
