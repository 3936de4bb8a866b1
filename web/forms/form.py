"""The form that every page uses. Its fields come from a ruleset's."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest

from engine.dice.throws import CouldBeATotal
from engine.fields import Field, Kind
from engine.refusal import Refusal
from web.forms.fields import form_field
from web.forms.number_field import NumberField, dice_in

# The turn or the entry that a page showed.
SEEN = Field("seen", "What you saw", required=True, high=2**63 - 1, hidden=True)


def refusal_in_words(refusal: Refusal) -> str:
    if isinstance(refusal, CouldBeATotal):
        return f"{refusal} To use it as the total, type {refusal.total}."
    return str(refusal)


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
        # The names of any other fields to show under More.
        self.folded: set[str] = set()
        self.is_preview = "preview" in request.POST
        # The anchor on the rules page of the rule that refused it.
        self.refused_by = ""
        # Its refusal of a number that a die cannot show, which the page offers as the total.
        self.possible_total: CouldBeATotal | None = None

    def should_save(self) -> bool:
        """Returns whether it is valid, and was sent to be saved rather than previewed."""
        return not self.is_preview and self.is_valid()

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Turns a `Refusal` into an error on this form. The view then carries on after the `with` block."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal_in_words(refusal))
            self.possible_total = refusal if isinstance(refusal, CouldBeATotal) else None
            self.refused_by = refusal.rule

    @property
    def values(self) -> dict[str, Any]:
        """Returns what was given for the ruleset's fields."""
        return {name: self.cleaned_data[name] for name in self.specs}

    def extremes(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Returns what is valid so far, with any dice at their lowest and at their highest.

        A preview must show no one roll, since saving the form rolls again.
        """
        lowest, highest = dict(self.cleaned_data), dict(self.cleaned_data)
        for name, spec in self.specs.items():
            if isinstance(lowest.get(name), int | float) and (rolled := dice_in(self[name])):
                lowest[name], highest[name] = (max(bound, spec.low) for bound in rolled.bounds)
        return lowest, highest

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
        return name in self.folded or (name in self.specs and self.specs[name].more)
