"""A save or an ability check that the GM asks for."""

from engine.attacks.attack import Attack
from engine.checks.asked_check import OTHER, AskedCheck
from engine.checks.asking import SOMETHING_ELSE, CheckRoll, CheckRules
from engine.context import Context
from engine.fields import Values
from rulesets.fifth.rolls import d20
from rulesets.fifth.sheet import ABILITIES, ABILITY_NAMES, FifthSheet

_SAVE = "_save"
_NAMED = tuple(zip(ABILITIES, ABILITY_NAMES, strict=True))


def _test(sheet: FifthSheet, context: Context, check: AskedCheck, modifier: int = 0, edge: str = "") -> d20.Test:
    against, ability = check.against or 0, check.score.removesuffix(_SAVE)
    if check.score.endswith(_SAVE):
        return d20.against_magic(
            sheet, d20.ability_save(sheet, context, against, ability, modifier, edge), check.magical
        )
    bonus = (ability.upper(), 0 if ability == OTHER else sheet.modifier(ability))
    return d20.check(sheet, context, against, bonus, modifier, edge)


def _roll(sheet: FifthSheet, context: Context, check: AskedCheck, values: Values) -> CheckRoll:
    test = _test(sheet, context, check, values["modifier"], values["edge"])
    edge = {1: "With advantage", 0: "", -1: "With disadvantage"}[test.edge if values["roll"] is None else 0]
    thrown = test.roll(context, values["roll"])
    return CheckRoll(thrown.die, thrown.terms, note=edge)


def _hint(sheet: FifthSheet, context: Context, check: AskedCheck) -> str:
    test = _test(sheet, context, check)
    return test.in_words + test.edge_in_words


def _fails_with_no_roll(sheet: FifthSheet, score: str) -> bool:
    if score.endswith(_SAVE):
        return d20.fails_save_with_no_roll(sheet, score.removesuffix(_SAVE))
    return not sheet.conscious


def _save_against(attack: Attack) -> AskedCheck | None:
    if not attack.save:
        return None
    name = f"{dict(_NAMED)[attack.save]} save"
    return AskedCheck(id=0, score=attack.save + _SAVE, name=name, against=attack.dc, magical=attack.magical)


CHECKS = CheckRules(
    scores=(
        *((ability + _SAVE, f"{name} save") for ability, name in _NAMED),
        *((ability, f"{name} check") for ability, name in _NAMED),
        SOMETHING_ELSE,
    ),
    fields=d20.ROLL_FIELDS,
    roll=_roll,
    hint=_hint,
    fails_with_no_roll=_fails_with_no_roll,
    save_against=_save_against,
)
