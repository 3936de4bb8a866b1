"""An adventure's forecast. Its page holds places for the figures, and fetches them by itself."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat
from campaign.models import Member
from campaign.responses import respond
from combat.access import known_adventure
from combat.adventures.loading import LoadedAdventure
from combat.adventures.tuning import make_changes
from combat.forecasts.adventure_parts import AdventureForecast
from combat.forecasts.choices import COMMANDS, Choices
from combat.forms.encounters import command_field
from combat.models import Adventure
from combat.views.forecasts import CHANGES, number_to_watch, seconds_to_wait
from web.forms.form import SEEN, Form

_PARTS = {
    "whole": AdventureForecast.whole,
    "genres": AdventureForecast.genres,
    "advice": AdventureForecast.advice,
    "all": AdventureForecast.everything,
}


def forecast_of(viewer: Member, adventure: Adventure, choices: Choices) -> AdventureForecast:
    loaded = LoadedAdventure(adventure)
    ahead, stage_ids = loaded.road_ahead()
    texts = {each.character_id: each.character.secrets for cast in loaded.casts.values() for each in cast}
    return AdventureForecast(viewer, adventure.pk, ahead, choices, stage_ids, texts)


@require_safe
def figures(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    """Returns one part of the forecast as far as it has come. Without a script, all of it is a page of its own."""
    viewer = gm_seat(request, campaign_id)
    adventure, choices = known_adventure(viewer, adventure_id), Choices.of(request, campaign_id)
    if (part := request.GET.get("part", "all")) not in _PARTS:
        raise Http404
    forecast = forecast_of(viewer, adventure, choices)
    context: dict[str, Any] = {"viewer": viewer, "adventure": adventure, "part": part, "choices": choices}
    if forecast.too_little:
        context |= {"too_little": forecast.too_little, "finished": True}
    else:
        context |= _PARTS[part](forecast, seconds_to_wait(request))
    return render(request, f"forecast/adventure/{'figures' if request.htmx else 'alone'}.html", context)


@require_safe
def watch(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure, number = known_adventure(viewer, adventure_id), number_to_watch(request)
    context = {
        "viewer": viewer,
        "title": f"Simulated adventure {number}",
        "back": adventure.get_absolute_url(),
        "number": number,
        "story": forecast_of(viewer, adventure, Choices.of(request, campaign_id)).story(number),
    }
    return render(request, "forecast/adventure/watch.html", context)


@require_POST
def choose(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    adventure, form = known_adventure(viewer, adventure_id), Form(request, [command_field(*COMMANDS)])
    if form.should_save():
        command = form.values["do"]
        aimed_at = viewer.campaign.version if "one_in" in COMMANDS[command] else None
        replace(Choices.of(request, campaign_id).after(command), aimed_at=aimed_at).save(request, campaign_id)
    return respond(request, form, viewer, title=adventure.name)


@require_POST
def change(request: Request, campaign_id: int, adventure_id: int) -> HttpResponse:
    """Makes a change that Aim for offered."""
    viewer = gm_seat(request, campaign_id)
    adventure, form = known_adventure(viewer, adventure_id), Form(request, [SEEN, CHANGES])
    if form.should_save():
        with form.showing_refusals():
            make_changes(adventure, form.values["changes"], seen=form.values["seen"], by=viewer)
    return respond(request, form, viewer, title=adventure.name)
