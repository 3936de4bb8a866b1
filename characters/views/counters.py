"""Tapping a counter, and writing one."""

from dataclasses import asdict
from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Request, seat
from campaign.models import Member
from campaign.responses import refuse, respond
from characters.access import controlled_character
from engine.counters.counter import HIGHEST_COUNT, ONE_AT_A_TIME, SHORT_REST, Counter
from engine.counters.lines import COUNTER, REFILLS
from engine.counters.spending import require_counter
from engine.fields import Field, players_fields
from engine.refusal import Refusal
from web.forms.editing import keep_untouched
from web.forms.form import Form

CHANGE = Field("change", "The change", required=True, low=-HIGHEST_COUNT, high=HIGHEST_COUNT, hidden=True)


def _named(request: Request, viewer: Member) -> tuple[str, bool]:
    """Returns the name of the counter in the address, and whether it is a secret one."""
    return request.GET.get("name", ""), viewer.is_gm and "secret" in request.GET


@require_POST
def count(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    character = controlled_character(viewer, character_id)
    name, secret = _named(request, viewer)
    form = Form(request, [CHANGE])
    if form.should_save():
        with form.showing_refusals():
            character.count(name, form.values["change"], secret=secret, by=viewer)
    return respond(request, form, viewer, title=character.name)


def counter(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    """Adds one, or with a name in the address changes or removes that one."""
    viewer = seat(request, campaign_id)
    viewer.campaign.lock_if_saving()
    character = controlled_character(viewer, character_id)
    name, secret = _named(request, viewer)
    if character.sheet.name_only:
        raise Http404
    try:
        old = require_counter(character.sheet, name, secret) if name else None
    except Refusal as refusal:
        return refuse(request, refusal, viewer, title=f"{character}'s counters")
    removing = "remove" in request.POST
    form = Form(request, [] if removing else _fields(viewer, old), asdict(old) if old else None)
    if old:
        keep_untouched(form)
    if form.should_save():
        with form.showing_refusals():
            new = None if removing else _counter(form)
            if new != old:
                character.write_counter(new, was=name, secret=secret, by=viewer)
    context: dict[str, Any] = {"template": "characters/counter.html", "is_new": not old}
    context["lead"] = "Type a new number, or a change such as -12 or +50." if old else ""
    return respond(request, form, viewer, title=f"{character}'s {old.name}" if old else "A new counter", **context)


def _counter(form: Form) -> Counter:
    values = {part.name: part.clean(form.values.get(part.name)) for part in COUNTER.parts}
    new: Counter = COUNTER.clean(COUNTER.record(**values))
    return new


def _fields(viewer: Member, old: Counter | None) -> list[Field]:
    fields = {part.name: part for part in (COUNTER.parts if viewer.is_gm else players_fields(COUNTER.parts))}
    has_short_rests = any(rest.hours for rest in viewer.campaign.ruleset.time.rests)
    if not has_short_rests:
        useless = {SHORT_REST, ONE_AT_A_TIME} - {old.refills if old else ""}
        fields["refills"] = REFILLS.but(choices=tuple(each for each in REFILLS.choices if each[0] not in useless))
    if not old:
        return list(fields.values())
    # Most visits are to spend or gain several.
    value = fields.pop("value").but(required=True)
    return [value, *fields.values()]
