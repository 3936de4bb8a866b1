"""A hit takes HP, then STR, and then calls for a save."""

from engine.context import Context
from engine.dice.amounts import Amount
from engine.dice.dice import Typed, plain_die
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.owed import oldest_owed
from engine.sheet.sheet import Role, Status
from rulesets.cairn.health.scars import DOOMED, passes, take_scar
from rulesets.cairn.sheet import CRITICAL_SAVE, CairnSheet


def hit(sheet: CairnSheet, context: Context, amount: Amount, bypass: bool, spare: bool) -> Outcome[CairnSheet]:
    blocked = 0 if bypass else min(sheet.armor, amount.total)
    damage = amount.total - blocked
    after = _hurt(sheet, damage, spare) if damage else sheet
    lands_on_zero = sheet.role is Role.HERO and 0 < damage == sheet.hp
    row = min(damage, DOOMED) if lands_on_zero else 0
    losses = {"hp": sheet.hp - after.hp, "strength": sheet.now("str") - after.now("str")}
    outcome = happened(after, "hit", amount=amount.total, blocked=blocked, row=row, **losses)
    return outcome.then(take_scar(after, context, row)) if row else outcome


def _hurt(sheet: CairnSheet, damage: int, spare: bool) -> CairnSheet:
    if sheet.role is Role.MINION:
        return _killed_or_spared(sheet.but(hp=0), spare)
    left_over = damage - sheet.hp
    if left_over <= 0:
        return sheet.but(hp=sheet.hp - damage).settled()
    sheet = sheet.but(hp=0).losing("str", min(left_over, sheet.now("str"))).settled()
    if not sheet.now("str"):
        return _killed_or_spared(sheet, spare)
    if sheet.dying:
        return sheet
    return sheet.owing(CRITICAL_SAVE, against=sheet.now("str"), spare=int(spare))


def _killed_or_spared(sheet: CairnSheet, spare: bool) -> CairnSheet:
    if not (spare and sheet.is_npc):
        return sheet.killed()
    str_lost = min(sheet.str_lost, max(sheet.str - 1, 0))
    return sheet.excused(CRITICAL_SAVE).but(status=Status.UNCONSCIOUS, knocked_out=True, str_lost=str_lost)


def answer(sheet: CairnSheet, context: Context, owed: int | None, roll: Typed, modifier: int) -> Outcome[CairnSheet]:
    """Cairn has no modifiers, so one that is given does nothing."""
    save, sheet = oldest_owed(sheet, owed)
    die = plain_die(20, roll, context.dice)
    passed = passes(die, save.facts["against"])
    if passed:
        after = sheet.but(doomed=False, doomed_again=0)
    elif sheet.is_npc or sheet.doomed:
        after = _killed_or_spared(sheet, bool(save.facts["spare"]))
    else:
        after = sheet.excused(CRITICAL_SAVE).but(status=Status.DYING, knocked_out=False)
    facts = {"die": die, "against": save.facts["against"], "passed": passed, "doomed": sheet.doomed}
    return happened(after, "critical_save", typed=roll is not None, **facts)


def drain(sheet: CairnSheet, context: Context, attribute: str, amount: int) -> Outcome[CairnSheet]:
    points = min(amount, sheet.now(attribute))
    after = sheet.losing(attribute, points).settled()
    if attribute == "str" and amount and not after.now("str"):
        after = after.killed()
    return happened(after, "drained", attribute=attribute, points=points, now=after.now(attribute))


def abandon(sheet: CairnSheet, context: Context) -> Outcome[CairnSheet]:
    if not sheet.dying:
        raise Refusal(f"{sheet.name} is not dying.", "stabilizing")
    return happened(sheet.killed(), "abandoned")


def deprive(sheet: CairnSheet, context: Context, off: bool) -> Outcome[CairnSheet]:
    after = sheet.but(deprived_by_gm=False, depriving_scars=()) if off else sheet.but(deprived_by_gm=True)
    return happened(after, "deprived", deprived=not off)
