from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import Request, seat
from campaign.viewers import Onlooker
from characters.cards.checks import check_cards
from characters.cards.log import recent_log
from combat.access import known_encounter, stage_of
from combat.adventures.cards import next_offer
from combat.cards.fight import fight_card
from combat.forecasts.choices import Choices
from combat.forms.attack import attack_bar_fields
from combat.forms.encounters import SpawnForm
from combat.models import Encounter, State
from combat.summary.fight_log import newest_of_fight
from combat.summary.markdown import as_markdown
from combat.summary.summary import summarize
from web.live.pages import page


@page
def console(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    fight = fight_card(viewer, encounter)
    log = recent_log(viewer, newest_of_fight(viewer, encounter))
    context = {"viewer": viewer, "fight": fight, "cards": fight.cards, "log": log, "checks": check_cards(viewer)}
    if encounter.state == State.ENDED:
        context["summary"] = summarize(viewer, encounter)
    elif viewer.is_gm:
        context["spawn_fields"] = SpawnForm.inline_specs(viewer.campaign)
        context["has_heroes"] = any(not row.card.role for row in fight.rows)
        context["forecast"] = fight.has_forecast and Choices.of(request, campaign_id)
        context["attack_fields"] = attack_bar_fields(viewer.campaign.ruleset)
    if encounter.state != State.RUNNING and (stage := stage_of(viewer, encounter)):
        context["adventure"] = stage.adventure
        context["offer"] = encounter.state == State.ENDED and next_offer(stage.adventure.itinerary())
    return render(request, "combat/console/page.html", context)


def fight(request: Request, campaign_id: int) -> HttpResponse:
    campaign = seat(request, campaign_id).campaign
    return redirect(Encounter.running(campaign) or campaign)


def markdown(request: Request, campaign_id: int, encounter_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    encounter = known_encounter(viewer, encounter_id)
    # It is for sharing, so it holds what everyone at the table knows.
    text = as_markdown(Onlooker(viewer.campaign), encounter)
    what = "The encounter as the players know it"
    return render(request, "markdown.html", {"viewer": viewer, "title": "Copy as Markdown", "what": what, "text": text})
