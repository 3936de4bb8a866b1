"""A save that the GM asks for: a d20 at or under an attribute."""

from engine.checks.asked_check import AskedCheck
from engine.checks.asking import CheckRoll, CheckRules
from engine.common_fields import D20
from engine.context import Context
from engine.dice.dice import plain_die
from engine.fields import Values
from rulesets.cairn.health.scars import passes
from rulesets.cairn.sheet import ATTRIBUTES, CairnSheet


def _roll(sheet: CairnSheet, context: Context, check: AskedCheck, values: Values) -> CheckRoll:
    die, attribute = plain_die(20, values["roll"], context.dice), sheet.now(check.score)
    return CheckRoll(die, passed=passes(die, attribute), note=f"Their {check.score.upper()} is {attribute}")


CHECKS = CheckRules(
    scores=tuple((name, f"{name.upper()} save") for name in ATTRIBUTES),
    has_target=False,
    fields=(D20,),
    roll=_roll,
    hint=lambda sheet, context, check: f"{max(min(sheet.now(check.score), 19), 1)} or under on the d20",
)
