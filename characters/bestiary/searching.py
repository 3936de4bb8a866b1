"""Finds creatures. Words are compared in Python, since SQLite knows the letter case of ASCII only."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import F, Value
from django.db.models.fields.json import KT

from campaign.models import Campaign
from engine.fields import Choices, Field
from engine.text.words import folded

_MOST_COMPLETIONS = 20


@dataclass(frozen=True)
class CreatureSearch:
    words: str = ""
    kind: str = ""
    # The ends of a range of grades, such as challenges. Either can be empty.
    lowest: str = ""
    highest: str = ""

    def __bool__(self) -> bool:
        return any(vars(self).values())


class _Row(NamedTuple):
    pk: int
    name: str
    grade: str
    kind: str
    text: str


def grade_field(campaign: Campaign) -> Field | None:
    return campaign.ruleset.character_fields_by_name.get(campaign.ruleset.bestiary.graded_by)


def kind_field(campaign: Campaign) -> Field | None:
    return campaign.ruleset.character_fields_by_name.get(campaign.ruleset.bestiary.grouped_by)


def find(campaign: Campaign, search: CreatureSearch) -> list[int]:
    """Returns the ids of those that have all the words: first in their name, then in their kind, then in their text."""
    wanted, grades = " ".join(folded(search.words).split()), _grades_within(campaign, search)
    found = []
    for row in _rows(campaign, with_text=bool(wanted or search.kind)):
        fits = search.kind in ("", row.kind) and (grades is None or row.grade in grades)
        if fits and (rank := _rank(row, wanted)) is not None:
            found.append((rank, folded(row.name), row.pk))
    return [pk for _, _, pk in sorted(found)]


def _rank(row: _Row, wanted: str) -> int | None:
    name = folded(row.name)
    missing = [word for word in wanted.split() if word not in name]
    if not missing:
        return 0 if name.startswith(wanted) else 1
    missing = [word for word in missing if not row.kind.startswith(word)]
    if not missing:
        return 2
    text = folded(row.text)
    return 3 if all(_starts_a_word(word, text) for word in missing) else None


def _starts_a_word(word: str, text: str) -> bool:
    """Otherwise "rat" would find every creature that concentrates."""
    return any(not text[found.start() - 1 : found.start()].isalnum() for found in re.finditer(re.escape(word), text))


def _grades_within(campaign: Campaign, search: CreatureSearch) -> list[str] | None:
    """Returns None if no range is asked for."""
    field = grade_field(campaign)
    if not field or not (search.lowest or search.highest):
        return None
    grades = [value for value, _ in field.choices]
    ends = (search.lowest or grades[0], search.highest or grades[-1])
    if not set(ends) <= set(grades):
        return []
    first, last = sorted(map(grades.index, ends))
    return grades[first : last + 1]


def grades_in_use(campaign: Campaign) -> Choices:
    if not (field := grade_field(campaign)):
        return ()
    used = set(map(str, campaign.bestiary.order_by().values_list(_value_of(field), flat=True)))
    return tuple(choice for choice in field.choices if choice[0] in used)


def _rows(campaign: Campaign, *, with_text: bool) -> Iterator[_Row]:
    rows = campaign.bestiary.order_by().annotate(
        grade=_value_of(grade_field(campaign)),
        kind=_value_of(kind_field(campaign)),
        text=F("secrets") if with_text else Value(""),
    )
    columns = rows.values_list("pk", "name", "grade", "kind", "text", "gm_note", "read_by")
    for pk, name, grade, kind, text, note, read_by in columns:
        yield _Row(pk, name, str(grade), _kind_of(campaign, kind, text, read_by), f"{note}\n{text}")


def _value_of(field: Field | None) -> Any:
    return KT(f"values__{field.name}") if field else Value("")


def _kind_of(campaign: Campaign, stored: str | None, text: str, read_by: int) -> str:
    """Releases before 0.5.0 read no kind, so an older creature's text knows better than the default."""
    if not (field := kind_field(campaign)):
        return ""
    if stored and (read_by or stored != field.default):
        return stored
    return campaign.ruleset.bestiary.kind_in(text) or field.default


def completions(campaign: Campaign, typed: str) -> list[str]:
    """Returns whole lines, so "4 wo" gives "4 Wolf". Only names are searched."""
    counted = re.match(r"(?:\d*d)?\d[\dd+x×-]* ", typed)
    count = counted[0] if counted else ""
    wanted = " ".join(folded(typed.removeprefix(count)).split())
    names = campaign.bestiary.values_list("name", flat=True)
    found = [name for name in names if all(word in folded(name) for word in wanted.split())]
    found.sort(key=lambda name: (not folded(name).startswith(wanted), folded(name)))
    return [count + name for name in found[:_MOST_COMPLETIONS]]
