"""Healing, mending, repair and restoring, none of which does another's job; and fate points."""

from engine.context import Context
from engine.limits import LARGEST_NUMBER
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import Status
from rulesets.osr.sheet import OsrSheet, recovered


def unhealable(sheet: OsrSheet, context: Context) -> str:
    if sheet.dying:
        return f"{sheet.name} is on death's door: stabilize them before they can be healed."
    if sheet.status is Status.STABLE and context.settings["stable_rest_only"]:
        return f"{sheet.name} is stable: in this campaign only rest or Revive can wake them."
    return ""


def heal(sheet: OsrSheet, context: Context, amount: int) -> Outcome[OsrSheet]:
    if reason := unhealable(sheet, context):
        raise Refusal(reason, "healing")
    after = recovered(sheet, hp=amount)
    return happened(after, "healed", amount=amount, hp=after.hp - sheet.hp)


def mend(sheet: OsrSheet, context: Context, amount: int) -> Outcome[OsrSheet]:
    if sheet.dying:
        raise Refusal(f"{sheet.name} is on death's door: stabilize them before their wounds can be mended.", "healing")
    after = recovered(sheet, wounds=amount)
    return happened(after, "mended", wounds=sheet.wounds - after.wounds)


def repair(sheet: OsrSheet, context: Context, amount: int) -> Outcome[OsrSheet]:
    after = recovered(sheet, ap=amount)
    return happened(after, "repaired", ap=after.ap - sheet.ap)


def restore(sheet: OsrSheet, context: Context, attribute: str, amount: int) -> Outcome[OsrSheet]:
    if not sheet.lost(attribute):
        raise Refusal(f"{sheet.name} has lost no {attribute.capitalize()}.", field="attribute")
    points = min(amount, sheet.lost(attribute))
    sheet = sheet.losing(attribute, -points)
    return happened(sheet, "restored", attribute=attribute, points=points, now=sheet.now(attribute))


def give_fate(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    sheet = sheet.but(fate=min(sheet.fate + 1, LARGEST_NUMBER))
    return happened(sheet, "fate_given", left=sheet.fate)


def refresh_fate(sheet: OsrSheet, context: Context) -> Outcome[OsrSheet]:
    sheet = sheet.but(fate=max(sheet.fate, sheet.max_fate))
    return happened(sheet, "fate_refreshed", left=sheet.fate)
