"""Reads an archive. It is untrusted: all of it is checked before any of it is stored."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, replace

from pydantic import ValidationError

from engine.refusal import Refusal
from scarbook.archive import LARGEST_FILE
from scarbook.archive.checking import check_archive
from scarbook.archive.format import (
    FORMAT,
    VERSION,
    Adventure,
    Archive,
    Character,
    Creature,
    Encounter,
    Entry,
    Evening,
    Head,
)
from scarbook.archive.items import ALL_BUT_COMMAS, MOST_MARKS_IN_AN_ENTRY, Items, T, damaged_at, json_of
from scarbook.archive.splitting import NotAnArchive, split_object
from scarbook.archive.upgrading import upgraded_from_version_1

_LISTS = {field.name for field in fields(Archive)} - {"head"}


def read_archive(data: bytes, *, any_size: bool = False) -> Archive:
    if len(data) > LARGEST_FILE and not any_size:
        raise Refusal(
            f"An archive can have at most {LARGEST_FILE // 10**6} MB here. "
            "For a larger one, run “scarbook import FILE” on the server's computer."
        )
    places = split_object(data)
    _require_known_format(data, places)
    head = _read_head(data, places)
    log = replace(_items("log", Entry, data, places), most_marks=MOST_MARKS_IN_AN_ENTRY)
    has_evenings = "evenings" in places and not data.startswith(b"null", places["evenings"].start)
    archive = Archive(
        head=head,
        characters=_items("characters", Character, data, places),
        bestiary=_items("bestiary", Creature, data, places),
        encounters=_items("encounters", Encounter, data, places),
        adventures=_items("adventures", Adventure, data, places) if "adventures" in places else None,
        # A list of dice can then be of any length.
        log=replace(log, marks=ALL_BUT_COMMAS) if any_size else log,
        evenings=_items("evenings", Evening, data, places) if has_evenings else None,
    )
    if head.version == 1:
        archive = upgraded_from_version_1(archive)
    check_archive(archive)
    return archive


def _require_known_format(data: bytes, places: Mapping[str, slice]) -> None:
    if "format" not in places or not data.startswith(json.dumps(FORMAT).encode(), places["format"].start):
        raise NotAnArchive("This is not a Scarbook archive.")
    version = data[places["version"]] if "version" in places else b""
    if re.fullmatch(rb"[0-9]{1,20}", version) and int(version) > VERSION:
        raise Refusal(
            f"This archive is from a newer Scarbook (format {int(version)}; this one reads {VERSION}). "
            "Upgrade to import it."
        )


def _read_head(data: bytes, places: Mapping[str, slice]) -> Head:
    pairs = []
    for name, place in places.items():
        if name not in _LISTS:
            # An unknown key is refused whatever it holds.
            value = json_of(name, data, place) if name in Head.model_fields else b"null"
            pairs.append(json.dumps(name).encode() + b":" + value)
    try:
        return Head.model_validate_json(b"{%s}" % b",".join(pairs))
    except ValidationError as error:
        raise damaged_at("", error) from None


def _items(name: str, part: type[T], data: bytes, places: Mapping[str, slice]) -> Items[T]:
    if name not in places or not data.startswith(b"[", places[name].start):
        raise Refusal(f"This archive is damaged at {name}: it is missing, or is not a list.")
    return Items(name, part, data, places[name].start)
