"""Checks one table of a scene file, and names the place of what is wrong."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from engine.fields import Field, Kind
from engine.limits import LONGEST_LINE
from engine.refusal import Refusal

# For pydantic: each key's type, and its default or `...` if it is required.
Keys = dict[str, tuple[Any, Any]]
Place = tuple[str | int, ...]

_MOST_ERRORS = 10_000
_TYPES: dict[Kind, Any] = {
    Kind.DECIMAL: float,
    Kind.SWITCH: bool,
    Kind.TEXT: str,
    Kind.ACTOR: str,
    Kind.CHARACTER: str,
    Kind.FORMULA: int | str,
    Kind.RECORD: dict[str, Any],
}


class Malformed(Exception):
    def __init__(self, place: Place, cause: str) -> None:
        if place[:1] == ("steps",) and len(place) > 1:
            place = (f"step {int(place[1]) + 1}", *place[2:])
        words = [part if isinstance(part, str) else f"item {part + 1}" for part in place]
        super().__init__(f"{', '.join(words)}: {cause}" if words else cause)


def one_of(values: Iterable[str]) -> Any:
    return Literal[tuple(values)]


def keys_of(fields: Iterable[Field]) -> Keys:
    return {
        field.name: (_type_of(field), ... if field.required else None)
        for field in fields
        if not field.hidden or field.required
    }


def _type_of(field: Field) -> Any:
    if field.item:
        # The field itself checks the items, in any letter case.
        return list[Any]
    if field.read_line:
        return dict[str, Any] | str
    if field.kind is Kind.CHOICE:
        if field.choices[0][0].isdecimal():
            # A number or its text, which the field checks.
            return int | float | str
        return one_of(dict(field.choices))
    return _TYPES.get(field.kind, int)


def check(table: Mapping[str, Any], keys: Keys, place: Place) -> None:
    for key in table:
        require_known(key, keys, place, "key")
    try:
        _model(tuple(keys.items())).model_validate(table)
    except ValidationError as error:
        # Asking for the first error makes a dict of every one.
        if error.error_count() > _MOST_ERRORS:
            raise Malformed(place, f"{error.error_count():,} values are not what they should be") from None
        first = error.errors()[0]
        cause = "this key is missing" if first["type"] == "missing" else f"{first['msg']}, not {first['input']!r:.60}"
        raise Malformed((*place, *first["loc"]), cause.replace("Input should", "should")) from None


def require_known(word: object, known: Iterable[str], place: Place, kind: str) -> None:
    known = list(known)
    if word not in known:
        word = str(word)[:LONGEST_LINE]
        close = get_close_matches(word, known, n=1)
        hint = f"Did you mean “{close[0]}”?" if close else f"Known here: {', '.join(known) or 'none'}."
        raise Malformed(place, f"unknown {kind} “{word}”. {hint}")


@contextmanager
def refusals_at(*place: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Malformed((*place, *filter(None, [refusal.field])), str(refusal)) from None


@cache
def _model(keys: tuple[tuple[str, tuple[Any, Any]], ...]) -> type[BaseModel]:
    definitions: dict[str, Any] = dict(keys)
    return create_model("Table", __config__=ConfigDict(strict=True), **definitions)
