"""Heroes whom the game makes whole."""

from typing import Any

from django.http import HttpResponse

from campaign.access import Request, gm_seat, seat
from campaign.responses import respond
from characters.access import controlled_character
from characters.forms.ready_made import FillInForm, TypicalPartyForm
from characters.models import CampaignRoster


def typical_party(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = TypicalPartyForm(request, viewer.campaign)
    if form.should_save():
        with form.showing_refusals():
            CampaignRoster(viewer.campaign).add_ready_made(form.chosen, form.details, by=viewer)
    return respond(request, form, viewer, **form.page)


def fill_in(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = controlled_character(viewer, character_id)
    form = FillInForm(request, viewer.campaign, character.sheet)
    if form.should_save():
        with form.showing_refusals():
            character.fill_in(form.values, by=viewer)
    context: dict[str, Any] = {"template": "characters/fill_in.html", "submit": "Fill in", "previews": True}
    return respond(request, form, viewer, title=f"Fill in {character}", **context)
