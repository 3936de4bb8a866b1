"""Gets the fields out of a PDF, and has the game make a hero of them."""

import json
import subprocess
import sys
from threading import BoundedSemaphore, Lock
from typing import IO, Any

from characters.pdfs import form_fields
from engine.pdf_heroes import FormFields, ReadHero
from engine.refusal import Refusal
from engine.ruleset import Ruleset

LARGEST_PDF = 10_000_000
# By the clock, on a machine that has other work too.
LONGEST_WAIT = 30

_TOO_MUCH_WORK = "This PDF takes more time or memory to read than any character sheet does."
_DAMAGED = "This PDF is damaged. Download or save it again."
_FAULTS = {
    form_fields.LOCKED: "This PDF is locked. Save a copy with no password or protection, and use that.",
    form_fields.TOO_MANY_PAGES: f"A character sheet can have at most {form_fields.MOST_PAGES} pages.",
    form_fields.TOO_MANY_FIELDS: f"A character sheet can have at most {form_fields.MOST_FIELDS:,} fields.",
    form_fields.TOO_MUCH_WORK: _TOO_MUCH_WORK,
}
# One file is read at a time. Few may wait, since each holds a thread and a connection to the database.
_READING, _PLACES = Lock(), BoundedSemaphore(4)


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def require_a_reader(ruleset: Ruleset[Any]) -> None:
    if not ruleset.roster.reads_pdfs:
        raise Refusal(f"Scarbook reads no PDF sheets for {ruleset.label}. Type the hero in, or import a roster.")


def read_hero(file: IO[bytes], ruleset: Ruleset[Any]) -> ReadHero:
    fields = read_fields(file, ruleset)
    assert ruleset.roster.read_pdf
    return ruleset.roster.read_pdf(fields)


def read_fields(file: IO[bytes], ruleset: Ruleset[Any]) -> FormFields:
    require_a_reader(ruleset)
    if not _PLACES.acquire(blocking=False):
        raise Refusal("Scarbook is reading other PDFs. Try again in a moment.")
    try:
        with _READING:
            fields = _fields_of(file.read(LARGEST_PDF + 1))
    finally:
        _PLACES.release()
    if not fields:
        raise Refusal(
            "This PDF has no fields to read, as happens to one that was scanned or printed to PDF. "
            "Use the file as it was exported or filled in."
        )
    return fields


def _fields_of(data: bytes) -> FormFields:
    if len(data) > LARGEST_PDF:
        raise Refusal(f"A PDF can have at most {LARGEST_PDF // 10**6} MB.")
    if not is_pdf(data):
        raise Refusal("This is not a PDF.")
    reader = [sys.executable, "-P", form_fields.__file__]
    try:
        done = subprocess.run(
            reader, input=data, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=LONGEST_WAIT
        )
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_MUCH_WORK) from None
    if done.returncode:
        # Below 0, the system has stopped it.
        raise Refusal(_FAULTS.get(done.returncode, _TOO_MUCH_WORK if done.returncode < 0 else _DAMAGED))
    return [(name, value) for name, value in json.loads(done.stdout)]
