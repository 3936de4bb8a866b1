from typing import Any

from django.http import HttpRequest

from engine.common_fields import NAME
from engine.fields import Field, Kind
from rulesets import DEFAULT_RULESET, RULESETS
from web.forms import Form


class NewCampaignForm(Form):
    """Has the first settings of every game. The page shows those of the game that is chosen."""

    def __init__(self, request: HttpRequest) -> None:
        rulesets = tuple((ruleset.id, ruleset.label) for ruleset in RULESETS.values())
        ruleset = Field("ruleset", "Ruleset", Kind.CHOICE, DEFAULT_RULESET.id, required=True, choices=rulesets)
        self.boxes = _first_settings()
        super().__init__(request, [NAME, ruleset, _genre_field(), *self.boxes.values()])

    @property
    def options(self) -> dict[str, Any]:
        ruleset = RULESETS[self.values["ruleset"]]
        return {setting.name: self.values[self.boxes[setting].name] for setting in ruleset.first_settings}


def _genre_field() -> Field:
    genres = DEFAULT_RULESET.genres
    choices = tuple((key, f"{genre.name}: {genre.in_words}") for key, genre in genres.items())
    default = next(key for key, genre in genres.items() if genre.is_default)
    shown_with = " ".join(ruleset.id for ruleset in RULESETS.values() if ruleset.genres == genres)
    return Field("genre", "Genre", Kind.CHOICE, default, choices=choices, only_with=("ruleset", shown_with))


def _first_settings() -> dict[Field, Field]:
    """Returns each setting's box. Rulesets share one only if they declare the very same field."""
    shown_with: dict[Field, list[str]] = {}
    for ruleset in RULESETS.values():
        for setting in ruleset.first_settings:
            shown_with.setdefault(setting, []).append(ruleset.id)
    boxes: dict[Field, Field] = {}
    for setting, ids in shown_with.items():
        is_taken = any(box.name == setting.name for box in boxes.values())
        name = f"{ids[0]}-{setting.name}" if is_taken else setting.name
        boxes[setting] = setting.but(name=name, only_with=("ruleset", " ".join(ids)))
    return boxes
