"""For Settings: what each genre does to the campaign's adventure, or to its game's sample."""

from functools import cache
from typing import TYPE_CHECKING, Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.access import Request, gm_seat
from campaign.models import Member
from combat.adventures.forecast_views import forecast_of
from combat.adventures.loading import itineraries
from combat.forecasts.adventure_parts import AdventureForecast
from combat.forecasts.choices import Choices
from combat.views.forecasts import seconds_to_wait
from engine.dice.dice import best
from rulesets import RULESETS

if TYPE_CHECKING:
    from scarbook.scenes.format import Scene

# Only so many adventures are looked through for one that can be forecast.
MOST_ADVENTURES = 5


@require_safe
def genre_figures(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    choices = Choices.of(request, campaign_id)
    context = _of_its_own(viewer, choices) or _of_the_sample(viewer, choices)
    forecast = context["forecast"]
    context |= {"finished": True} if forecast.too_little else forecast.genres(seconds_to_wait(request))
    template = "in_settings" if request.htmx else "in_settings_alone"
    return render(request, f"forecast/adventure/{template}.html", context | {"viewer": viewer})


def _of_its_own(viewer: Member, choices: Choices) -> dict[str, Any] | None:
    """One that has begun comes first, and then the newest."""
    stages = itineraries(viewer.campaign)
    unfinished = sorted((each for each in stages if stages[each].next), key=lambda each: not stages[each].reached)
    for adventure in unfinished[:MOST_ADVENTURES]:
        if not (forecast := forecast_of(viewer, adventure, choices)).too_little:
            return {"forecast": forecast, "adventure": adventure}
    return None


def _of_the_sample(viewer: Member, choices: Choices) -> dict[str, Any]:
    """It is played by this campaign's settings, and nothing of it is stored."""
    # Most servers never need scenes, which would add to their memory.
    from scarbook.scenes.casting import Casting

    campaign = viewer.campaign
    scene, ruleset = _sample(campaign.ruleset_id), campaign.ruleset
    characters = [
        ruleset.new_sheet(values | {"name": name}).but(key=key)
        for key, (name, values) in enumerate(scene.characters.items(), 1)
    ]
    adventure = Casting(ruleset, campaign.rule_context, characters, None, best).adventure(scene.adventure)
    return {"forecast": AdventureForecast(viewer, ("sample", campaign.pk), adventure, choices), "sample": scene.title}


@cache
def _sample(ruleset_id: str) -> "Scene":
    from scarbook.scenes.format import read_scene

    return read_scene(RULESETS[ruleset_id].sample)
