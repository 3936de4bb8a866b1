"""What a hit would do, from the rule that would then do it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulesets.interface import Action, Ruleset, Values
from rulesets.play import Outcome, Table
from rulesets.sheet import Sheet, Status
from rulesets.sums import DiceExpression
from rulesets.telling import tell
from rulesets.words import signed


@dataclass(frozen=True)
class Glimpse:
    before: Sheet
    after: Sheet  # with the highest dice, if the amount is dice
    text: str


def foresee(
    ruleset: Ruleset[Any],
    action: Action,
    targets: Sequence[Sheet],
    table: Table,
    values: Values,
    shares: Mapping[int, str],
) -> list[Glimpse]:
    before = {sheet.key: sheet for sheet in targets}
    least = most = values
    if isinstance(amount := values.get("amount"), DiceExpression):
        # Not simply every die at 1: in 1d8-1d4 one of them counts against the total.
        least, most = ({**values, "amount": max(bound, 0)} for bound in amount.bounds)
    lowest = action.play(targets, replace(table, dice=lambda sides: 1), least, shares)
    highest = action.play(targets, replace(table, dice=lambda sides: sides), most, shares)
    glimpses = []
    for low, high in zip(lowest, highest, strict=True):
        sheet = before[high.sheet.key]
        texts = dict.fromkeys(_in_words(ruleset, sheet, outcome) for outcome in (low, high))
        glimpses.append(Glimpse(sheet, high.sheet, " … ".join(texts)))
    return glimpses


def _in_words(ruleset: Ruleset[Any], before: Sheet, outcome: Outcome[Any]) -> str:
    after = outcome.sheet
    loss = tell(outcome.events[0] | {"name": before.name}, ruleset).brief
    results = [roll.label for roll in after.owed if roll.id >= before.serial and not after.dying]
    if after.status is not before.status:
        words = ruleset.status_words[after.status].removeprefix("on ")
        results.insert(0, "dies" if after.status is Status.DEAD else words)
    elif after.hp != before.hp:
        results.append(f"{signed(after.hp)} left" if after.hp < before.hp else f"up to {after.hp}")
    return ": ".join(filter(None, [loss, ", ".join(results)])) or "no harm"
