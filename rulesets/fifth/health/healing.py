"""Healing, temporary HP and raising the dead."""

from engine.context import Context
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.durations import after_healing
from engine.sheet.sheet import Status
from engine.sheet.sources import REGENERATION, with_source
from rulesets.fifth.editions import edition_of
from rulesets.fifth.sheet import FifthSheet


def gaining(sheet: FifthSheet, context: Context, amount: int) -> FifthSheet:
    """Any amount but 0 wakes them."""
    if not amount:
        return sheet
    hp = min(sheet.hp + amount, sheet.maximum(edition_of(context)))
    return sheet.with_status(Status.STANDING).but(hp=hp)


def heal(sheet: FifthSheet, context: Context, amount: int) -> Outcome[FifthSheet]:
    after = gaining(sheet, context, amount)
    return happened(after, "healed", amount=amount, hp=after.hp - sheet.hp)


def regenerate(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    """For the start of a turn."""
    if sheet.regeneration_stopped:
        after = sheet.but(regeneration_stopped=False)
        return Outcome(after) if sheet.dead else happened(after, "regeneration_stopped")
    is_hurt = sheet.hp < sheet.maximum(edition_of(context))
    if not (sheet.regeneration and is_hurt and (sheet.hp or sheet.rising)):
        return Outcome(sheet)
    healed = with_source(sheet, heal(sheet, context, sheet.regeneration.hp), {"source": REGENERATION})
    return after_healing(sheet, healed)


def give_temp_hp(sheet: FifthSheet, context: Context, amount: int) -> Outcome[FifthSheet]:
    after = sheet.but(temp_hp=max(sheet.temp_hp, amount))
    return happened(after, "temp_hp", amount=amount, now=after.temp_hp)


def raise_dead(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    if not sheet.dead:
        raise Refusal(f"{sheet.name} is not dead.", "raising")
    after = gaining(sheet.but(withered=0, exhaustion=max(sheet.exhaustion - 1, 0)), context, 1)
    return happened(after, "raised")
