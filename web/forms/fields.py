"""Django's form fields, made from a ruleset's."""

import zlib
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.fields import Field, Kind
from engine.limits import LONGEST_NOTES
from engine.refusal import Refusal
from web.forms.number_field import DamageField, DieField, NumberField


class SuggestionInput(forms.TextInput):
    """A text box that offers some usual answers."""

    def __init__(self, suggestions: Iterable[str]) -> None:
        self.options = format_html_join("", '<option value="{}"></option>', ((each,) for each in suggestions))
        # Named for its content, so that no box can pick up a different list from elsewhere on the page.
        self.list_id = f"suggestions-{zlib.crc32(self.options.encode()):x}"
        super().__init__({"list": self.list_id})

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        box = super().render(*args, **kwargs)
        return format_html('{}<datalist id="{}">{}</datalist>', box, self.list_id, self.options)


class LongTextField(forms.CharField):
    def __init__(self, label: str, max_length: int = LONGEST_NOTES, **details: Any) -> None:
        box = forms.Textarea({"rows": 6})
        super().__init__(label=label, required=False, max_length=max_length, widget=box, **details)

    def to_python(self, value: Any) -> str:
        # Browsers count a line's end as one character, and send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesBox(forms.Textarea):
    """It is as tall as its lines, within reason."""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        rows = min(max(len(str(value).splitlines()) + 1, 4), 12)
        return super().get_context(name, value, {**(attrs or {}), "rows": rows})


class CompoundField(forms.Field):
    """A list or a record, typed as text."""

    def __init__(self, spec: Field, **details: Any) -> None:
        self.has_lines = bool(spec.item and spec.item.read_line)
        super().__init__(widget=LinesBox() if self.has_lines else None, **details)
        self.spec = spec

    def prepare_value(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        text = self.spec.as_text(value)
        return text.replace("; ", "\n") if self.has_lines else text

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.prepare_value(initial).split() != self.prepare_value(data).split()

    def to_python(self, value: Any) -> Any:
        try:
            return self.spec.clean(value)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def form_field(spec: Field) -> forms.Field:
    shared: dict[str, Any] = {
        "label": spec.label,
        "required": spec.required,
        "help_text": spec.help,
        "initial": spec.default,
        "error_messages": {"required": f"{spec.label} is needed."},
    }
    field: forms.Field
    match spec.kind:
        case Kind.SWITCH:
            field = forms.BooleanField(**shared)
        case Kind.CHOICE | Kind.ACTOR | Kind.CHARACTER:
            blank = [("", spec.placeholder or "—")] if spec.default == "" else []
            field = forms.ChoiceField(choices=[*blank, *spec.choices], **shared)
        case Kind.TEXT:
            widget = SuggestionInput(spec.suggestions) if spec.suggestions else None
            field = forms.CharField(max_length=spec.longest, widget=widget, **shared)
        case Kind.LIST | Kind.RECORD:
            field = CompoundField(spec, **shared)
        case Kind.DAMAGE if spec.types:
            field = DamageField(spec, **shared)
        case _ if spec.is_die:
            field = DieField(spec, **shared)
        case _:
            field = NumberField(spec, **shared)
    if spec.hidden:
        field.widget = forms.HiddenInput()
    if spec.placeholder and spec.kind is not Kind.CHOICE:
        field.widget.attrs["placeholder"] = spec.placeholder
    if spec.replaces_die:
        field.widget.attrs["data-replaces-die"] = True
    if spec.only_with:
        field.widget.attrs |= {"data-only-with": spec.only_with[0], "data-values": spec.only_with[1]}
    return field


def inline_form_field(spec: Field, attrs: dict[str, Any]) -> forms.BoundField:
    """Returns a field to show on a line with others. It has no id, because many rows can have the same field."""
    field = form_field(spec)
    if spec.is_number:
        field.widget.attrs["class"] = "number"
    elif spec.kind is Kind.TEXT or spec.is_compound:
        field.widget.attrs["class"] = "short-text"
    if spec.kind is Kind.DIE:
        field.widget.attrs["data-ask"] = True
    field.widget.attrs |= attrs
    # An empty box stands for the default. If the placeholder shows that already, there is nothing to type over.
    if isinstance(field.widget, forms.TextInput) and spec.placeholder == spec.as_text(spec.default):
        field.initial = None
    form = forms.Form(auto_id=False, use_required_attribute=False)
    form.fields[spec.name] = field
    return form[spec.name]
