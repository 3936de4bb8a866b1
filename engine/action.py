from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from engine.common_fields import SOURCE
from engine.context import Context
from engine.dice.amounts import SHARES, roll_amount
from engine.fields import Field, Kind, Values, clean
from engine.outcome import Outcome
from engine.refusal import Refusal
from engine.sheet.durations import after_healing
from engine.sheet.sheet import Sheet
from engine.sheet.sources import with_source

# Who takes "half" or "double" of an amount, by their sheet's key.
Shares = Mapping[int, str]


@dataclass(frozen=True)
class Action:
    """Something done to a character: `rule(sheet, context, **values)` returns the outcome, or refuses."""

    name: str
    label: str
    rule: Callable[..., Outcome[Any]]
    fields: tuple[Field, ...] = ()
    gm_only: bool = False
    # Whether it can have several targets at once.
    several: bool = False
    on_the_dead: bool = False
    # Returns whether its form lists someone as a possible actor.
    may_act: Callable[[Any], bool] = lambda sheet: True
    # Returns why this action passes over a character, if it does.
    passes_over: Callable[[Sheet, Values], str] = lambda sheet, values: ""
    # Refuses values that make no sense together, whoever the target is.
    check: Callable[[Values], None] = lambda values: None
    # Returns its chances in words, given the values so far and the sheets of those who might act.
    odds: Callable[[Any, Context, Values, Sequence[Any]], str] = lambda sheet, context, values, others: ""

    @cached_property
    def actor_field(self) -> Field | None:
        """Names who acts. Without one it is the target. Whoever controls the actor may take the action."""
        return next((field for field in self.fields if field.kind is Kind.ACTOR), None)

    @cached_property
    def character_fields(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.kind is Kind.CHARACTER)

    @cached_property
    def amount_field(self) -> Field | None:
        return next((field for field in self.fields if field.is_amount), None)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """For its rule, beside the amount."""
        return {each.name: each.default for each in self.fields if each is not self.amount_field and each is not SOURCE}

    def characters_in(self, values: Values) -> dict[str, int]:
        """Returns the keys of those whom the values name, by their fields' names."""
        fields = filter(None, (self.actor_field, *self.character_fields))
        return {field.name: int(values[field.name]) for field in fields if values.get(field.name)}

    def divide_among(
        self, targets: Sequence[Sheet], context: Context, values: Values, shares: Shares | None = None
    ) -> dict[int, Values]:
        """Returns the values for each target that is not passed over, by key. Dice are rolled once for them all."""
        values = self._cleaned(values, context)
        if not targets or (len(targets) > 1 and not self.several):
            raise Refusal("Choose a target.")
        excuses = {sheet.key: self.excuse(sheet, values) for sheet in targets}
        if all(excuses.values()):
            raise Refusal(" ".join(excuses.values()), "refusals")
        shares = shares or {}
        return {key: self._shared(values, shares.get(key, "")) for key, excuse in excuses.items() if not excuse}

    def apply_to(self, sheet: Sheet, context: Context, values: Values) -> Outcome[Any]:
        return self.apply_checked(sheet, context, self._cleaned(values, context))

    def apply_checked(self, sheet: Sheet, context: Context, checked: Values) -> Outcome[Any]:
        """Takes values that `divide_among` has returned."""
        values = dict(checked)
        if excuse := self.excuse(sheet, values):
            raise Refusal(excuse, "refusals")
        source = {"source": values.pop(SOURCE.name, "")}
        if self.name == "roll" and sheet.owed:
            source = sheet.owed[0].facts
        return after_healing(sheet, with_source(sheet, self._play(sheet, context, values), source))

    def _play(self, sheet: Sheet, context: Context, values: dict[str, Any]) -> Outcome[Any]:
        if not self.amount_field:
            return self.rule(sheet, context, **values)
        amount = values[self.amount_field.name]
        if self.amount_field.kind is Kind.AMOUNT:
            values[self.amount_field.name] = amount.total
        outcome = self.rule(sheet, context, **values)
        if not amount.working:
            return outcome
        first, *rest = outcome.events
        return replace(outcome, events=(first | {"sum": amount.working}, *rest))

    def _cleaned(self, values: Values, context: Context) -> dict[str, Any]:
        others, rolled = dict(values), {}
        if field := self.amount_field:
            rolled[field.name] = roll_amount(field, others.pop(field.name, None), context.dice)
        cleaned = clean((field for field in self.fields if field is not self.amount_field), others) | rolled
        self.check(cleaned)
        return cleaned

    def _shared(self, values: Values, share: str) -> Values:
        if share not in SHARES or not self.amount_field:
            return values
        name = self.amount_field.name
        return {**values, name: values[name].shared(share)}

    def excuse(self, sheet: Sheet, values: Values) -> str:
        """Returns why it passes over them, if it does."""
        if sheet.name_only:
            return f"{sheet.name} is only a name: give them numbers first."
        if sheet.dead and not self.on_the_dead:
            return f"{sheet.name} is dead."
        return self.passes_over(sheet, values)
