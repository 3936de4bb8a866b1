"""The forms that ask for a typical party, and for a stored hero to be filled in."""

from typing import Any

from django.http import Http404, HttpRequest

from campaign.models import Campaign
from engine.fields import Values, switch
from engine.refusal import Refusal
from engine.sheet.advancement import fill_in
from engine.sheet.sheet import Sheet
from engine.text.describing_sheets import gains_in_words
from web.forms.form import Form


class TypicalPartyForm(Form):
    def __init__(self, request: HttpRequest, campaign: Campaign) -> None:
        if not (ready_made := campaign.ruleset.ready_made):
            raise Http404
        self.ready_made = ready_made
        ticks = [switch(name, f"{name}, {choice}").but(default=True) for name, choice in ready_made.party.items()]
        super().__init__(request, [*ready_made.details, *ticks])

    @property
    def chosen(self) -> list[str]:
        return [name for name in self.ready_made.party if self.values[name]]

    @property
    def details(self) -> Values:
        return {each.name: self.values[each.name] for each in self.ready_made.details}

    @property
    def page(self) -> dict[str, Any]:
        lead = "Each is a whole hero, whom you can rename or correct, and whom a player can pick."
        return {"title": "A typical party", "lead": lead, "submit": "Add them", "stacked": True}


class FillInForm(Form):
    def __init__(self, request: HttpRequest, campaign: Campaign, sheet: Sheet) -> None:
        self.campaign, self.sheet = campaign, sheet
        ready_made = campaign.ruleset.ready_made
        asked = []
        if ready_made and ready_made.can_fill_stored:
            asked = [ready_made.choice.but(required=True, help="", placeholder="Choose one"), *ready_made.details]
        super().__init__(request, asked, {each.name: getattr(sheet, each.attribute) for each in asked})

    def preview(self) -> dict[str, Any]:
        """Returns what would change."""
        self.is_valid()
        values = self.cleaned_data if self.is_bound else self.initial
        if not all(values.get(name) for name in self.specs):
            return {}
        try:
            outcome = fill_in(self.campaign.ruleset, self.sheet, values)
        except Refusal as refusal:
            return {"obstacle": str(refusal)}
        return {"changes": gains_in_words(outcome.events[0]["changes"])}
