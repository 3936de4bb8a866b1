"""Makes a form count once however often it is sent, and tells a page what became of one whose answer was lost."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from web.live.pages import View
from web.models import Receipt

# The page's script makes a token like this for each press of a button.
PRESS = "press-"

_SAVE_LAST: set[View] = set()


class _Repeated(Exception):
    """The form has a receipt already."""


def saves_last(view: View) -> View:
    """Marks a view that has long work to do first, or that stores nothing. Put it above any other decorator.

    On SQLite a transaction keeps every campaign waiting, so such a view gets none until it enters `saving`.
    """
    _SAVE_LAST.add(view)
    return view


@contextmanager
def saving(request: HttpRequest, *, leads_to: str) -> Iterator[None]:
    """The transaction of a view that `saves_last`, with the form's receipt in it."""
    key = receipt_key(request)
    with transaction.atomic():
        if key:
            try:
                Receipt.issue(key, leads_to)
            except IntegrityError:
                raise _Repeated from None
        yield


def receipt_key(request: HttpRequest) -> str:
    """Returns what names this sending of a form, or nothing if the form has no token."""
    if not (token := request.POST.get("token")):
        return ""
    digest = hashlib.sha256(ascii([request.user.pk, token]).encode())
    if not token.startswith(PRESS):
        # A token that is printed in a page can come back with other values, which make another action.
        values = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
        digest.update(ascii([request.path, values]).encode())
        for file in request.FILES.dict().values():
            file.seek(0)  # type: ignore[union-attr]
            digest.update(hashlib.file_digest(file, "sha256").digest())  # type: ignore[arg-type]
            file.seek(0)  # type: ignore[union-attr]
    return digest.hexdigest()


def run_once(request: HttpRequest, key: str, view: Callable[[], HttpResponse]) -> HttpResponse:
    """Runs the view in one transaction with its receipt. If it has run already, leads where it led then."""
    if request.resolver_match and request.resolver_match.func in _SAVE_LAST:
        with suppress(_Repeated):
            if not Receipt.objects.filter(key=key).exists():
                return view()
        return _answer_again(request, key, view)
    receipt = None
    try:
        with transaction.atomic():
            receipt = Receipt.issue(key)
            response = view()
            if isinstance(response, HttpResponseRedirect):
                Receipt.objects.filter(pk=receipt.pk).update(location=response.url)
            elif response.status_code >= 400:
                transaction.set_rollback(True)
            return response
    except IntegrityError:
        if receipt:
            raise
    return _answer_again(request, key, view)


def _answer_again(request: HttpRequest, key: str, view: Callable[[], HttpResponse]) -> HttpResponse:
    earlier = Receipt.objects.get(key=key)
    if earlier.cancelled:
        return render(request, "409.html", status=409)
    if earlier.location:
        return HttpResponseRedirect(earlier.location)
    # Its answer was a page, such as a new invitation. That is not stored, so it is made again.
    with transaction.atomic():
        return view()


@require_POST
def outcome(request: HttpRequest) -> JsonResponse:
    """Says whether the action with this token counted. One that is still on its way is cancelled."""
    key = receipt_key(request)
    receipt = Receipt.objects.filter(key=key).first()
    # An action that the server answered with an error is over, and the disk may have no room for a receipt.
    if key and not receipt and "answered" not in request.POST:
        receipt = Receipt.objects.get_or_create(key=key, defaults={"cancelled": True})[0]
    if not receipt or receipt.cancelled:
        return JsonResponse({"counted": False})
    return JsonResponse({"counted": True, "location": receipt.location})
