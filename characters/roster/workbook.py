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

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MOST_MEMORY = 2**30


def text(cell: object) -> str:
    if isinstance(cell, date | time | timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def errors_as_text(data: bytes) -> io.BytesIO:
    """The reader gives a cell such as #REF! as empty, which would pass for a default."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy, "w") as new:
        for name in old.namelist():
            xlsx = re.sub(rb'(<c [^<>]*t=)"e"', rb'\1"str"', old.read(name))
            new.writestr(name, re.sub(rb' office:string-value="" calcext:value-type="error"', b"", xlsx))
    copy.seek(0)
    return copy


def grid(sheet: CalamineSheet) -> list[list[str]]:
    rows = [list(map(text, row)) if any(c != "" for c in row) else [] for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged downwards speaks for each of its rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and rows[top]:
                row[column] = rows[top][column]
    return rows


def main() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    book = CalamineWorkbook.from_filelike(errors_as_text(sys.stdin.buffer.read()))
    hidden_last = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    json.dump([grid(book.get_sheet_by_name(sheet.name)) for sheet in hidden_last], sys.stdout)


if __name__ == "__main__":
    main()
