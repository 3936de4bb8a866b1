"""The two wound systems. They are all that sets the OSR+ rulesets apart."""

from dataclasses import dataclass
from typing import Protocol

from engine.context import Context
from engine.outcome import Outcome, happened
from engine.sheet.sheet import Owed
from rulesets.osr.health.door import BASE_TARGET, fall
from rulesets.osr.rolls.die import RollInput
from rulesets.osr.sheet import OsrSheet


@dataclass(slots=True)
class Injury:
    """The part of a hit that got past soak and armor."""

    amount: int
    subdual: bool = False
    illusion: str = ""
    spare: bool = False


class WoundRule(Protocol):
    def limit(self, sheet: OsrSheet) -> int: ...

    def wounds_from(self, sheet: OsrSheet, injury: Injury) -> int:
        """Returns how many wounds an injury at 0 HP gives."""

    def judge(self, before: OsrSheet, after: OsrSheet, context: Context, injury: Injury) -> OsrSheet:
        """Returns the sheet after all that follows from an injury that left someone at 0 HP."""


class AgainstMighty:
    def limit(self, sheet: OsrSheet) -> int:
        return max(sheet.now("mighty"), 1)

    def wounds_from(self, sheet: OsrSheet, injury: Injury) -> int:
        return injury.amount

    def judge(self, before: OsrSheet, after: OsrSheet, context: Context, injury: Injury) -> OsrSheet:
        if not injury.subdual and after.wounds >= self.limit(after):
            return fall(after, context, illusion=injury.illusion)
        if after.wounds + after.subdual_wounds >= self.limit(after):
            return fall(after, context, subdual=True)
        return after


class ThreeWoundTrack:
    def limit(self, sheet: OsrSheet) -> int:
        return 3

    def wounds_from(self, sheet: OsrSheet, injury: Injury) -> int:
        return 1 if injury.subdual or not self._full(sheet, injury) else 0

    def judge(self, before: OsrSheet, after: OsrSheet, context: Context, injury: Injury) -> OsrSheet:
        if before.hp or before.dying:
            return after
        if self._full(before, injury):
            return fall(after, context, subdual=injury.subdual, illusion=injury.illusion)
        hit = {"damage": injury.amount, "subdual": injury.subdual, "illusion": injury.illusion}
        return after.owing("wound_check", mighty=after.now("mighty"), wounds=after.wounds, **hit)

    def _full(self, sheet: OsrSheet, injury: Injury) -> bool:
        wounds = sheet.wounds + sheet.subdual_wounds if injury.subdual else sheet.wounds
        return wounds >= self.limit(sheet)


WOUND_RULES: dict[str, WoundRule] = {"osr-mighty": AgainstMighty(), "osr-track": ThreeWoundTrack()}


def wound_rule(context: Context) -> WoundRule:
    return WOUND_RULES[context.ruleset]


def wound_check_terms(owed: Owed, context: Context) -> tuple[list[tuple[str, int]], int]:
    """Returns what is added to the die, and the target number."""
    hit = owed.facts
    terms = [("Mighty", hit["mighty"]), ("damage", -hit["damage"]), ("wounds", -hit["wounds"])]
    return terms, BASE_TARGET + (0 if context.settings.get("flat_wound_check") else hit["wounds"])


def wound_check(sheet: OsrSheet, context: Context, owed: Owed, roll_input: RollInput) -> Outcome[OsrSheet]:
    check = roll_input.check(sheet, context.dice, *wound_check_terms(owed, context))
    if not check.success:
        sheet = fall(sheet, context, subdual=owed.facts["subdual"], illusion=owed.facts["illusion"])
    return happened(sheet, "wound_check", **check.facts)
