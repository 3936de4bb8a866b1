from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Campaign, Member
from characters.facts import merge_facts, tidy_facts
from characters.models import Character, Scar
from engine.action import Action
from engine.common_fields import CREATURE_ROLE, ROLE
from engine.dice.amounts import SHARES
from engine.display import Offer
from engine.fields import Field, Kind, Values, players_fields
from engine.limits import LONGEST_LINE, LONGEST_NAME
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.advancement import LEVEL, level_up
from engine.sheet.sheet import Role, Sheet
from engine.text.describing_sheets import changes_in_words
from engine.text.words import signed
from web.forms.editing import EditForm, keep_untouched
from web.forms.fields import LongTextField, form_field
from web.forms.form import Form
from web.forms.number_field import NumberField, dice_in, give_chosen_type


def _gm_note() -> forms.Field:
    hint = "One line on their row, which players never see."
    return forms.CharField(label="GM's note", required=False, max_length=LONGEST_LINE, help_text=hint)


class SecretsForm(EditForm):
    gm_note = _gm_note()
    secrets = LongTextField("Private notes", help_text="On their sheet, for the GM alone.")


class CharacterForm(Form):
    def __init__(
        self, request: HttpRequest, ruleset: Ruleset[Any], specs: Iterable[Field], initial: Values | None = None
    ) -> None:
        super().__init__(request, specs, initial)
        self.ruleset = ruleset
        if self.is_preview:
            self._show_worked_out()

    def _show_worked_out(self) -> None:
        """Puts what the rules would work out into the empty boxes, as placeholders."""
        self.is_valid()
        asked = {spec.name: spec for spec in self.ruleset.sheets.character_fields}
        with suppress(Refusal):
            low, high = (
                self.ruleset.new_character({name: values.get(name) for name in asked} | {"name": "?"})
                for values in self.extremes()
            )
            for name, spec in asked.items():
                if spec.kind is Kind.NUMBER and not low.name_only and getattr(low, name) is not None:
                    self.fields[name].widget.attrs["placeholder"] = _span(getattr(low, name), getattr(high, name))


class GmCharacterForm(CharacterForm):
    gm_note = _gm_note()
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    def __init__(self, request: HttpRequest, ruleset: Ruleset[Any]) -> None:
        super().__init__(request, ruleset, ruleset.fields_for(request.POST.get("role")))
        if request.POST.get("role") == Role.NPC:
            # They may be only a name. If they are not, the rules ask for it.
            self.fields["max_hp"].required = False


class CreatureForm(CharacterForm, EditForm):
    gm_note = _gm_note()
    secrets = LongTextField("Private notes")

    def __init__(self, request: HttpRequest, ruleset: Ruleset[Any], initial: Values | None = None) -> None:
        asked = ruleset.fields_for(request.POST.get("role", CREATURE_ROLE.default))
        super().__init__(request, ruleset, (CREATURE_ROLE if spec is ROLE else spec for spec in asked), initial)

    @property
    def sheet(self) -> Sheet:
        values = self.values
        if dice := dice_in(self["max_hp"]):
            values["max_hp"] = max(dice.average, 1)
        sheet: Sheet = self.ruleset.new_sheet(values)
        return sheet

    @property
    def hp_dice(self) -> str:
        dice = dice_in(self["max_hp"])
        return dice.text if dice else ""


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
            self.fields[name].widget.attrs["placeholder"] = _span(getattr(low.sheet, name), getattr(high.sheet, name))
        lows = {label: new for label, _, new in low.events[0]["changes"]}
        changes = []
        for label, old, most in high.events[0]["changes"]:
            least = lows.get(label, old)
            changes.append([label, old, most if least == most else _span(least, most)])
        return {"changes": changes_in_words(changes)}


def _span(least: float, most: float) -> str:
    return signed(least) if least == most else f"{signed(least)} to {signed(most)}"


def _action_fields(action: Action, actors: Sequence[Character], campaign: Campaign) -> list[Field]:
    """Lists the possible actors. With none, an action that can do without one does not ask."""
    names = tuple((str(actor.pk), actor.name) for actor in actors)
    fields = []
    for field in action.fields:
        if field.kind is Kind.CHARACTER:
            at_hand = Character.objects.at_hand(campaign).values_list("pk", "name")
            fields.append(field.but(choices=tuple((str(pk), name) for pk, name in at_hand)))
        elif field is not action.actor_field:
            fields.append(field)
        elif names or field.required:
            fields.append(field.but(choices=names))
    return fields


class ActionForm(Form):
    do = forms.CharField(widget=forms.HiddenInput)
    who = forms.Field(widget=forms.MultipleHiddenInput, error_messages={"required": "Choose a target first."})

    def __init__(
        self, request: HttpRequest, viewer: Member, action: Action, actors: Sequence[Character], offer: Offer | None
    ) -> None:
        """An offer that has fields of its own knows better what to ask of this target."""
        specs = _action_fields(action, actors, viewer.campaign)
        if offer and offer.fields:
            specs = [*offer.fields, *(each.but(hidden=True) for each in specs if each.name in offer.fixed)]
        initial = request.GET.dict() | {"who": request.GET.getlist("who")}
        super().__init__(request, specs if viewer.is_gm else players_fields(specs), initial)
        for name, spec in self.specs.items():
            if spec.kind is Kind.DIE:
                self.fields[name] = self._die(spec)
        give_chosen_type(self.fields, self.data)

    @property
    def shares(self) -> dict[int, str]:
        """Returns who takes half, or double."""
        given = {int(pk): self.data.get(f"share{pk}", "") for pk in self.cleaned_data["who"]}
        return {pk: share for pk, share in given.items() if share in SHARES}

    def _die(self, spec: Field) -> forms.Field:
        needs_no_die = any(each.replaces_die and self.data.get(each.name) for each in self.specs.values())
        field = form_field(spec.but(required="app" not in self.data and not needs_no_die))
        field.error_messages["required"] = "Type the roll, or let the app roll it."
        return field


class NotesForm(EditForm):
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
