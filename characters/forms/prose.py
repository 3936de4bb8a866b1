"""The forms for what is written about a character, which no rule reads."""

from typing import Any

from django import forms
from django.http import HttpRequest

from characters.facts import merge_facts, tidy_facts
from characters.models import Scar
from engine.fields import Values
from engine.limits import LONGEST_LINE, LONGEST_NAME
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from web.forms.editing import EditForm
from web.forms.fields import LongTextField


def gm_note_field() -> forms.Field:
    hint = "One line on their row, which players never see."
    return forms.CharField(label="GM's note", required=False, max_length=LONGEST_LINE, help_text=hint)


class SecretsForm(EditForm):
    gm_note = gm_note_field()
    secrets = LongTextField("Private notes", help_text="On their sheet, for the GM alone.")


class CharacterNotesForm(EditForm):
    notes = LongTextField("Notes", help_text="Everyone who can read this sheet can read these. Markdown works.")


class FactsField(LongTextField):
    def clean(self, value: Any) -> str:
        try:
            return tidy_facts(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class FactsForm(EditForm):
    facts = FactsField("Facts", help_text="One on each line, such as “Class: Thief” or “Gear: rope, lantern”.")

    def both(self, name: str, shown: str, typed: str, stored: str) -> str:
        try:
            return merge_facts(shown, typed, stored)
        except Refusal as refusal:
            raise Refusal(f"Someone else has just saved these too. With theirs: {refusal}", field=name) from None


class GmFactsForm(FactsForm):
    secret_facts = FactsField("Facts for the GM alone")


class ScarForm(EditForm):
    kind = forms.ChoiceField(choices=Scar.Kind.choices)
    tag = forms.CharField(label="Weakness tag", required=False, max_length=LONGEST_NAME)
    story = LongTextField("Story")

    def __init__(self, request: HttpRequest, ruleset: Ruleset[Any], initial: Values) -> None:
        super().__init__(request, initial=initial)
        cost = (
            f"{ruleset.campaigns.weakness} on a check where the GM invokes it"
            if ruleset.campaigns.weakness
            else "a reminder only"
        )
        self.fields["tag"].help_text = f"Such as “Broken Hand”: {cost}."


class EpitaphForm(EditForm):
    epitaph = forms.CharField(required=False, max_length=LONGEST_LINE)
