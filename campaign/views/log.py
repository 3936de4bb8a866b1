from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, require, seat
from campaign.forms import SEEN, Form
from campaign.models import Campaign
from campaign.pages import actor, form_view


@require_POST
def undo(request: Request, campaign_id: int) -> HttpResponse:
    return _step(request, campaign_id, Campaign.undo, "Undo")


@require_POST
def redo(request: Request, campaign_id: int) -> HttpResponse:
    return _step(request, campaign_id, Campaign.redo, "Redo")


def _step(request: Request, campaign_id: int, step: Callable[..., None], title: str) -> HttpResponse:
    viewer = seat(request, campaign_id)
    require(viewer.may_act)
    form = Form(request, [SEEN])
    by = actor(request, viewer)
    return form_view(request, form, lambda: step(viewer.campaign, by=by, **form.values), viewer, title=title)
