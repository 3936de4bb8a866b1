"""What a hit or healing would do, from the rule that would then do it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.action import Action, Shares
from engine.context import Context
from engine.dice.amounts import extremes
from engine.dice.dice import best, worst
from engine.fields import Values
from engine.outcome import Outcome
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.describing import describe
from engine.text.words import signed


@dataclass(frozen=True)
class Preview:
    before: Sheet
    # With the highest dice, if the amount is dice.
    after: Sheet
    text: str
    # Whether the dice have no say in the HP that are left.
    certain: bool


def preview_hit(
    ruleset: Ruleset[Any], action: Action, targets: Sequence[Sheet], context: Context, values: Values, shares: Shares
) -> list[Preview]:
    least, most = extremes(values["amount"])
    lowest = _outcomes(action, targets, replace(context, dice=worst), {**values, "amount": least}, shares)
    highest = _outcomes(action, targets, replace(context, dice=best), {**values, "amount": most}, shares)
    previews = []
    for sheet in targets:
        if sheet.key in highest:
            low, high = (outcome_in_words(ruleset, sheet, outcomes[sheet.key]) for outcomes in (lowest, highest))
            after = highest[sheet.key].sheet
            text = high if low == high else f"{low} … {high}"
            previews.append(Preview(sheet, after, text, certain=after.hp == lowest[sheet.key].sheet.hp))
    return previews


def _outcomes(
    action: Action, targets: Sequence[Sheet], context: Context, values: Values, shares: Shares
) -> dict[int, Outcome[Any]]:
    divided = action.divide_among(targets, context, values, shares)
    return {sheet.key: action.apply_to(sheet, context, divided[sheet.key]) for sheet in targets if sheet.key in divided}


def outcome_in_words(ruleset: Ruleset[Any], before: Sheet, outcome: Outcome[Any]) -> str:
    after = outcome.sheet
    loss = describe(outcome.events[0] | {"name": before.name}, ruleset).brief
    results = []
    if after.status is not before.status:
        results.append("dies" if after.dead else ruleset.display.status_words[after.status].removeprefix("on "))
    if not after.dying:
        results += map(after.roll_name, after.owed_since(before))
    if after.status is before.status and after.hp != before.hp:
        results.append(f"{signed(after.hp)} left" if after.hp < before.hp else f"up to {after.hp}")
    return ": ".join(filter(None, [loss, ", ".join(results)])) or "no harm"
