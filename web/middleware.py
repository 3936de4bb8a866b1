from functools import partial
from typing import Any

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from web.live.pages import PageRequest, View, follow_redirect
from web.live.receipts import outcome, receipt_key, run_once


class ActionMiddleware(MiddlewareMixin):
    """Runs each posted form exactly once. Views answer with a redirect, with JavaScript or without."""

    def process_view(self, request: PageRequest, view: View, args: Any, kwargs: Any) -> HttpResponse | None:
        if request.method != "POST" or view is outcome or "preview" in request.POST:
            return None
        run = partial(view, request, *args, **kwargs)
        key = receipt_key(request)
        response = run_once(request, key, run) if key else run()
        # After the commit, so that no other action waits while a page is drawn.
        if request.htmx and isinstance(response, HttpResponseRedirect):
            return follow_redirect(request, response.url)
        return response
