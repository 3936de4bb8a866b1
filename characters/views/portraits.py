"""Setting a portrait, and showing it to those who may know of its character."""

from base64 import b64encode
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.access import Request, seat
from campaign.responses import respond
from campaign.viewers import Viewer
from characters.access import controlled_character
from characters.cards.builder import portrait_url
from characters.models import Character, Portrait
from characters.models.portrait import portrait_version
from characters.portraits.making import LARGEST_PICTURE, make_portrait
from web.forms.form import Form


class PortraitForm(Form):
    picture = forms.FileField(
        widget=forms.FileInput({"accept": "image/*"}),
        help_text=f"A file, or a photo taken now, of up to {LARGEST_PICTURE // 10**6} MB.",
        error_messages={"required": "Choose a picture first.", "empty": "That file is empty."},
    )


def set_portrait(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = controlled_character(viewer, character_id)
    form = Form(request) if request.POST.keys() & {"remove", "put_back", "forget"} else PortraitForm(request)
    if form.should_save():
        with form.showing_refusals():
            _save(request, form, character)
    earlier = character.portraits.earlier()
    context: dict[str, Any] = {
        "template": "characters/portrait.html",
        "portrait": portrait_url(viewer, character),
        "earlier": b64encode(earlier).decode(),
        "earlier_version": portrait_version(earlier),
        "stacked": True,
    }
    return respond(request, form, viewer, title=f"{character}'s portrait", **context)


def _save(request: Request, form: Form, character: Character) -> None:
    if "remove" in request.POST:
        character.portraits.set(None)
    elif "put_back" in request.POST:
        character.portraits.put_back(seen=request.POST["put_back"])
    elif "forget" in request.POST:
        character.portraits.forget_earlier(seen=request.POST["forget"])
    else:
        character.portraits.set(make_portrait(form.cleaned_data["picture"].read()))


@require_safe
def portrait(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    return portrait_response(seat(request, campaign_id), character_id)


def portrait_response(viewer: Viewer, character_id: int) -> HttpResponse:
    portraits = (
        Portrait.objects.filter(character__campaign=viewer.campaign).select_related("character").defer("earlier")
    )
    found = get_object_or_404(portraits, pk=character_id)
    if not found.image or (found.character.is_secret and not viewer.is_gm):
        raise Http404
    # Each new picture has a new address.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(found.image), content_type="image/webp", headers=headers)
