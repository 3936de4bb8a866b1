"""A campaign's adventures, and one of them as a whole. They are for GMs alone."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.responses import edit_text, respond
from characters.cards.log import recent_log
from characters.views.bestiary import other_seats
from combat.access import known_adventure, loose_encounters
from combat.adventures.cards import next_offer, stage_cards
from combat.adventures.copying import copy_adventure
from combat.adventures.forms import PartyForm
from combat.adventures.loading import LoadedAdventure, itineraries
from combat.forecasts.choices import Choices
from combat.forms.encounters import NameAndNotesForm
from combat.models import Adventure, Progress
from engine.common_fields import NAME
from engine.fields import Field, Kind
from engine.text.words import listed_briefly
from web.forms.form import Form
from web.live.pages import page


@page
def adventures(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    context = {
        "viewer": viewer,
        "adventures": [(each, stages, next_offer(stages)) for each, stages in itineraries(viewer.campaign).items()],
        "deleted": Adventure.with_retired.filter(campaign=viewer.campaign, retired=True).exclude(notes=""),
        "log": recent_log(viewer),
    }
    return render(request, "adventures/list.html", context)


@page
def adventure(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    loaded = LoadedAdventure(known_adventure(viewer, adventure_id))
    stages = stage_cards(loaded)
    context = {
        "viewer": viewer,
        "adventure": loaded.adventure,
        "party": listed_briefly([each.name for each in loaded.party]),
        "stages": stages,
        "has_forecast": any(each.has_forecast for each in stages),
        "is_in_a_fight": any(each.progress is Progress.UNDER_WAY for each in stages),
        "choices": Choices.of(request, campaign_id),
        "offer": next_offer(loaded.itinerary),
        "has_loose_encounters": loose_encounters(viewer.campaign).exists(),
        "is_sample": request.session.get("sample_adventure") == adventure_id,
        "log": recent_log(viewer),
    }
    return render(request, "adventures/page.html", context)


def new(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = PartyForm(request, viewer.campaign, lambda each: each.is_hero, [NAME])
    if form.should_save():
        with form.showing_refusals():
            return redirect(Adventure.create(viewer.campaign, form.values["name"], form.party, by=viewer))
    return respond(request, form, viewer, title="New adventure", template="adventures/party.html", submit="Create")


def party(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure = known_adventure(viewer, adventure_id)
    form = PartyForm(request, viewer.campaign, adventure.includes)
    if form.should_save():
        with form.showing_refusals():
            adventure.set_party(form.party, by=viewer)
    return respond(request, form, viewer, title=f"Who goes on {adventure}", template="adventures/party.html")


def notes(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure = known_adventure(viewer, adventure_id)
    form = NameAndNotesForm(request, initial=vars(adventure))
    return edit_text(request, form, viewer, adventure, title=adventure.name, stacked=True)


def copy(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure = known_adventure(viewer, adventure_id)
    seats = {str(campaign_id): viewer} | other_seats(viewer)
    campaigns = tuple((key, seat.campaign.name) for key, seat in seats.items())
    to = Field("to", "To the campaign", Kind.CHOICE, str(campaign_id), required=True, choices=campaigns)
    form = Form(request, [NAME.but(default=adventure.name), to])
    if form.should_save():
        with form.showing_refusals():
            return redirect(copy_adventure(adventure, form.values["name"], by=seats[form.values["to"]]))
    lead = "The copy has every stage still to play, its notes, and its own unhurt creatures."
    return respond(request, form, viewer, title=f"Copy {adventure}", lead=lead, submit="Copy", stacked=True)


@require_POST
def delete(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure, form = known_adventure(viewer, adventure_id), Form(request)
    if form.should_save():
        with form.showing_refusals():
            adventure.delete_with_its_fights(by=viewer)
            return redirect("adventures", campaign_id)
    return respond(request, form, viewer, title=adventure.name)


@require_POST
def bring_back(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure = get_object_or_404(viewer.campaign.adventures(manager="with_retired"), pk=adventure_id, retired=True)
    form = Form(request)
    if form.should_save():
        adventure.bring_back(by=viewer)
    return respond(request, form, viewer, title=adventure.name)
