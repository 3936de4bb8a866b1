"""Reads a PDF from standard input, and prints the names and values of its form's fields as JSON.

It runs as a process of its own, with caps on memory and time: a small file can inflate to gigabytes.
"""

import io
import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

MOST_MEMORY = 200 * 2**20
MOST_SECONDS = 8
MOST_PAGES = 50
MOST_FIELDS = 10_000
# Only prose is longer, and that is not read.
LONGEST_TEXT = 400
# In all their names and values, which the server has to go through.
MOST_TEXT = 500_000
# The exit statuses, beside 0 and the 1 of a file that pypdf cannot read.
LOCKED, TOO_MANY_PAGES, TOO_MANY_FIELDS, TOO_MUCH_WORK = 3, 4, 5, 6
# How it shows in the errors of Python and of pypdf.
_OUT_OF_MEMORY = ("MemoryError", "SystemError", "Error reading PDF file")


def fields_of(data: bytes) -> Iterator[tuple[str, str]]:
    """Walks each page's annotations in order. D&D Beyond's files have no list of fields, and use names again."""
    # The server imports this module's constants, and has no other use for it.
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        sys.exit(LOCKED)
    if len(reader.pages) > MOST_PAGES:
        sys.exit(TOO_MANY_PAGES)
    lists = [_entry(page, "/Annots") for page in reader.pages]
    annotations = [annotation for each in lists if isinstance(each, list) for annotation in each]
    if len(annotations) > MOST_FIELDS:
        sys.exit(TOO_MANY_FIELDS)
    for annotation in annotations:
        widget = annotation.get_object()
        # A field that shows in several places keeps its name and value in their parent.
        field = widget if _entry(widget, "/T") else _entry(widget, "/Parent")
        if _entry(widget, "/Subtype") == "/Widget" and (name := _text(_entry(field, "/T"))):
            yield name, _text(_entry(field, "/V")) or _text(_entry(widget, "/V"))


def _entry(dictionary: Any, key: str) -> Any:
    return dictionary[key] if isinstance(dictionary, dict) and key in dictionary else None


def _text(value: object) -> str:
    if isinstance(value, bytes):
        value = value.decode("cp1252", errors="replace")
    return str(value)[:LONGEST_TEXT] if isinstance(value, str | int | float) else ""


def _cap_this_process() -> None:
    """Where the system has no such caps, the server's timeout and pypdf's own limits remain."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


class _StopWhenOutOfMemory(logging.Handler):
    """pypdf logs most errors and carries on, which for this one would give half a sheet."""

    def emit(self, record: logging.LogRecord) -> None:
        if any(sign in record.getMessage() for sign in _OUT_OF_MEMORY):
            sys.exit(TOO_MUCH_WORK)


def main() -> None:
    from pypdf.errors import DependencyError, LimitReachedError

    _cap_this_process()
    logging.getLogger("pypdf").addHandler(_StopWhenOutOfMemory())
    try:
        fields = list(fields_of(sys.stdin.buffer.read()))
    except DependencyError:
        # It is encrypted in a way that needs another library.
        sys.exit(LOCKED)
    except (MemoryError, LimitReachedError):
        sys.exit(TOO_MUCH_WORK)
    if sum(len(name) + len(value) for name, value in fields) > MOST_TEXT:
        sys.exit(TOO_MUCH_WORK)
    sys.stdout.buffer.write(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))


if __name__ == "__main__":
    main()
