"""The saves by which someone shakes off a condition or an effect, or a zombie its death."""

from engine.context import Context
from engine.dice.dice import Typed
from engine.outcome import Outcome, happened
from engine.sheet.durations import end_where
from engine.sheet.lasting import Moment, Until
from engine.sheet.sheet import Owed
from rulesets.fifth.health.harm import kill
from rulesets.fifth.rolls import d20
from rulesets.fifth.sheet import REPEAT_SAVE, FifthSheet, TiedCondition, TiedEffect


def end_turn(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    """One save serves for a condition and an effect that the same attack gave, and for all of one creature's grip."""
    if not (sheet.conditions or sheet.effects):
        return Outcome(sheet)
    by_cause: dict[object, list[TiedCondition | TiedEffect]] = {}
    for each in sheet.lasting:
        if each.save_ends and each.until != Until(Moment.END, sheet.key, begun=True):
            source = each.given_by if each.held_by is None else each.held_by
            by_cause.setdefault((source, each.tied_to, each.save_ends), []).append(each)
    for together in sorted(by_cause.values(), key=lambda together: together[0].id):
        first = together[0]
        if (save := first.save_ends) and not d20.fails_save_with_no_roll(sheet, save.ability):
            # Whoever makes the save reads this name.
            name = "the effect" if isinstance(first, TiedEffect) and first.secret else first.name
            facts = {"ability": save.ability, "against": save.against, "magical": first.magical, "name": name}
            sheet = sheet.owing(REPEAT_SAVE, ends=[each.id for each in together], **facts)
    return Outcome(sheet)


def repeat_test(sheet: FifthSheet, context: Context, owed: Owed, modifier: int = 0, edge: str = "") -> d20.Test:
    test = d20.ability_save(sheet, context, owed.facts["against"], owed.facts["ability"], modifier, edge)
    return d20.against_magic(sheet, test, owed.facts["magical"])


def repeat_save(sheet: FifthSheet, context: Context, owed: Owed, test: d20.Test, roll: Typed) -> Outcome[FifthSheet]:
    thrown = test.roll(context, roll)
    outcome = happened(
        sheet, "repeat_save", condition=owed.facts["name"], passed=test.passes(thrown), **test.facts(thrown)
    )
    return (
        outcome.then(end_where(sheet, lambda each: each.id in owed.facts["ends"])) if test.passes(thrown) else outcome
    )


def fortitude_test(sheet: FifthSheet, context: Context, owed: Owed, modifier: int = 0, edge: str = "") -> d20.Test:
    return d20.ability_save(sheet, context, owed.facts["against"], "con", modifier, edge)


def fortitude_save(sheet: FifthSheet, context: Context, test: d20.Test, roll: Typed) -> Outcome[FifthSheet]:
    thrown = test.roll(context, roll)
    outcome = happened(sheet, "fortitude", passed=test.passes(thrown), **test.facts(thrown))
    return outcome if test.passes(thrown) else outcome.then(kill(sheet))
