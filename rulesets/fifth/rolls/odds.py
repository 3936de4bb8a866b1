"""Exact chances: of a save, of first aid, and of living with no help."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from engine.context import Context
from engine.dice.dice import fair
from engine.dice.percent import percent
from engine.fields import Values
from engine.sheet.helping import can_help, same_side
from engine.sheet.sheet import SCAR
from rulesets.fifth.health.dying import (
    after_death_save,
    chance_to_save_with,
    death_test,
    medicine_test,
    owed_test,
    run_ongoing_effects,
)
from rulesets.fifth.sheet import DEATH_SAVE, FifthSheet

MOST_NAMED = 4


def chance_to_live(sheet: FifthSheet, context: Context) -> Fraction:
    """Returns the chance that a dying character becomes stable or wakes. Saves that they owe come first."""
    owed = sum(roll.kind == DEATH_SAVE for roll in sheet.owed)
    changing = tuple(each for each in sheet.conditions if each.name in sheet.changes)
    # Without what cannot matter, so that the same few sheets come up again and again.
    bare = sheet.but(name="", key=0, owed=(), conditions=changing, serial=0, tags=(), attacks=(), counters=())
    return _chance_to_live(bare, context.ruleset, owed)


@lru_cache(maxsize=4096)
def _chance_to_live(sheet: FifthSheet, ruleset: str, owed: int) -> Fraction:
    context = Context(ruleset=ruleset, settings={"scars": False}, dice=fair)
    if sheet.dying and not owed:
        sheet = run_ongoing_effects(sheet, context).sheet
    if not sheet.dying:
        return Fraction(0 if sheet.dead else 1)
    test = death_test(sheet, context)
    chance = Fraction(0)
    for die in range(1, 21):
        to_pass = chance_to_save_with(test, die)
        for passed, likelihood in ((True, to_pass), (False, 1 - to_pass)):
            if likelihood:
                after = after_death_save(sheet, context, die, passed=passed)
                chance += test.chance_of(die) * likelihood * _chance_to_live(after, ruleset, max(owed - 1, 0))
    return chance


def owed_odds(sheet: FifthSheet, context: Context, values: Values, others: Sequence[FifthSheet]) -> str:
    if not sheet.owed or sheet.owed[0].kind == SCAR:
        return ""
    test = owed_test(sheet, context, sheet.owed[0], values.get("modifier") or 0, values.get("edge") or "")
    chance = test.chance
    if sheet.owed[0].kind == DEATH_SAVE:
        chance = sum((test.chance_of(die) * chance_to_save_with(test, die) for die in range(1, 21)), Fraction(0))
    return f"Chance to pass: {percent(chance)}"


def able_helpers(sheet: FifthSheet, context: Context, others: Sequence[FifthSheet]) -> list[FifthSheet]:
    """Returns the best medic first."""
    helpers = [other for other in others if can_help(other, sheet)]
    return sorted(helpers, key=lambda helper: -medicine_test(helper, context).chance)


def first_aid_odds(sheet: FifthSheet, context: Context, values: Values, others: Sequence[FifthSheet]) -> str:
    if values.get("automatic"):
        return "No roll is needed"
    chosen = values.get("by")
    helpers = [each for each in able_helpers(sheet, context, others) if same_side(each, sheet) and each != chosen]
    chances = []
    for helper in [chosen, *helpers][:MOST_NAMED] if chosen else helpers[:MOST_NAMED]:
        test = medicine_test(helper, context, values.get("modifier") or 0, values.get("edge") or "")
        why = f" (disadvantage from {test.hindered_by})" if test.hindered_by and test.edge < 0 else ""
        chances.append(f"{helper.name} {percent(test.chance)}{why}")
    return ", ".join(chances)
