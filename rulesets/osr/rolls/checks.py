"""A check that the GM asks for: an exploding d6, plus an attribute, less wounds."""

from engine.checks.asked_check import OTHER, AskedCheck
from engine.checks.asking import SOMETHING_ELSE, CheckRoll, CheckRules, die_with
from engine.context import Context
from engine.fields import Values
from rulesets.osr.actions import ATTRIBUTE, SKILL
from rulesets.osr.health import door
from rulesets.osr.rolls.die import RollInput
from rulesets.osr.rolls.roll_fields import ROLL_FIELDS
from rulesets.osr.sheet import OsrSheet


def _terms(sheet: OsrSheet, check: AskedCheck, skill: bool) -> list[tuple[str, int]]:
    if check.score == OTHER:
        return [("skill", door.SKILL if skill else 0), ("wounds", -sheet.wounds)]
    return door.attribute_terms(sheet, check.score, skill)


def _roll(sheet: OsrSheet, context: Context, check: AskedCheck, values: Values) -> CheckRoll:
    said = RollInput(**{field.name: values[field.name] for field in ROLL_FIELDS})
    rolled = said.check(sheet, context.dice, _terms(sheet, check, values["skill"]), check.against or 0)
    if rolled.fumble:
        return CheckRoll(rolled.thrown.die, rolled.thrown.terms, passed=False, note="A critical failure")
    is_critical = rolled.critical and check.against is not None
    return CheckRoll(rolled.thrown.die, rolled.thrown.terms, note="A critical success" if is_critical else "")


CHECKS = CheckRules(
    scores=(*ATTRIBUTE.choices, SOMETHING_ELSE),
    fields=(SKILL, *ROLL_FIELDS),
    roll=_roll,
    hint=lambda sheet, context, check: die_with("d6", _terms(sheet, check, skill=False)),
)
