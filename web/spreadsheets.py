"""CSV downloads that Excel opens properly."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: bytes, kind: str, name: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True) or 'scarbook'}.{extension}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition or ""})


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    # The byte-order mark tells Excel that this is UTF-8.
    response = download("\ufeff".encode(), "text/csv; charset=utf-8", name, "csv")
    # Quoting all text keeps a semicolon from starting a new cell where Excel splits on those.
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return response


def _inert(cell: object) -> object:
    """An apostrophe before whatever a spreadsheet would run as a formula."""
    return re.sub(r"^(?=\s*'*[=+\-@])", "'", cell) if isinstance(cell, str) else cell
