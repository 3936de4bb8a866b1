"""An encounter's forecast, for its GM. Pages hold a place for the figures, and fetch them by themselves."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat
from campaign.models import Member
from campaign.responses import respond
from combat.access import known_encounter
from combat.forecasts import asking, cards
from combat.forecasts.choices import AIM_LABELS, Choices
from combat.forms.encounters import command_field
from combat.models import Encounter, State
from combat.models.stored_encounter import load_fight
from engine.fields import Field
from engine.fight.fight import Fight
from engine.forecast import caveats
from engine.forecast.playing import Aim
from engine.forecast.tuning import crowds
from engine.limits import MOST_COMBATANTS
from web.forms.form import SEEN, Form
from web.live.pages import page

# In seconds: how long a request waits for the first figures. Without a script, nothing will ask again.
_WAIT, _WAIT_WITHOUT_SCRIPT = 0.5, 2.0
_SIZE = Field("size", "The number", required=True, low=1, high=MOST_COMBATANTS, hidden=True)


@page
def forecast(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    context = {"viewer": viewer, "fight": encounter, "aims": AIM_LABELS, "choices": Choices.of(request, campaign_id)}
    return render(request, "forecast/page.html", context)


@require_safe
def figures(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    """Returns one part of the forecast as far as it has come. Without a script that is a page of its own."""
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    part = request.GET.get("part", "all")
    if part not in ("line", "odds", "all"):
        raise Http404
    aim = Choices.of(request, campaign_id).aim
    context = _figures(viewer, encounter, aim, part, _WAIT if request.htmx else _WAIT_WITHOUT_SCRIPT)
    context |= {"viewer": viewer, "fight": encounter, "part": part, "aim": AIM_LABELS[aim]}
    return render(request, "forecast/figures.html" if request.htmx else "forecast/alone.html", context)


def _figures(viewer: Member, encounter: Encounter, aim: Aim, part: str, wait: float) -> dict[str, Any]:
    order = encounter.order()
    fight = load_fight(encounter, order)
    if reason := _no_forecast(encounter, fight):
        return {"too_little": reason, "finished": True}
    if part == "line":
        genres, answer = [], asking.from_here(viewer, encounter, fight, aim, wait)
    else:
        genres = asking.genres_of(viewer.campaign)
        answer = asking.in_full(viewer, encounter, fight, aim, genres, wait)
    context = {"finished": answer.finished, "failed": answer.failed}
    findings = answer.tally
    if not (findings and findings.tally.is_enough):
        return context
    most_fights, most_seconds = asking.FROM_HERE if part == "line" else asking.IN_FULL
    found = {
        "odds": cards.odds(fight, findings.tally),
        "fights": findings.tally.fights,
        "progress": round(100 * max(findings.tally.fights / most_fights, answer.seconds / most_seconds)),
        "unused": list(caveats.unused(fight, {each.character_id: each.character.secrets for each in order})),
    }
    if part == "all":
        found["charts"] = cards.charts(findings)
        found["too_slow_to_tune"] = answer.finished and not fight.round and crowds(fight) and not found["charts"]
        found["rests"] = cards.rest_rows(findings, genres, viewer.campaign.genre_id)
        found["other_rulesets"] = cards.other_rulesets(fight, findings)
        found["assumptions"] = caveats.assumptions(fight, aim)
    return context | found


def _no_forecast(encounter: Encounter, fight: Fight) -> str:
    return "This encounter is over." if encounter.state == State.ENDED else caveats.too_little(fight)


@require_safe
def watch(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    typed = request.GET.get("number", "")
    number = int(typed) if typed.isdecimal() and len(typed) < 10 else 1
    fight = load_fight(encounter, encounter.order())
    ending, lines = _no_forecast(encounter, fight), []
    if not ending:
        told = asking.one_fight(viewer, encounter, fight, Choices.of(request, campaign_id).aim, number)
        ending, lines = told or ("It could not be played just now. Try another.", [])
    context = {"viewer": viewer, "fight": encounter, "number": number, "ending": ending, "lines": lines}
    back = encounter.get_absolute_url()
    return render(request, "forecast/watch.html", context | {"title": f"Simulated fight {number}", "back": back})


@require_POST
def choose(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [command_field(*Aim, "show", "hide")])
    if form.should_save():
        choices, choice = Choices.of(request, campaign_id), form.values["do"]
        if choice in ("show", "hide"):
            replace(choices, from_here=choice == "show").save(request, campaign_id)
        else:
            replace(choices, aim=Aim(choice)).save(request, campaign_id)
    return respond(request, form, viewer, title=encounter.name)


@require_POST
def resize(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    form = Form(request, [SEEN.but(name="like", label="The creature"), _SIZE])
    if form.should_save():
        with form.showing_refusals():
            encounter.cast.resize(form.values["like"], form.values["size"], by=viewer)
    return respond(request, form, viewer, title=encounter.name)
