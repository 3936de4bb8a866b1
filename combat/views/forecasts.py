"""An encounter's forecast, for its GM. Pages hold a place for the figures, and fetch them by themselves."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat
from campaign.responses import respond
from combat.access import known_encounter
from combat.forecasts.choices import COMMANDS, Choices
from combat.forecasts.parts import Forecast
from combat.forms.encounters import command_field
from engine.fields import Field, Kind
from web.forms.form import SEEN, Form
from web.live.pages import page

# In seconds: how long a request waits for the first figures. Without a script, nothing will ask again.
_WAIT, _WAIT_WITHOUT_SCRIPT = 0.5, 2.0
_PARTS = {
    "line": Forecast.line,
    "odds": Forecast.odds,
    "page": Forecast.odds,
    "advice": Forecast.advice,
    "recovery": Forecast.recovery,
    "all": Forecast.everything,
}
CHANGES = Field("changes", "The change", Kind.TEXT, required=True, hidden=True)


def seconds_to_wait(request: Request) -> float:
    return _WAIT if request.htmx else _WAIT_WITHOUT_SCRIPT


def number_to_watch(request: Request) -> int:
    typed = request.GET.get("number", "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else 1


@page
def forecast(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    context = {"viewer": viewer, "fight": encounter, "choices": Choices.of(request, campaign_id)}
    return render(request, "forecast/page.html", context)


@require_safe
def figures(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    """Returns one part of the forecast as far as it has come. Without a script that is a page of its own."""
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    if (part := request.GET.get("part", "all")) not in _PARTS:
        raise Http404
    choices = Choices.of(request, campaign_id)
    forecast = Forecast(viewer, encounter, choices)
    context: dict[str, Any] = {"viewer": viewer, "fight": encounter, "part": part, "choices": choices}
    if forecast.too_little:
        context |= {"too_little": forecast.too_little, "finished": True}
    else:
        context |= _PARTS[part](forecast, seconds_to_wait(request))
    return render(request, "forecast/figures.html" if request.htmx else "forecast/alone.html", context)


@require_safe
def watch(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    number = number_to_watch(request)
    ending, lines = Forecast(viewer, encounter, Choices.of(request, campaign_id)).one_fight(number)
    context = {"viewer": viewer, "fight": encounter, "number": number, "ending": ending, "lines": lines}
    back = encounter.get_absolute_url()
    return render(request, "forecast/watch.html", context | {"title": f"Simulated fight {number}", "back": back})


@require_POST
def choose(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [command_field(*COMMANDS)])
    if form.should_save():
        Choices.of(request, campaign_id).after(form.values["do"]).save(request, campaign_id)
    return respond(request, form, viewer, title=encounter.name)


@require_POST
def change(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    """Makes a change that Aim for offered."""
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [SEEN, CHANGES])
    if form.should_save():
        changes = Forecast(viewer, encounter, Choices.of(request, campaign_id)).changes_called(form.values["changes"])
        with form.showing_refusals():
            encounter.cast.make_changes(changes, seen=form.values["seen"], by=viewer)
    return respond(request, form, viewer, title=encounter.name)
