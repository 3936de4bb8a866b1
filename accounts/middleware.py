from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers


class SignedIn(LoginRequiredMiddleware):
    """Views need a signed-in user unless they say otherwise, and use renews a sign-in with one write a day."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], *args: Any, **kwargs: Any
    ) -> HttpResponseBase | None:
        today = timezone.now().date().isoformat()
        if request.user.is_authenticated and request.session.get("renewed") != today:
            request.session["renewed"] = today
        refusal = super().process_view(request, view_func, *args, **kwargs)
        # A page's own request must hear that it failed, not be handed the sign-in form.
        return HttpResponse(status=401) if refusal and "HX-Request" in request.headers else refusal

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Pages are one viewer's own, and out of date with the next action.
        add_never_cache_headers(response)
        # The views that need no sign-in have secret addresses. With no referrer at all, browsers hide the origin too.
        if request.resolver_match and not getattr(request.resolver_match.func, "login_required", True):
            response["Referrer-Policy"] = "strict-origin"
        return response
