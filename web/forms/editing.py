"""Forms that show stored values, which someone else may change while the form is open."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django import forms

from engine.dice.sums import applied_to
from engine.refusal import Refusal
from web.forms.fields import LongTextField
from web.forms.form import Form
from web.forms.number_field import NumberField, as_text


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


class EditForm(Form):
    """Its declared fields rewrite what is stored. Two people may have it open at once, and neither's work is lost."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.initial:
            keep_untouched(self)

    def merged_with(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Returns what to store, given what is stored now."""
        return {name: self._merged(name, stored.get(name, "")) for name in self.declared_fields}

    def _merged(self, name: str, stored: Any) -> Any:
        field, typed = self.fields[name], self.cleaned_data[name]
        shown: Any = field.to_python(self.data.get(f"initial-{name}", stored))
        if typed == shown:
            return stored
        if stored in (shown, typed) or not isinstance(field, LongTextField):
            return typed
        return self.both(name, shown, typed, stored)

    def both(self, name: str, shown: str, typed: str, stored: str) -> str:
        """Returns one text for two people's changes to what was shown."""
        addition = typed.removeprefix(shown).strip()
        if stored.endswith(f"\n\n{addition}"):
            return stored
        joined = f"{stored}\n\n{addition}".strip()
        longest = int(self.fields[name].widget.attrs["maxlength"])
        if len(joined) > longest:
            raise Refusal(
                f"Someone else has just saved this, and with yours it passes {longest:,} characters.", field=name
            )
        return joined
