from contextlib import suppress

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from campaign.access import Request, require, seat
from campaign.forms import form_field
from campaign.models import Member
from campaign.pages import actor, form_view
from characters.cards import health
from characters.forms import ActionForm
from characters.models import Character, with_scars
from rulesets.fields import for_players
from rulesets.foresight import foresee
from rulesets.interface import Action
from rulesets.play import Refusal
from rulesets.sheet import Sheet
from rulesets.words import listed


def act(request: Request, campaign_id: int) -> HttpResponse:
    """Any of the ruleset's actions: `do` names it, and `who` its targets."""
    viewer = seat(request, campaign_id)
    campaign = viewer.campaign
    asked = request.POST if request.method == "POST" else request.GET
    action, targets = _allowed(viewer, asked.get("do", ""), asked.getlist("who"))
    helpers = [each for each in campaign.characters.all() if viewer.controls(each)] if action.helper else []
    form = ActionForm(request, viewer, action, helpers)

    def perform() -> None:
        ids = [target.pk for target in targets]
        Character.objects.perform(
            campaign, action.name, ids, form.values, by=actor(request, viewer), shares=form.shares
        )

    title = f"{action.label}: {listed([target.name for target in targets])}"
    return form_view(request, form, perform, viewer, title=title, submit=action.label)


@require_safe
def preview(request: Request, campaign_id: int) -> HttpResponse:
    """What a form that is being filled in would do, or what its chances are. It writes nothing."""
    viewer = seat(request, campaign_id)
    ruleset, table = viewer.campaign.ruleset, viewer.campaign.table
    action, targets = _allowed(viewer, request.GET.get("do", ""), request.GET.getlist("who"))
    sheets = [each.sheet for each in with_scars(viewer.campaign, targets)]
    said, outputs = {}, []
    for spec in action.fields if viewer.is_gm else for_players(action.fields):
        with suppress(ValidationError):
            said[spec.name] = form_field(spec).clean(request.GET.get(spec.name))
    if action.name in ("damage", "heal"):
        shares = {sheet.key: request.GET.get(f"share{sheet.key}", "") for sheet in sheets}
        with suppress(Refusal):
            for glimpse in foresee(ruleset, action, sheets, table, said, shares):
                bars = (health(each, ruleset.summary(each, table)).edge for each in (glimpse.after, glimpse.before))
                after, before = bars
                tone = "" if glimpse.after.conscious else "harm"
                outputs.append((glimpse.after.key, tone, min(after, before), before, glimpse.text))
    elif sheets and all(spec.name in said for spec in action.fields if spec.required and spec is not action.helper):
        chosen = request.GET.get(action.helper.name, "") if action.helper else ""
        helpers = _helpers(viewer, [*request.GET.getlist("helpers"), chosen])
        if action.helper:
            said[action.helper.name] = next((each for each in helpers if str(each.key) == chosen), None)
        odds = action.odds(sheets[0], table, said, helpers)
        outputs.append((sheets[0].key, "", 0, 0, odds))
    output = '<output data-for="{}" class="{}" data-from="{}" data-to="{}">{}</output>'
    return HttpResponse(format_html_join("", output, outputs))


def _helpers(viewer: Member, ids: list[str]) -> list[Sheet]:
    """Those of the page's possible helpers whose numbers are the viewer's to know."""
    named = viewer.campaign.characters.filter(pk__in=[pk for pk in ids if pk.isdecimal() and len(pk) < 18])
    return [each.sheet for each in with_scars(viewer.campaign, named) if viewer.controls(each)]


def _allowed(viewer: Member, name: str, ids: list[str]) -> tuple[Action, list[Character]]:
    try:
        action = viewer.campaign.ruleset.action(name)
        order = {int(pk): place for place, pk in enumerate(ids)}
        targets = list(viewer.campaign.characters.filter(pk__in=[pk for pk in order if 0 < pk < 2**63]))
    except (Refusal, ValueError):
        raise Http404 from None
    if len(targets) < len(order) or not all(viewer.is_gm or target.in_the_party for target in targets):
        raise Http404
    require(viewer.is_gm or (viewer.may_act and not action.gm_only))
    # Helping is the one thing that a player can do to another's hero.
    require(bool(action.helper) or all(map(viewer.controls, targets)))
    return action, sorted(targets, key=lambda target: order[target.pk])
