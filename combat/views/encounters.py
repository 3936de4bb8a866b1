"""Preparing an encounter, filling it, and starting and stopping it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.responses import edit_text, respond
from characters.forms.ready_made import TypicalPartyForm
from combat.access import known_encounter, stage_of
from combat.forms.encounters import EntrantsForm, NameAndNotesForm, SpawnForm, command_field
from combat.models import Encounter
from combat.models.creatures import survivors
from engine.common_fields import NAME
from engine.refusal import Refusal
from web.forms.form import Form


def new(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    name = NAME.but(required=False, placeholder=f"The fight on day {campaign.day}")
    form = EntrantsForm(request, campaign, campaign.characters.living(), [name])
    if form.should_save():
        with form.showing_refusals():
            return redirect(Encounter.prepare(campaign, form.values["name"], form.entrants, by=viewer))
    return respond(request, form, viewer, title="New encounter", template="combat/entrants.html", new=True)


def join(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    inside = set(encounter.combatants.values_list("character_id", flat=True))
    outside = [each for each in viewer.campaign.characters.living() if each.pk not in inside]
    form = EntrantsForm(request, viewer.campaign, outside + survivors(viewer.campaign))
    if stage := stage_of(viewer, encounter):
        form.tick_only(stage.adventure.includes)
    if form.should_save():
        with form.showing_refusals():
            if not form.entrants:
                raise Refusal("Choose who joins.")
            encounter.cast.join(form.entrants, by=viewer)
    return respond(request, form, viewer, title="Add to the encounter", template="combat/entrants.html")


def typical_party(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter, form = known_encounter(viewer, encounter_id), TypicalPartyForm(request, viewer.campaign)
    if form.should_save():
        with form.showing_refusals():
            encounter.cast.add_ready_made(form.chosen, form.details, by=viewer)
    return respond(request, form, viewer, **form.page)


def spawn(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign, encounter = viewer.campaign, known_encounter(viewer, encounter_id)
    form = SpawnForm(request, campaign)
    if form.should_save():
        with form.showing_refusals(), campaign.record(viewer):
            form.spawn(encounter, form.creatures(), by=viewer)
    return respond(request, form, viewer, title="Add creatures", submit="Add")


@require_POST
def run(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [command_field("start", "pause", "end", "reroll", "reveal", "discard", "copy")])
    if form.should_save():
        with form.showing_refusals():
            match form.values["do"]:
                case "start":
                    encounter.start(by=viewer)
                case "pause":
                    encounter.pause(by=viewer)
                case "end":
                    encounter.end(by=viewer)
                case "reroll":
                    encounter.turn_order.reroll(by=viewer)
                case "reveal":
                    encounter.cast.reveal_ambush(by=viewer)
                case "discard":
                    encounter.discard(by=viewer)
                    return redirect(viewer.campaign)
                case "copy":
                    return redirect(encounter.copy(by=viewer))
    return respond(request, form, viewer, title=encounter.name)


def notes(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = NameAndNotesForm(request, initial=vars(encounter))
    return edit_text(request, form, viewer, encounter, title=encounter.name, stacked=True)


@require_POST
def bring_back(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = get_object_or_404(Encounter.with_retired, campaign=viewer.campaign, pk=encounter_id, retired=True)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            encounter.bring_back(by=viewer)
    return respond(request, form, viewer, title=encounter.name)
