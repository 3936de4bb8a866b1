"""Healing, first aid and rest."""

from engine.context import Context
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.rest.rules import RestPlan
from engine.sheet.helping import require_helper
from engine.sheet.sheet import Status
from rulesets.cairn.health.scars import WINDED
from rulesets.cairn.sheet import CairnSheet

NIGHTS_FOR_ATTRIBUTES = 7


def heal(sheet: CairnSheet, context: Context, amount: int) -> Outcome[CairnSheet]:
    after = sheet.but(hp=min(sheet.hp + amount, sheet.max_hp)).on_their_feet() if amount else sheet
    return happened(after, "healed", amount=amount, hp=after.hp - sheet.hp)


def stabilize(sheet: CairnSheet, context: Context, by: CairnSheet) -> Outcome[CairnSheet]:
    if not sheet.dying:
        raise Refusal(f"{sheet.name} is not dying.", "stabilizing")
    require_helper(by, sheet)
    return happened(sheet.but(status=Status.STABLE), "stabilized", helper=by.name)


def restore(sheet: CairnSheet, context: Context, attribute: str, amount: int) -> Outcome[CairnSheet]:
    if not sheet.lost(attribute):
        raise Refusal(f"{sheet.name} has lost no {attribute.upper()}.", field="attribute")
    points = min(amount, sheet.lost(attribute))
    after = sheet.losing(attribute, -points).settled()
    return happened(after, "restored", attribute=attribute, points=points, now=after.now(attribute))


def short_rest(sheet: CairnSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[CairnSheet], int]:
    after = sheet if sheet.deprived else sheet.but(hp=sheet.max_hp).on_their_feet()
    return _rested(sheet, after), 1


def rest(sheet: CairnSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[CairnSheet], int]:
    after = sheet.but(depriving_scars=tuple(row for row in sheet.depriving_scars if row != WINDED))
    if after.deprived:
        return _rested(sheet, after), 0
    after = after.but(hp=after.max_hp).on_their_feet()
    if not after.is_drained:
        return _rested(sheet, after), 0 if after == sheet else 1
    nights_needed = nights_to_mend(sheet)
    if days < nights_needed:
        return _rested(sheet, after.but(nights=after.nights + days)), days
    return _rested(sheet, after.but(str_lost=0, dex_lost=0, wil_lost=0).settled()), nights_needed


def stays_deprived(sheet: CairnSheet) -> bool:
    """Returns whether they are deprived even once a day of rest has begun."""
    return sheet.deprived_by_gm or any(row != WINDED for row in sheet.depriving_scars)


def nights_to_mend(sheet: CairnSheet) -> int:
    return NIGHTS_FOR_ATTRIBUTES - sheet.nights


def _rested(before: CairnSheet, after: CairnSheet) -> Outcome[CairnSheet]:
    if after == before and not after.deprived:
        return Outcome(before)
    mended = before.is_drained and not after.is_drained
    return happened(after, "rested", hp=after.hp - before.hp, attributes=mended, deprived=after.deprived)
