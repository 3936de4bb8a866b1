"""The forms that make a character, or a creature for the bestiary."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpRequest

from characters.forms.prose import gm_note_field
from engine.common_fields import CREATURE_ROLE, NAME, ROLE
from engine.fields import Field, Kind, Values
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.ready_made import ReadyMade
from engine.sheet.sheet import Role, Sheet
from engine.text.words import signed
from web.forms.editing import EditForm
from web.forms.fields import LongTextField
from web.forms.form import Form
from web.forms.number_field import dice_in


class CharacterForm(Form):
    def __init__(
        self, request: HttpRequest, ruleset: Ruleset[Any], specs: Iterable[Field], initial: Values | None = None
    ) -> None:
        if ruleset.ready_made:
            specs = _with_a_ready_made_hero(ruleset.ready_made, list(specs), request.POST)
        super().__init__(request, specs, initial)
        self.ruleset = ruleset
        if self.is_preview:
            self._show_worked_out()

    def _show_worked_out(self) -> None:
        """Puts what the rules would work out into the empty boxes, as placeholders."""
        self.is_valid()
        asked = {spec.name: spec for spec in self.ruleset.sheets.character_fields}
        names = [*asked, self.ruleset.ready_made.choice.name] if self.ruleset.ready_made else [*asked]
        with suppress(Refusal):
            low, high = (
                self.ruleset.new_character({name: values.get(name) for name in names} | {"name": "?"})
                for values in self.extremes()
            )
            for name, spec in asked.items():
                if spec.kind is Kind.NUMBER and not low.name_only and getattr(low, name) is not None:
                    self.fields[name].widget.attrs["placeholder"] = span(getattr(low, name), getattr(high, name))


def _with_a_ready_made_hero(ready_made: ReadyMade, specs: list[Field], sent: Values) -> Iterator[Field]:
    """Asks for the choice after the name and the role. What it may fill in starts empty, and is then not needed."""
    choice = ready_made.choice
    if choice not in specs and CREATURE_ROLE not in specs:
        specs.insert(1 + max(index for index, spec in enumerate(specs) if spec.name in (NAME.name, ROLE.name)), choice)
    for spec in specs:
        if choice not in specs or spec.name not in ready_made.fills:
            yield spec
        elif spec.kind is Kind.CHOICE:
            yield spec.but(default="", placeholder="Usual" if sent.get(choice.name) else spec.as_text(spec.default))
        else:
            placeholder = spec.placeholder or spec.as_text(spec.default)
            yield spec.but(default=None, placeholder=placeholder, required=spec.required and not sent.get(choice.name))


class GmCharacterForm(CharacterForm):
    gm_note = gm_note_field()
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    def __init__(self, request: HttpRequest, ruleset: Ruleset[Any]) -> None:
        super().__init__(request, ruleset, ruleset.fields_for(request.POST.get("role")))
        if request.POST.get("role") == Role.NPC:
            # They may be only a name. If they are not, the rules ask for it.
            self.fields["max_hp"].required = False


class CreatureForm(CharacterForm, EditForm):
    gm_note = gm_note_field()
    secrets = LongTextField("Private notes")

    def __init__(self, request: HttpRequest, ruleset: Ruleset[Any], initial: Values | None = None) -> None:
        asked = ruleset.fields_for(request.POST.get("role", CREATURE_ROLE.default))
        super().__init__(request, ruleset, (CREATURE_ROLE if spec is ROLE else spec for spec in asked), initial)

    @property
    def sheet(self) -> Sheet:
        values = self.values
        if dice := dice_in(self["max_hp"]):
            values["max_hp"] = max(dice.average, 1)
        ready_made = self.ruleset.ready_made
        if ready_made and ready_made.fill_stored and self.initial and values[ready_made.choice.name]:
            # The form shows every number, so each would count as typed and a new class or level would bring nothing.
            shown = {each.name: self.initial.get(each.name) for each in (ready_made.choice, *ready_made.details)}
            if values["max_hp"] and any(values[name] != value for name, value in shown.items()):
                return ready_made.fill_stored(self.ruleset.new_sheet({**values, **shown}), values)
        sheet: Sheet = self.ruleset.new_sheet(values)
        return sheet

    @property
    def hp_dice(self) -> str:
        dice = dice_in(self["max_hp"])
        return dice.text if dice else ""


def span(least: float, most: float) -> str:
    return signed(least) if least == most else f"{signed(least)} to {signed(most)}"
