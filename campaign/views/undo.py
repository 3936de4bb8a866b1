from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, require, seat
from campaign.responses import respond
from web.forms.form import SEEN, Form


@require_POST
def undo(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    require(viewer.may_act)
    form = Form(request, [SEEN])
    if form.should_save():
        with form.showing_refusals():
            viewer.campaign.undo(by=viewer, seen=form.values["seen"])
    return respond(request, form, viewer, title="Undo")


@require_POST
def redo(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    require(viewer.may_act)
    form = Form(request, [SEEN])
    if form.should_save():
        with form.showing_refusals():
            viewer.campaign.redo(by=viewer, seen=form.values["seen"])
    return respond(request, form, viewer, title="Redo")
