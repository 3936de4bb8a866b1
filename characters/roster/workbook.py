"""Reads a workbook from standard input, and prints its sheets as JSON.

It runs as a process of its own: a tiny file with one far-off cell makes the reader ask for gigabytes, and abort.
"""

import io
import json
import re
import sys
from contextlib import suppress
from datetime import date, time, timedelta
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

MOST_MEMORY = 2**30


def text(cell: object) -> str:
    if isinstance(cell, date | time | timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def errors_as_text(data: bytes) -> io.BytesIO:
    """The reader gives an XLSX cell such as #REF! as empty, which would pass for a default."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb'(<c [^<>]*t=)"e"', rb'\1"str"', old.read(name)))
    copy.seek(0)
    return copy


def main() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book = CalamineWorkbook.from_filelike(errors_as_text(sys.stdin.buffer.read()))
    sheets = (book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names)
    json.dump(
        [[list(map(text, row)) if any(c != "" for c in row) else [] for row in sheet] for sheet in sheets], sys.stdout
    )


if __name__ == "__main__":
    main()
