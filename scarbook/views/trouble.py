"""Whether the server is well, and what to say when it is not."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.models import User


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    User.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Needs no database, since that may be the trouble."""
    error = sys.exception()
    if not isinstance(error, DatabaseError | InterfaceError | OSError):
        return HttpResponse(render_to_string("500.html"), status=500)
    causes = {
        "full": "The server's disk is full",
        "no space": "The server's disk is full",
        "readonly": "The server's data folder is read-only",
        "read-only": "The server's data folder is read-only",
        "malformed": "The database is damaged, and needs a backup restored",
        "not a database": "The database is damaged, and needs a backup restored",
        "i/o error": "The server's disk is full or failing",
    }
    cause = next(
        (cause for sign, cause in causes.items() if sign in str(error).lower()), "The database cannot be reached"
    )
    return HttpResponse(render_to_string("500.html", {"cause": cause}), status=503)
