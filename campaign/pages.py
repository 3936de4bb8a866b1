"""How pages and forms answer, with HTMX and without it.

An action answers with the whole of the page that its actor is looking at, which the browser morphs into place.
Without JavaScript the same action redirects there, and shows its errors on a page of its own.
"""

import copy
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.db.models import Model
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import resolve, reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign.access import Request
from campaign.forms import Form, Revision
from campaign.models import Actor, Member, Repeated
from rulesets.play import Refusal

_PAGES: set[Callable[..., Any]] = set()


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Marks a view as a page: one that only shows, that follows the game, and that an action can answer with."""

    @require_safe
    @wraps(view)
    def shown(request: Request, **ids: Any) -> HttpResponse:
        request.is_page = True
        return view(request, **ids)

    _PAGES.add(shown)
    return shown


def action_token(request: Request) -> str:
    """The same form, sent again with the same values, has the same token."""
    if not request.POST.get("token"):
        return ""
    sent = sorted((key, values) for key, values in request.POST.lists() if key != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii([request.user.pk, request.path, sent]).encode()).hexdigest()


def actor(request: Request, member: Member) -> Actor:
    return Actor(member, action_token(request))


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
    back = _back(request, viewer)
    context |= {"form": form, "title": title, "viewer": viewer, "back": back}
    if not form.is_bound or "preview" in request.POST:
        form.errors.clear()
        return render(request, template, context)
    if form.is_valid():
        try:
            place = do()
        except Repeated:
            return go(request, back, viewer)
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
            if viewer and refusal.rule:
                context["rule"] = f"{reverse('rules', args=[viewer.campaign_id])}#{refusal.rule}"
        else:
            if isinstance(place, HttpResponse):
                return place
            return go(request, place if isinstance(place, str) else back, viewer)
    if not request.htmx:
        return render(request, template, context, status=422)
    shown = _page_at(request, back) if _showing(request, back) else None
    errors = render_to_string("parts/errors.html", context).encode()
    return HttpResponse((shown.content if shown else b"") + errors, status=422)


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


def _back(request: Request, viewer: Member | None) -> str:
    """The page that this request came from."""
    addresses = request.POST.get("back"), request.htmx.current_url, request.headers.get("Referer")
    for address in addresses if request.user.is_authenticated else ():
        with suppress(Http404, ValueError):
            parts = urlsplit(address or "")
            if resolve(parts.path).func in _PAGES:
                return parts.path + f"?{parts.query}" * bool(parts.query)
    return _home(viewer)


def _showing(request: Request, address: str) -> bool:
    return address == (request.htmx.current_url_abs_path or "").partition("#")[0]


def go(request: Request, address: str, viewer: Member | None = None) -> HttpResponse:
    if not request.htmx:
        return redirect(address)
    if not _showing(request, address):
        return HttpResponseClientRedirect(address)
    # Undo can take away the very thing that the page shows.
    return _page_at(request, address) or HttpResponseClientRedirect(_home(viewer))


def _page_at(request: Request, address: str) -> HttpResponse | None:
    parts = urlsplit(address)
    visit = copy.copy(request)
    visit.method, visit.path, visit.GET = "GET", parts.path, QueryDict(parts.query)
    visit.resolver_match = match = resolve(parts.path)
    with suppress(Http404):
        response: HttpResponse = match.func(visit, **match.kwargs)
        return response
    return None
