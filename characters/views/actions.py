"""A hit, stabilizing, and the ruleset's other actions. In each, `who` names the targets."""

from django.http import Http404, HttpResponse, QueryDict

from campaign.access import Request, seat
from campaign.responses import respond
from characters.access import allowed_action
from characters.forms.actions import ActionForm
from characters.models import load_character
from engine.sheet.helping import HELPER
from engine.text.words import listed


def hit(request: Request, campaign_id: int) -> HttpResponse:
    form = _form(request, campaign_id, "damage")
    if form.should_save():
        with form.showing_refusals():
            options = form.values
            amount = options.pop("amount")
            form.targets[0].take_damage(amount, options, by=form.viewer, others=form.others, shares=form.shares)
    return _respond(request, form)


def stabilize(request: Request, campaign_id: int) -> HttpResponse:
    form = _form(request, campaign_id, "stabilize")
    if form.others:
        raise Http404
    if form.should_save():
        with form.showing_refusals():
            check = form.values
            helper = load_character(form.viewer.campaign, int(check.pop(HELPER.name)))
            form.targets[0].stabilize(helper, check, by=form.viewer)
    return _respond(request, form)


def act(request: Request, campaign_id: int) -> HttpResponse:
    """Takes whichever action `do` names, so that a game's own need no view."""
    form = _form(request, campaign_id, _asked(request).get("do", ""))
    if form.should_save():
        with form.showing_refusals():
            name = form.action.name
            form.targets[0].perform(name, form.values, by=form.viewer, others=form.others, shares=form.shares)
    return _respond(request, form)


def _asked(request: Request) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _form(request: Request, campaign_id: int, name: str) -> ActionForm:
    viewer = seat(request, campaign_id)
    return ActionForm(request, viewer, *allowed_action(viewer, name, _asked(request).getlist("who")))


def _respond(request: Request, form: ActionForm) -> HttpResponse:
    label, lead = form.action.label, form.offer.note if form.offer else ""
    title = f"{label}: {listed([target.name for target in form.targets])}"
    return respond(request, form, form.viewer, title=title, submit=label, lead=lead)
