"""How a form is shown, and how it answers."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from campaign.access import Request
from campaign.forms import Form, Revision
from campaign.models import Actor, Member
from rulesets.play import Refusal
from web.pages import page, previous_page

__all__ = ["actor", "form_view", "page", "revision_view"]


def actor(request: Request, member: Member) -> Actor:
    return Actor(member)


def form_view(
    request: Request,
    form: Form,
    do: Callable[[], object],
    viewer: Member | None = None,
    *,
    title: str,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """GET shows the form, and POST calls `do`, which may answer with an address to go to next, or a response."""
    back = previous_page(request) or _home(viewer)
    context |= {"form": form, "title": title, "viewer": viewer, "back": back}
    if not form.is_bound or "preview" in request.POST:
        form.errors.clear()
        return render(request, template, context)
    if form.is_valid():
        try:
            place = do()
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
            if viewer and refusal.rule:
                context["rule"] = f"{reverse('rules', args=[viewer.campaign_id])}#{refusal.rule}"
        else:
            if isinstance(place, HttpResponse):
                return place
            return HttpResponseRedirect(place if isinstance(place, str) else back)
    return render(request, "parts/errors.html" if request.htmx else template, context, status=422)


def revision_view(
    request: Request, kind: type[Revision], row: Model, write: Callable[..., None], viewer: Member, **context: Any
) -> HttpResponse:
    """A form for the words on one row, which `write` stores."""
    form = kind(request, initial=vars(row))

    def save() -> None:
        with viewer.campaign.holding(row):
            write(**form.over(vars(row)))

    return form_view(request, form, save, viewer, **context)


def _home(viewer: Member | None) -> str:
    return viewer.campaign.get_absolute_url() if viewer else reverse("home")
