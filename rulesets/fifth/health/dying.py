"""A turn's start, death saves and first aid."""

from fractions import Fraction

from engine.context import Context
from engine.dice.amounts import Amount
from engine.dice.dice import Typed
from engine.outcome import Outcome, happened, telling_a_fall
from engine.refusal import Refusal
from engine.sheet.effects import run_each_effect
from engine.sheet.helping import require_helper
from engine.sheet.owed import oldest_owed
from engine.sheet.scars import roll_scar
from engine.sheet.sheet import SCAR, Owed, Status
from rulesets.fifth.health.concentration import concentration_save, concentration_test
from rulesets.fifth.health.harm import SAVES_NEEDED, hit, with_failures
from rulesets.fifth.health.healing import gaining, heal, regenerate
from rulesets.fifth.health.shaking_off import fortitude_save, fortitude_test, repeat_save, repeat_test
from rulesets.fifth.rolls import d20
from rulesets.fifth.sheet import CONCENTRATION, DEATH_SAVE, FORTITUDE, REPEAT_SAVE, FifthSheet, TiedEffect

TARGET = 10


def run_ongoing_effects(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    def rule(sheet: FifthSheet, effect: TiedEffect) -> Outcome[FifthSheet]:
        if effect.heals:
            return heal(sheet, context, effect.amount)
        return hit(sheet, context, Amount.of(effect.amount, effect.type), magical=effect.magical)

    return run_each_effect(sheet, rule)


def start_turn(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    outcome = run_ongoing_effects(sheet, context) if sheet.effects else Outcome(sheet)
    if sheet.regeneration:
        outcome = telling_a_fall(sheet, outcome, regenerate(outcome.sheet, context))
    return outcome.then(Outcome(outcome.sheet.owing(DEATH_SAVE))) if outcome.sheet.dying else outcome


def death_test(sheet: FifthSheet, context: Context, modifier: int = 0, edge: str = "") -> d20.Test:
    return d20.save(sheet, context, TARGET, ("bonus", 0), modifier, edge)


def owed_test(sheet: FifthSheet, context: Context, owed: Owed, modifier: int = 0, edge: str = "") -> d20.Test:
    if owed.kind == DEATH_SAVE:
        return death_test(sheet, context, modifier, edge)
    tests = {CONCENTRATION: concentration_test, REPEAT_SAVE: repeat_test, FORTITUDE: fortitude_test}
    return tests[owed.kind](sheet, context, owed, modifier, edge)


def answer(
    sheet: FifthSheet, context: Context, owed: int | None, roll: Typed, modifier: int, edge: str
) -> Outcome[FifthSheet]:
    due, sheet = oldest_owed(sheet, owed)
    if due.kind == SCAR:
        return roll_scar(sheet, context, due, roll)
    test = owed_test(sheet, context, due, modifier, edge)
    if due.kind == CONCENTRATION:
        return concentration_save(sheet, context, test, roll)
    if due.kind == REPEAT_SAVE:
        return repeat_save(sheet, context, due, test, roll)
    if due.kind == FORTITUDE:
        return fortitude_save(sheet, context, test, roll)
    thrown = test.roll(context, roll)
    passed = thrown.die == 20 or (thrown.die != 1 and test.passes(thrown))
    after = after_death_save(sheet, context, thrown.die, passed=passed)
    counts = {"successes": after.successes, "failures": after.failures}
    return happened(after, "death_save", passed=passed, **counts, **test.facts(thrown))


def chance_to_save_with(test: d20.Test, die: int) -> Fraction:
    """For a death save, on which a 20 always passes and a 1 always fails."""
    return Fraction(die == 20) if die in (1, 20) else test.chance_to_pass_with(die)


def after_death_save(sheet: FifthSheet, context: Context, die: int | None, *, passed: bool) -> FifthSheet:
    if die == 20:
        return gaining(sheet, context, 1)
    if not passed:
        return with_failures(sheet, 2 if die == 1 else 1)
    if sheet.successes + 1 == SAVES_NEEDED:
        return sheet.with_status(Status.STABLE)
    return sheet.but(successes=sheet.successes + 1)


def can_be_woken(sheet: FifthSheet) -> bool:
    return sheet.status is Status.UNCONSCIOUS and sheet.hp > 0


def medicine_test(helper: FifthSheet, context: Context, modifier: int = 0, edge: str = "") -> d20.Test:
    return d20.check(helper, context, TARGET, ("Medicine", helper.medicine), modifier, edge)


def stabilize(
    sheet: FifthSheet, context: Context, by: FifthSheet, roll: Typed, modifier: int, edge: str, automatic: bool
) -> Outcome[FifthSheet]:
    if not (sheet.dying or can_be_woken(sheet)):
        raise Refusal(f"{sheet.name} is not dying.", "stabilizing")
    if by.incapacitated:
        raise Refusal(f"{by.name} is incapacitated, and cannot help.", "stabilizing", field="by")
    require_helper(by, sheet)
    helped = sheet.with_status(Status.STABLE if sheet.dying else Status.STANDING)
    facts = {"helper": by.name, "waking": not sheet.dying}
    if automatic:
        return happened(helped, "first_aid", passed=True, **facts)
    test = medicine_test(by, context, modifier, edge)
    thrown = test.roll(context, roll)
    passed = test.passes(thrown)
    return happened(helped if passed else sheet, "first_aid", passed=passed, **facts, **test.facts(thrown))
