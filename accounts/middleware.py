from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts import cookies


class RenewingSessionMiddleware(SessionMiddleware):
    """Use renews a sign-in, with one write a day. If that cannot be written, the page is served all the same."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        sent = cookies.of_any_scarbook(request, cookies.SESSION)
        others = [key for name, key in sent.items() if name != settings.SESSION_COOKIE_NAME and key.isalnum()]
        if others and not request.session.keys():
            ours = Session.objects.filter(pk__in=others, expire_date__gt=timezone.now())
            if latest := ours.order_by("expire_date").last():
                request.session = self.SessionStore(latest.pk)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, timezone.now().date().isoformat()
        view_changed_session = session.modified
        is_signed_in = response.status_code < 500 and SESSION_KEY in session
        has_own_cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME) == session.session_key
        if is_signed_in and (session.get("renewed") != today or not has_own_cookie):
            session["renewed"] = today
        try:
            return super().process_response(request, response)
        except (SessionInterrupted, DatabaseError):
            if view_changed_session:
                raise
            return response


class SignedIn(LoginRequiredMiddleware):
    """Views need a signed-in user unless they say otherwise."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], *args: Any, **kwargs: Any
    ) -> HttpResponseBase | None:
        refusal = super().process_view(request, view_func, *args, **kwargs)
        # A page's own request must hear that it failed, not be handed the sign-in form.
        return HttpResponse(status=401) if refusal and "HX-Request" in request.headers else refusal

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Pages are one viewer's own, and out of date with the next action.
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        # The views that need no sign-in have secret addresses. With no referrer at all, browsers hide the origin too.
        if request.resolver_match and not getattr(request.resolver_match.func, "login_required", True):
            response["Referrer-Policy"] = "strict-origin"
        return response
