"""Finds creatures by their names. Names are compared in Python, since SQLite knows the letter case of ASCII only."""

import re

from django.db.models.fields.json import KT

from campaign.models import Campaign
from engine.fields import Choices
from engine.text.words import folded

_MOST_COMPLETIONS = 20


def search(campaign: Campaign, wanted: str, grade: str = "") -> list[tuple[int, str]]:
    """Returns the id and name of each that has all the wanted words. Those that start with them come first."""
    wanted = " ".join(folded(wanted).split())
    found = [
        (pk, name)
        for pk, name, own_grade in _rows(campaign)
        if grade in ("", own_grade) and all(word in folded(name) for word in wanted.split())
    ]
    return sorted(found, key=lambda each: (not folded(each[1]).startswith(wanted), folded(each[1])))


def grades_in_use(campaign: Campaign) -> Choices:
    field = campaign.ruleset.character_fields_by_name.get(campaign.ruleset.bestiary.graded_by)
    if not field:
        return ()
    used = {grade for _, _, grade in _rows(campaign)}
    return tuple(choice for choice in field.choices if choice[0] in used)


def _rows(campaign: Campaign) -> list[tuple[int, str, str]]:
    if graded_by := campaign.ruleset.bestiary.graded_by:
        rows = campaign.bestiary.values_list("pk", "name", KT(f"values__{graded_by}"))
        return [(pk, name, str(grade)) for pk, name, grade in rows]
    return [(pk, name, "") for pk, name in campaign.bestiary.values_list("pk", "name")]


def completions(campaign: Campaign, typed: str) -> list[str]:
    """Returns whole lines, so "4 wo" gives "4 Wolf"."""
    counted = re.match(r"(?:\d*d)?\d[\dd+x×-]* ", typed)
    count = counted[0] if counted else ""
    return [count + name for _, name in search(campaign, typed.removeprefix(count))[:_MOST_COMPLETIONS]]
