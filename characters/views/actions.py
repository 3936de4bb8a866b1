from django.http import Http404, HttpResponse

from campaign.access import Request, require, seat
from campaign.models import Member
from campaign.pages import actor, form_view
from characters.forms import ActionForm
from characters.models import Character
from rulesets.interface import Action
from rulesets.play import Refusal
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
        Character.objects.perform(campaign, action.name, ids, form.values, by=actor(request, viewer))

    title = f"{action.label}: {listed([target.name for target in targets])}"
    return form_view(request, form, perform, viewer, title=title, submit=action.label)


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
