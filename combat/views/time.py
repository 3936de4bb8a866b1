"""Passing time outside a fight."""

from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.responses import respond
from combat.forms.rest import RestForm
from combat.models import Clock
from engine.common_fields import HOURS
from web.forms.form import Form
from web.live.pages import previous_page
from web.live.receipts import saves_last, saving


@saves_last
def rest(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    if not (kind := campaign.ruleset.rests_by_name.get(request.GET.get("kind", "rest"))):
        raise Http404
    form = RestForm(request, campaign, kind)
    if form.should_save():
        with form.showing_refusals():
            clock, (days, plans) = Clock(campaign), form.days_and_plans()
            rolled = clock.preview_rest(kind.name, days, plans, campaign.rule_context.dice)
            with saving(request, leads_to=previous_page(request) or campaign.get_absolute_url()):
                clock.rest(kind.name, days, plans, by=viewer, rolled=rolled)
    rounds_matter = not campaign.fighting and any(each.sheet.dying for each in form.living)
    context: dict[str, Any] = {"template": "combat/rest.html", "previews": True, "rounds_matter": rounds_matter}
    return respond(request, form, viewer, title=kind.label, **context)


def wait(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = Form(request, [HOURS.but(default=1)])
    if form.should_save():
        with form.showing_refusals():
            Clock(viewer.campaign).wait(form.values["hours"], by=viewer)
    return respond(request, form, viewer, title="Wait", submit="Wait", lead="The clock moves, and effects end.")


@require_POST
def pass_round(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            Clock(viewer.campaign).pass_round(by=viewer)
    return respond(request, form, viewer, title="Let a round pass")
