"""Passing time outside a fight."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.models import Member
from campaign.responses import respond
from combat.access import known_adventure
from combat.forms.rest import RestForm
from combat.models import Clock, Stage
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
    stage = _stage(request, viewer, rest=kind.name)
    form = RestForm(request, campaign, kind, stage)
    if form.should_save():
        with form.showing_refusals():
            clock, (days, plans) = Clock(campaign), form.days_and_plans()
            rolled = clock.preview_rest(kind.name, days, plans, campaign.rule_context.dice)
            repair = bool(kind.repair) and any(each.extra for each in plans.values())
            with (
                saving(request, leads_to=previous_page(request) or campaign.get_absolute_url()),
                _playing(stage, viewer, repair=repair),
            ):
                clock.rest(kind.name, days, plans, by=viewer, rolled=rolled)
    rounds_matter = not campaign.fighting and any(each.sheet.dying for each in form.living)
    context: dict[str, Any] = {"template": "combat/rest.html", "previews": True, "rounds_matter": rounds_matter}
    return respond(request, form, viewer, title=kind.label, **context)


def wait(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    stage = _stage(request, viewer, rest="")
    form = Form(request, [HOURS.but(default=stage.hours if stage else 1)])
    if form.should_save():
        with form.showing_refusals(), _playing(stage, viewer):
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


def _stage(request: Request, viewer: Member, *, rest: str) -> Stage | None:
    """Returns the adventure's stage that the address says this rest or wait is."""
    if not (typed := request.GET.get("stage")):
        return None
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 19):
        raise Http404
    stage = get_object_or_404(Stage, pk=typed, adventure__campaign=viewer.campaign, encounter=None, rest=rest)
    stage.adventure = known_adventure(viewer, stage.adventure_id)
    return stage


def _playing(stage: Stage | None, viewer: Member, *, repair: bool = False) -> AbstractContextManager[None]:
    return stage.adventure.playing(stage.pk, repair=repair, by=viewer) if stage else nullcontext()
