"""The boxes that only some attacks have: riders, a higher slot, conditions' dice and legendary resistance."""

from collections.abc import Sequence
from typing import Any

from django import forms

from engine.attacks.attack import HIGHEST_SLOT, Attack
from engine.dice.sums import DiceExpression
from engine.fields import Field, Kind
from engine.sheet.sheet import Sheet
from engine.text.words import listed

LEVELS = [str(level) for level in range(1, HIGHEST_SLOT + 1)]
RESIST = Field(
    "resist",
    "Legendary resistance",
    Kind.CHOICE,
    "",
    choices=(("yes", "Spend one on a failure"), ("no", "Spend none")),
    placeholder="If it would disable them",
)


def riders_field(sheet: Sheet, offered: Sequence[Attack]) -> forms.Field:
    """Those that cost nothing start ticked."""
    field = forms.MultipleChoiceField(
        label="On a hit, add",
        required=False,
        choices=[(each.name, each.name) for each in sheet.all_attacks if each.is_rider],
        initial=[each.name for each in offered if each.is_free],
        widget=forms.CheckboxSelectMultiple if offered else forms.MultipleHiddenInput,
        error_messages={"invalid_choice": f"{sheet.name} has no such rider."},
    )
    field.widget.choices = [(each.name, _with_its_cost(each)) for each in offered]
    return field


def _with_its_cost(rider: Attack) -> str:
    costs = ["a slot"] if rider.slot else []
    if rider.spends:
        costs.append(f"{rider.cost} {rider.spends}")
    if rider.is_limited:
        costs.append("a use")
    return f"{rider.name}, for {listed(costs)}" if costs else rider.name


def level_field(sheet: Sheet, attacks: Sequence[Attack]) -> forms.Field:
    """Offers the slots that could pay for any of the attacks. Left empty, each takes the lowest that it can."""
    slots = {slot for each in attacks if not sheet.shots_of(each) for slot in sheet.slots_for(each)}
    levels = sorted({slot.slot_level for slot in slots})
    field = forms.TypedChoiceField(
        label="Slot",
        required=False,
        choices=[(level, level) for level in LEVELS],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect if len(levels) > 1 else forms.HiddenInput,
        initial="",
        error_messages={"invalid_choice": f"A slot's level is from 1 to {HIGHEST_SLOT}."},
    )
    field.widget.choices = [("" if level == levels[0] else level, f"Level {level}") for level in levels]
    return field


def resist_field() -> forms.Field:
    return forms.TypedChoiceField(
        label=RESIST.label,
        required=False,
        choices=[("", RESIST.placeholder), *RESIST.choices],
        coerce=lambda word: word == "yes",
        empty_value=None,
    )


class ConditionsRollField(forms.IntegerField):
    """What the dice of the attacker's conditions add to the roll to hit. What is taken off needs no minus sign."""

    def __init__(self, dice: Sequence[tuple[str, DiceExpression]]) -> None:
        self.lowest, self.highest = (int(sum(each.bounds[end] for _, each in dice)) for end in (0, 1))
        label = listed([name for name, _ in dice])
        error = f"The roll for {label} is from {self.lowest} to {self.highest}."
        written = " + ".join(each.text for _, each in dice).replace("+ -", "- ")
        # A phone's number pad has no minus sign.
        keys = "text" if self.lowest < 0 < self.highest else "numeric"
        super().__init__(
            label=label,
            required=False,
            widget=forms.TextInput({"placeholder": written, "inputmode": keys, "autocomplete": "off"}),
            error_messages={"invalid": error},
        )

    def to_python(self, value: Any) -> int | None:
        if (number := super().to_python(value)) is None:
            return None
        if self.highest < 0:
            number = -abs(number)
        if not self.lowest <= number <= self.highest:
            raise forms.ValidationError(self.error_messages["invalid"])
        return number
