from collections.abc import Iterable, Sequence

from django import forms
from django.http import HttpRequest

from campaign.forms import Form, form_field
from campaign.models import Campaign
from characters.models import Character
from rulesets import turns
from rulesets.fields import INITIATIVE, Field
from rulesets.sheet import Sheet
from rulesets.words import signed


def _dice_hint(sides: int, bonus: int) -> str:
    return f"d{sides}{bonus:+}".removesuffix("+0") if sides else signed(bonus)


class EntrantsForm(Form):
    """Who enters, each with an initiative that the app supplies if it is left empty."""

    def __init__(
        self, request: HttpRequest, campaign: Campaign, candidates: Sequence[Character], specs: Iterable[Field] = ()
    ) -> None:
        super().__init__(request, specs)
        self.candidates = sorted(candidates, key=lambda each: not each.is_hero)
        for each in self.candidates:
            hint = _dice_hint(campaign.ruleset.initiative_die, each.sheet.initiative_bonus)
            self.fields[f"in{each.pk}"] = forms.BooleanField(label=each.name, required=False, initial=each.is_hero)
            self.fields[f"initiative{each.pk}"] = form_field(INITIATIVE.but(placeholder=hint))

    @property
    def rows(self) -> list[tuple[Character, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"in{each.pk}"], self[f"initiative{each.pk}"]) for each in self.candidates]

    @property
    def entrants(self) -> dict[int, int | None]:
        data = self.cleaned_data
        return {each.pk: data[f"initiative{each.pk}"] for each in self.candidates if data[f"in{each.pk}"]}


def initiative_fields(sheets: Iterable[Sheet], sides: int) -> list[Field]:
    """A die for each hero, and one for all their enemies."""
    rollers = {turns.roller(sheet): sheet.name for sheet in sheets if not sheet.dead}
    if rollers.pop(turns.ENEMIES, None):
        rollers[turns.ENEMIES] = "Enemies"
    return [Field(key, name, low=1, high=sides, placeholder=f"d{sides}") for key, name in rollers.items()]
