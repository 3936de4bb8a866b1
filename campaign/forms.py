"""Django forms made from a ruleset's fields."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.numbers import NumberField, as_text
from rulesets.fields import LONGEST_NAME, LONGEST_NOTES, Field, Kind
from rulesets.play import Refusal
from rulesets.sums import applied_to

# The turn or the entry that a page showed.
SEEN = Field("seen", "What you saw", required=True, high=2**63 - 1, hidden=True)


class Suggesting(forms.TextInput):
    """A text box that offers some usual answers."""

    def __init__(self, suggestions: Iterable[str]) -> None:
        super().__init__({"list": "suggestions"})
        self.suggestions = suggestions

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        options = format_html_join("", '<option value="{}"></option>', ((each,) for each in self.suggestions))
        return format_html('{}<datalist id="suggestions">{}</datalist>', super().render(*args, **kwargs), options)


class Prose(forms.CharField):
    def __init__(self, label: str, **details: Any) -> None:
        box = forms.Textarea({"rows": 6})
        super().__init__(label=label, required=False, max_length=LONGEST_NOTES, widget=box, **details)

    def to_python(self, value: Any) -> str:
        # Browsers count a line's end as one character, and send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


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
        case Kind.CHOICE | Kind.HELPER:
            blank = [("", spec.placeholder or "—")] if spec.default == "" else []
            field = forms.ChoiceField(choices=[*blank, *spec.choices], **shared)
        case Kind.TEXT:
            widget = Suggesting(spec.suggestions) if spec.suggestions else None
            field = forms.CharField(max_length=LONGEST_NAME, widget=widget, **shared)
        case _:
            field = NumberField(spec, **shared)
    if spec.hidden:
        field.widget = forms.HiddenInput()
    if spec.placeholder and spec.kind is not Kind.CHOICE:
        field.widget.attrs["placeholder"] = spec.placeholder
    if spec.only_with:
        field.widget.attrs |= {"data-only-with": spec.only_with[0], "data-values": spec.only_with[1]}
    return field


class Form(forms.Form):
    def __init__(
        self, request: HttpRequest, specs: Iterable[Field] = (), initial: Mapping[str, Any] | None = None
    ) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(
            data, request.FILES if data is not None else None, initial=dict(initial or {}), label_suffix=""
        )
        self.specs = {spec.name: spec for spec in specs}
        self.fields = {name: form_field(spec) for name, spec in self.specs.items()} | self.fields

    @property
    def values(self) -> dict[str, Any]:
        """What was given for the ruleset's fields."""
        return {name: self.cleaned_data[name] for name in self.specs}

    @property
    def first_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not self._folded(field.name)]

    @property
    def more_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if self._folded(field.name)]

    @property
    def has_die(self) -> bool:
        return any(spec.kind is Kind.DIE for spec in self.specs.values())

    @property
    def shows_numbers(self) -> bool:
        """Whether it has a box with a stored number, in which +2 is a change."""
        return any(isinstance(field, NumberField) and field.show_hidden_initial for field in self.fields.values())

    def _folded(self, name: str) -> bool:
        return name in self.specs and self.specs[name].more


def keep_untouched(form: forms.BaseForm) -> None:
    """For a form that shows stored values, and sends back what it showed beside what was typed.

    A field left as it was takes today's value, which may be someone else's. A change such as +2 applies to today's.
    """
    sent_back = not form.is_bound or any(name.startswith("initial-") for name in form.data)
    for field in form.fields.values():
        field.show_hidden_initial = sent_back
        if isinstance(field, NumberField):
            # A phone's number pad has no signs.
            field.widget.attrs["inputmode"] = "text"
    if not form.is_bound:
        return
    data: Any = copy(form.data)
    form.data = data
    form.changed_data = [each.name for each in form if _touched(each)]
    for each in form:
        current = as_text(each.field.prepare_value(each.initial))
        if each.name not in form.changed_data:
            if sent_back:
                data[each.html_name] = data[each.html_initial_name] = current
        elif isinstance(each.field, NumberField) and current:
            shown = data.get(each.html_initial_name, current)
            data[each.html_name] = applied_to(current, as_text(each.data), shown=shown)


def _touched(box: forms.BoundField) -> bool:
    if not isinstance(box.field, NumberField):
        return box.name in box.form.changed_data
    # The page's script names a number that was typed over with itself.
    retyped = f"retyped-{box.name}" in box.form.data
    return retyped or box.field.has_changed(box.form.data.get(box.html_initial_name, box.initial), box.data)


class Revision(Form):
    """Its declared fields rewrite what is stored. Two people may have it open at once, and neither's work is lost."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.initial:
            keep_untouched(self)

    def over(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """What to store, given what is stored now."""
        return {name: self._merged(name, stored.get(name, "")) for name in self.declared_fields}

    def _merged(self, name: str, stored: Any) -> Any:
        field, typed = self.fields[name], self.cleaned_data[name]
        shown = field.to_python(self.data.get(f"initial-{name}", stored))
        if typed == shown:
            return stored
        if stored in (shown, typed) or not isinstance(field, Prose):
            return typed
        addition = typed.removeprefix(shown).strip()
        if stored.endswith(f"\n\n{addition}"):
            return stored
        both = f"{stored}\n\n{addition}".strip()
        if len(both) > LONGEST_NOTES:
            raise Refusal(
                f"Someone else has just saved this, and with yours it passes {LONGEST_NOTES:,} characters.", field=name
            )
        return both
