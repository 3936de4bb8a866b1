"""The forms that change a sheet's numbers: a correction, and a new level."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from campaign.models import Campaign
from characters.forms.creating import span
from engine.fields import Field
from engine.refusal import Refusal
from engine.sheet.advancement import LEVEL, level_up
from engine.sheet.sheet import Sheet
from engine.text.describing_sheets import gains_in_words
from web.forms.editing import keep_untouched
from web.forms.form import Form
from web.forms.number_field import NumberField


class CorrectionForm(Form):
    """Sends back what it showed too, so that only what the GM changed is set, whatever has happened meanwhile."""

    def __init__(self, request: HttpRequest, sheet: Sheet, specs: Sequence[Field], **others: Any) -> None:
        shown = {spec.name: getattr(sheet, spec.name) for spec in specs if spec.name not in others}
        super().__init__(request, specs, shown | others)
        for field in self.fields.values():
            field.required = False
            if isinstance(field, NumberField):
                field.spec = field.spec.but(takes_dice=True)
                # Play can take a number past what may be typed; that must not block correcting another.
                field.checks_range = False
        keep_untouched(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class LevelUpForm(Form):
    def __init__(self, request: HttpRequest, campaign: Campaign, sheet: Sheet) -> None:
        self.campaign, self.sheet = campaign, sheet
        advancement, specs = (
            campaign.ruleset.sheets.advancement,
            {each.name: each for each in campaign.ruleset.sheets.correction_fields},
        )
        shown = {name: getattr(sheet, name) for name in advancement.raised}
        asked = [specs[name].but(more=False, required=True, help="") for name in advancement.raised]
        asked += [specs[name].but(more=False, required=False, help="") for name in advancement.worked_out]
        super().__init__(request, asked, shown)
        # The level is sent as it was shown, or two people with this form open would gain two.
        level = self.fields.pop(LEVEL, None)
        keep_untouched(self)
        if level:
            self.fields = {LEVEL: level, **self.fields}
            self.initial[LEVEL] += 1
        # These boxes start empty, but whoever rolled a Hit Die types +6.
        for name in advancement.worked_out:
            if (typed := self.data.get(name, "").strip()).startswith("+"):
                self.data[name] = f"{getattr(sheet, name)}{typed}"  # type: ignore[index]

    def preview(self) -> dict[str, Any]:
        """Returns what would change, and puts what the rules would work out into the empty boxes."""
        self.is_valid()
        if self.is_bound and not self.cleaned_data.keys() >= self.specs.keys():
            return {}
        extremes = self.extremes() if self.is_bound else (self.initial, self.initial)
        try:
            low, high = (
                level_up(self.campaign.ruleset, self.sheet, self.campaign.rule_context, each) for each in extremes
            )
        except Refusal as refusal:
            return {"obstacle": str(refusal)}
        for name in self.campaign.ruleset.sheets.advancement.worked_out:
            self.fields[name].widget.attrs["placeholder"] = span(getattr(low.sheet, name), getattr(high.sheet, name))
        lows = {label: new for label, _, new in low.events[0]["changes"]}
        changes = []
        for label, old, most in high.events[0]["changes"]:
            least = lows.get(label, old)
            changes.append([label, old, most if least == most else span(least, most)])
        return {"changes": gains_in_words(changes)}
