"""Pages are the views that only show, and that follow the game. An action answers with the one that is open."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, wraps
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import resolve
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from web.live.pieces import send_in_pieces

View = Callable[..., HttpResponse]

# Each page's view, and the same without its check of the request's method.
_PAGES: dict[View, View] = {}
# Each action looks up its page three times.
_resolve = lru_cache(maxsize=512)(resolve)


class PageRequest(HttpRequest):
    """What the middleware and `page` add to a request, for the type checker."""

    htmx: HtmxDetails
    is_page: bool


def page(view: View) -> View:
    @wraps(view)
    def show(request: PageRequest, **ids: Any) -> HttpResponse:
        request.is_page = True
        response = view(request, **ids)
        send_in_pieces(request, response)
        return response

    guarded = require_safe(show)
    _PAGES[guarded] = show
    return guarded


def is_page(path: str) -> bool:
    with suppress(Http404):
        return _resolve(path).func in _PAGES
    return False


def previous_page(request: PageRequest) -> str:
    """Returns the address of the page that this request came from, if it came from one."""
    for address in (request.POST.get("back"), request.htmx.current_url, request.headers.get("Referer")):
        with suppress(ValueError):
            parts = urlsplit(address or "")
            if is_page(parts.path):
                return f"{parts.path}?{parts.query}".removesuffix("?")
    return ""


def follow_redirect(request: PageRequest, address: str) -> HttpResponse:
    """Returns what HTMX gets in place of a redirect. If it leads to the open page, that saves a round trip."""
    open_page = (request.htmx.current_url_abs_path or "").partition("#")[0]
    if address != open_page:
        return HttpResponseClientRedirect(address)
    if not is_page(address):
        # It has a query, which only a request of its own can carry.
        return HttpResponseRedirect(address)
    match = _resolve(address)
    try:
        return _PAGES[match.func](request, **match.kwargs)
    except (Http404, PermissionDenied):
        # Undo can take away the very thing that the page shows.
        return HttpResponseClientRedirect(_page_above(address))


def _page_above(path: str) -> str:
    above = (f"{parent}/" for parent in PurePosixPath(path).parents)
    return next(filter(is_page, above), "/")
