"""Whether the server is well, and what to say when it is not."""

import errno
import sqlite3
import sys

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.models import User
from scarbook.database.folder import is_full, is_read_only
from scarbook.database.sqlite.reading import CANNOT_WRITE, error_code

FULL = "The server's disk is full"
READ_ONLY = "The server's data folder is read-only"
FAILING = "The server's disk is full or failing"
DAMAGED = "The database is damaged, and needs a backup restored"
LOCKED = "The database is locked by another program"
ENCODING = "The database's encoding cannot hold that text, and must be UTF8"
UNREACHABLE = "The database cannot be reached"

_BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY, errno.EIO: FAILING}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: "The database's file cannot be opened",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
}
# PostgreSQL's codes, or their first characters for a whole class.
_BY_SQLSTATE = {
    "53100": FULL,
    "58030": FAILING,
    "25006": "The database is read-only",
    "XX001": DAMAGED,
    "XX002": DAMAGED,
    "55P03": LOCKED,
    "22P05": ENCODING,
    "08": UNREACHABLE,
    "57P": UNREACHABLE,
}


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    User.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Needs no database, since that may be the trouble."""
    cause = cause_of(sys.exception())
    return HttpResponse(render_to_string("500.html", {"cause": cause}), status=503 if cause else 500)


def cause_of(error: BaseException | None) -> str | None:
    """Returns None for a fault in Scarbook itself."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if not isinstance(error, DatabaseError | InterfaceError):
        return None
    # Django wraps the driver's error, which has the code.
    if code := error_code(error.__cause__):
        return _sqlite_cause(code)
    if sqlstate := getattr(error.__cause__, "sqlstate", None):
        return next((cause for start, cause in _BY_SQLSTATE.items() if sqlstate.startswith(start)), None)
    # With no code, PostgreSQL never answered.
    if connection.vendor == "postgresql" and isinstance(error, OperationalError | InterfaceError):
        return UNREACHABLE
    return None


def _sqlite_cause(code: int) -> str | None:
    # Which of these codes comes up depends on the file that SQLite touched first, so ask the disk.
    if code in CANNOT_WRITE and is_read_only(settings.DATA):
        return READ_ONLY
    if code in CANNOT_WRITE and is_full(settings.DATA):
        return FULL
    return _BY_SQLITE_CODE.get(code)
