"""The box for a number, which takes a sum."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms

from engine.dice import dice
from engine.dice.amounts import has_types, read_parts
from engine.dice.dice import Total
from engine.dice.sums import DiceExpression, NotASum, read_sum
from engine.fields import Field, Kind
from engine.refusal import Refusal
from engine.text.words import signed

# As pages show a large number. It is never the sides of a die.
_THOUSANDS = re.compile(r"(?i)(?<![0-9d.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9d,])")


class NumberField(forms.Field):
    def __init__(self, spec: Field, **details: Any) -> None:
        # A text box keeps a mistyped word for its owner to see, where a number box would drop it.
        super().__init__(widget=forms.TextInput({"inputmode": spec.keyboard}), **details)
        self.spec = spec
        self.checks_range = True

    def prepare_value(self, value: Any) -> Any:
        return str(value).removesuffix(".0") if isinstance(value, float) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return as_text(self.prepare_value(initial)) != as_text(data)

    def read(self, value: Any) -> DiceExpression | None:
        """Returns the sum that was typed, checked but not yet rolled."""
        spec, text = self.spec, as_text(value)
        if not text:
            return None
        if spec.kind is not Kind.DECIMAL:
            text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
        with self._reading():
            expression = read_sum(text, decimals=spec.kind is Kind.DECIMAL)
        if expression.has_dice and not (spec.takes_dice or spec.is_amount):
            raise forms.ValidationError(f"{spec.label} takes a number or a sum, but no dice.")
        if self.checks_range:
            self._check_range(expression)
        return expression

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except NotASum:
            raise forms.ValidationError(self.spec.range) from None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def _check_range(self, expression: DiceExpression) -> None:
        spec = self.spec
        lowest, highest = expression.bounds
        if expression.has_dice and highest > spec.high:
            raise forms.ValidationError(f"That could come to more than {spec.high:,}.")
        may_fall_short = expression.has_dice or (spec.is_amount and not expression.is_plain_number)
        if highest > spec.high or (lowest < spec.low and not may_fall_short):
            raise forms.ValidationError(spec.range)

    def to_python(self, value: Any) -> Any:
        if not (expression := self.read(value)):
            return None
        if self.spec.is_amount and not expression.is_plain_number:
            return expression
        if self.spec.kind is Kind.FORMULA and expression.has_dice:
            return expression
        total = expression.total(dice.fair)
        return max(total, self.spec.low) if expression.has_dice else total

    def result(self, value: Any) -> str:
        """Returns what a sum will come to, in words. A plain number speaks for itself."""
        try:
            expression = self.read(value)
        except forms.ValidationError:
            return ""
        if not expression or expression.is_plain_number:
            return ""
        if not expression.has_dice:
            return signed(expression.bounds[0])
        return " to ".join(signed(max(bound, self.spec.low)) for bound in expression.bounds)


class DieField(NumberField):
    """Also takes the roll's total, as “=23”."""

    def __init__(self, spec: Field, **details: Any) -> None:
        super().__init__(spec, **details)
        self.widget.attrs["data-die"] = True
        self._total = NumberField(spec.for_a_total)

    def read(self, value: Any) -> DiceExpression | None:
        text = as_text(value)
        if text == "=":
            raise forms.ValidationError("Type the total after the =, such as =23.")
        return self._total.read(text[1:]) if text.startswith("=") else super().read(text)

    def to_python(self, value: Any) -> Any:
        number = super().to_python(value)
        return Total(number) if as_text(value).startswith("=") else number


class DamageField(NumberField):
    """Also takes parts with their types, such as “8 slashing + 3 fire”."""

    # The type that was chosen beside it, which is then that of the 8 in “8 + 6 radiant”.
    chosen_type = ""

    def to_python(self, value: Any) -> Any:
        if not has_types(as_text(value)):
            return super().to_python(value)
        with self._reading():
            parts = read_parts(as_text(value), self.spec.types, self.chosen_type)
        for expression in parts.values():
            self._check_range(expression)
        return parts


def give_chosen_type(fields: Mapping[str, forms.Field], data: Mapping[str, Any]) -> None:
    """Tells a box for damage which type was chosen beside it."""
    for field in fields.values():
        if isinstance(field, DamageField) and data.get("type") in field.spec.types:
            field.chosen_type = data["type"]


def as_text(value: Any) -> str:
    return "" if value is None else str(value).strip()


def dice_in(box: forms.BoundField) -> DiceExpression | None:
    """Returns what was typed in a valid box if it has dice, for whoever must roll it more than once."""
    expression = box.field.read(box.data) if isinstance(box.field, NumberField) else None
    return expression if expression and expression.has_dice else None
