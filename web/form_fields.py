"""Django's form fields, made from a ruleset's."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.fields import Field, Kind
from engine.limits import LONGEST_NAME, LONGEST_NOTES
from engine.refusal import Refusal
from web.number_field import DamageField, NumberField


class SuggestionInput(forms.TextInput):
    """A text box that offers some usual answers."""

    def __init__(self, suggestions: Iterable[str]) -> None:
        super().__init__({"list": "suggestions"})
        self.suggestions = suggestions

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        options = format_html_join("", '<option value="{}"></option>', ((each,) for each in self.suggestions))
        return format_html('{}<datalist id="suggestions">{}</datalist>', super().render(*args, **kwargs), options)


class LongTextField(forms.CharField):
    def __init__(self, label: str, **details: Any) -> None:
        box = forms.Textarea({"rows": 6})
        super().__init__(label=label, required=False, max_length=LONGEST_NOTES, widget=box, **details)

    def to_python(self, value: Any) -> str:
        # Browsers count a line's end as one character, and send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class CompoundField(forms.Field):
    """A list or a record, typed on one line."""

    def __init__(self, spec: Field, **details: Any) -> None:
        super().__init__(**details)
        self.spec = spec

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else self.spec.as_text(value)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.prepare_value(initial).strip() != self.prepare_value(data).strip()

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
        case Kind.CHOICE | Kind.ACTOR:
            blank = [("", spec.placeholder or "—")] if spec.default == "" else []
            field = forms.ChoiceField(choices=[*blank, *spec.choices], **shared)
        case Kind.TEXT:
            widget = SuggestionInput(spec.suggestions) if spec.suggestions else None
            field = forms.CharField(max_length=LONGEST_NAME, widget=widget, **shared)
        case Kind.LIST | Kind.RECORD:
            field = CompoundField(spec, **shared)
        case Kind.DAMAGE if spec.types:
            field = DamageField(spec, **shared)
        case _:
            field = NumberField(spec, **shared)
    if spec.hidden:
        field.widget = forms.HiddenInput()
    if spec.placeholder and spec.kind is not Kind.CHOICE:
        field.widget.attrs["placeholder"] = spec.placeholder
    if spec.only_with:
        field.widget.attrs |= {"data-only-with": spec.only_with[0], "data-values": spec.only_with[1]}
    return field
