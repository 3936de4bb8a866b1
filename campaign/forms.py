from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html

from engine.common_fields import NAME
from engine.fields import Field, Kind
from engine.ruleset import Ruleset
from rulesets import DEFAULT_RULESET, RULESETS
from web.forms.form import Form


class NewCampaignForm(Form):
    """Has the first questions of every game. The page shows those of the game that is chosen."""

    def __init__(self, request: HttpRequest, others: Iterable[Field] = ()) -> None:
        rulesets = tuple((ruleset.id, ruleset.label) for ruleset in RULESETS.values())
        ruleset = Field("ruleset", "Game", Kind.CHOICE, DEFAULT_RULESET.id, required=True, choices=rulesets)
        self.boxes = _boxes()
        super().__init__(request, [ruleset, NAME.but(placeholder="The campaign's name"), *self.boxes.values(), *others])
        self.fields["ruleset"].widget = forms.RadioSelect(
            choices=[(each.id, _with_blurb(each)) for each in RULESETS.values()]
        )

    @property
    def ruleset(self) -> Ruleset[Any]:
        return RULESETS[self.values["ruleset"]]

    @property
    def genre(self) -> str | None:
        return self._answer(_genre_field(self.ruleset)) if self.ruleset.campaigns.genres else None

    @property
    def options(self) -> dict[str, Any]:
        answers = {setting.name: self._answer(setting) for setting in self.ruleset.campaigns.first_settings}
        return {name: answer for name, answer in answers.items() if answer not in (None, "")}

    def _answer(self, question: Field) -> Any:
        return self.values[self.boxes[question].name]


def _with_blurb(ruleset: Ruleset[Any]) -> str:
    return format_html('<b>{}</b> <span class="hint">{}</span>', ruleset.label, ruleset.blurb)


def _genre_field(ruleset: Ruleset[Any]) -> Field:
    choices = tuple(
        (key, f"{genre.name}: {ruleset.campaigns.genre_in_words(genre.cells)}")
        for key, genre in ruleset.campaigns.genres.items()
    )
    default = next(key for key, genre in ruleset.campaigns.genres.items() if genre.is_default)
    return Field("genre", "Genre", Kind.CHOICE, default, choices=choices)


def _boxes() -> dict[Field, Field]:
    """Returns each question's box. Rulesets share one only if they ask the very same thing."""
    shown_with: dict[Field, list[str]] = {}
    for ruleset in RULESETS.values():
        genre = [_genre_field(ruleset)] if ruleset.campaigns.genres else []
        for question in [*genre, *ruleset.campaigns.first_settings]:
            shown_with.setdefault(question, []).append(ruleset.id)
    boxes: dict[Field, Field] = {}
    for question, ids in shown_with.items():
        is_taken = any(box.name == question.name for box in boxes.values())
        name = f"{ids[0]}-{question.name}" if is_taken else question.name
        boxes[question] = question.but(name=name, only_with=("ruleset", " ".join(ids)))
    return boxes
