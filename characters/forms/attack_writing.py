"""The form in which an attack is written. It starts with three boxes, and keeps the rest in folds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest

from engine.attacks.attack import Attack
from engine.attacks.written.durations import duration_in_words
from engine.counters.missing import LEGENDARY_ACTIONS
from engine.fields import Field, Kind
from engine.refusal import Refusal
from engine.sheet.changes import Changes
from engine.sheet.sheet import Sheet
from web.forms.editing import keep_untouched
from web.forms.form import Form

_FIRST = ("name", "bonus", "damage")
# A game shows those of these that its attacks have.
_FOLDS = {
    "A saving throw": ("save", "dc", "half"),
    "Healing": ("heals", "temp", "mends", "revives"),
    "A condition or lasting effect": (
        "gives",
        "ongoing",
        "lasts",
        "turns",
        "save_ends",
        "escape",
        "ends_when_hurt",
        "changes",
    ),
    "When, and on whom": ("when", "after", "times", "routine", "on", "area", "targets", "needs", "only", "up_to"),
    "What it costs": ("slot", "upcast", "concentration", "uses", "recharge", "spends", "cost", "shots"),
    "How it strikes": ("edge", "resisted_by", "type", "drains", "ranged", "magical", "bypass", "withers", "kills"),
}
# Before the name of each box for what the condition changes.
_CHANGE = "changes_"

_MOMENTS = tuple((each, duration_in_words(each).capitalize()) for each in ("start", "end", "my start", "my end"))
_LASTS = Field("lasts", "Lasts", Kind.CHOICE, "", choices=_MOMENTS, placeholder="Until ended, or for some turns")
_TURNS = Field("turns", "How many turns", low=1, placeholder="Until ended", help="A minute is 10")


@dataclass(frozen=True)
class Fold:
    title: str
    fields: list[forms.BoundField]
    is_open: bool
    inner: "Fold | None" = None


class AttackWritingForm(Form):
    """`attack` is the game's field for one, and `old` the one that is being changed."""

    def __init__(self, request: HttpRequest, attack: Field, sheet: Sheet, old: Attack | None) -> None:
        self.old = old
        parts = {part.name: part for part in attack.parts if not part.hidden}
        self.changes = parts.pop("changes")
        parts["lasts"] = _LASTS
        parts["after"] = parts["after"].but(suggestions=tuple(each.name for each in sheet.attacks if not each.is_rider))
        parts["spends"] = parts["spends"].but(suggestions=tuple(each.name for each in sheet.spendable_counters))
        changes = (part.but(name=_CHANGE + part.name) for part in self.changes.parts)
        super().__init__(request, [*parts.values(), _TURNS, *changes], _shown(old) if old else None)
        if old:
            keep_untouched(self)
            self._take_signs_as_typed(request)

    def _take_signs_as_typed(self, request: HttpRequest) -> None:
        """In a bonus, +6 is the new bonus, and not six more."""
        for name in self.changed_data:
            if self.specs[name].low < 0:
                self.data[name] = request.POST.get(name, "")  # type: ignore[index]

    @property
    def shows_numbers(self) -> bool:
        return False

    @property
    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _FIRST if name in self.fields]

    @property
    def folds(self) -> Iterator[Fold]:
        changes = self._fold("What the condition changes", [name for name in self.fields if name.startswith(_CHANGE)])
        for title, names in _FOLDS.items():
            if shown := [name for name in names if name in self.fields]:
                yield self._fold(title, shown, changes if "changes" in names else None)

    def _fold(self, title: str, names: list[str], inner: Fold | None = None) -> Fold:
        is_open = any(self[name].errors or self._is_filled(name) for name in names)
        return Fold(title, [self[name] for name in names], is_open or bool(inner and inner.is_open), inner)

    def _is_filled(self, name: str) -> bool:
        value = self[name].value()
        return value not in (None, "") and self.fields[name].has_changed(self.specs[name].default, value)

    def parts(self) -> dict[str, Any]:
        """Returns what was written, as the parts of an attack."""
        values = {name: value for name, value in self.values.items() if not name.startswith(_CHANGE)}
        if turns := values.pop("turns"):
            if values["lasts"]:
                raise Refusal("Choose how long it lasts, or give a number of turns, but not both.", field="turns")
            values["lasts"] = str(turns)
        if values["when"] == "legendary" and not (self.old and self.old.when == "legendary"):
            values["spends"] = values["spends"] or LEGENDARY_ACTIONS
        return values | {"changes": self._changes()}

    def _changes(self) -> dict[str, Any]:
        changes = {part.name: self.cleaned_data[_CHANGE + part.name] for part in self.changes.parts}
        # One at a time, so that a fault shows beside its own box.
        for name, value in changes.items():
            try:
                self.changes.clean({name: value})
            except Refusal as refusal:
                raise Refusal(str(refusal), field=_CHANGE + name) from None
        return changes


def _shown(attack: Attack) -> dict[str, Any]:
    shown = vars(attack) | {_CHANGE + name: value for name, value in vars(attack.changes or Changes()).items()}
    if attack.lasts.isdecimal():
        shown |= {"lasts": "", "turns": int(attack.lasts)}
    # A slot makes it magical anyway.
    return shown | {"magical": attack.magical and not attack.slot}
