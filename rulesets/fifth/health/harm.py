"""Hits, exhaustion and withering."""

from typing import Any

from engine.context import Context
from engine.dice.amounts import Amount
from engine.outcome import Outcome, happened
from engine.sheet.scars import owing_a_scar
from engine.sheet.sheet import Role, Status
from engine.text.words import listed
from rulesets.fifth.editions import edition_of
from rulesets.fifth.health.concentration import broken_if_unable, owing_a_save
from rulesets.fifth.health.conditions import require_not_immune
from rulesets.fifth.sheet import DEADLY_EXHAUSTION, FifthSheet

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
SAVES_NEEDED = 3


def hit(
    sheet: FifthSheet,
    context: Context,
    amount: Amount,
    type: str = "",
    magical: bool = False,
    critical: bool = False,
    spare: bool = False,
) -> Outcome[FifthSheet]:
    """`type` is for the parts that have none of their own."""
    by_type: dict[str, int] = {}
    for part in amount.parts:
        by_type[part.type or type] = by_type.get(part.type or type, 0) + part.amount
    parts = [_after_defenses(sheet, context, each, dealt, magical) for each, dealt in by_type.items()]
    damage = sum(taken for _, _, taken, _ in parts)
    absorbed = min(damage, sheet.temp_hp)
    after = sheet
    if damage:
        after = sheet.but(temp_hp=sheet.temp_hp - absorbed, spending_hit_dice=False)
        after = owing_a_save(_hurt(after, context, damage - absorbed, critical, spare), context, damage)
    facts = {"hp": sheet.hp - after.hp, "temp": absorbed, "critical": critical}
    facts |= _how_near_death(sheet, context, damage - absorbed, critical)
    return broken_if_unable(happened(after, "hit", amount=damage, parts=list(map(list, parts)), **facts))


def _after_defenses(
    sheet: FifthSheet, context: Context, type: str, dealt: int, magical: bool
) -> tuple[str, int, int, str]:
    """Returns one part's type, what was dealt, what is taken, and why those differ."""
    entries = {type} if magical else {type, f"nonmagical {type}"}
    petrified = sheet.has("petrified")
    if not entries.isdisjoint(sheet.immune) or (petrified and type == edition_of(context).petrified_are_immune_to):
        return type, dealt, 0, "immune"
    taken, causes = dealt, []
    if petrified or not entries.isdisjoint(sheet.resist):
        taken //= 2
        causes.append("resisted")
    if not entries.isdisjoint(sheet.vulnerable):
        taken *= 2
        causes.append("vulnerable")
    return type, dealt, taken, listed(causes)


def _hurt(sheet: FifthSheet, context: Context, damage: int, critical: bool, spare: bool) -> FifthSheet:
    """Takes the damage that got past temporary HP."""
    if not damage:
        return sheet
    edition = edition_of(context)
    if damage < sheet.hp and sheet.role is not Role.MINION:
        return sheet.but(hp=sheet.hp - damage)
    if sheet.is_npc:
        return sheet.with_status(Status.UNCONSCIOUS).but(hp=edition.spared_hp) if spare else sheet.killed()
    if damage - sheet.hp >= sheet.maximum(edition):
        return sheet.killed()
    if sheet.hp:
        return _begin_dying(sheet, context)
    return with_failures(sheet if sheet.dying else _begin_dying(sheet, context), 2 if critical else 1)


def _how_near_death(before: FifthSheet, context: Context, damage: int, critical: bool) -> dict[str, Any]:
    """Returns the facts that say why a hit killed a hero, or how many failures it was."""
    if before.is_npc or not damage:
        return {}
    if damage - before.hp >= before.maximum(edition_of(context)):
        return {"left_over": damage - before.hp}
    return {} if before.hp else {"failures": 2 if critical else 1}


def _begin_dying(sheet: FifthSheet, context: Context) -> FifthSheet:
    return owing_a_scar(sheet.with_status(Status.DYING).but(hp=0), context)


def with_failures(sheet: FifthSheet, more: int) -> FifthSheet:
    failures = sheet.failures + more
    return sheet.killed() if failures >= SAVES_NEEDED else sheet.but(failures=failures)


def exhaust(sheet: FifthSheet, context: Context, amount: int) -> Outcome[FifthSheet]:
    require_not_immune(sheet, "exhaustion")
    after = sheet.but(exhaustion=min(sheet.exhaustion + amount, DEADLY_EXHAUSTION))
    return broken_if_unable(happened(_within_maximum(after, context), "exhausted", level=after.exhaustion))


def wither(sheet: FifthSheet, context: Context, amount: int) -> Outcome[FifthSheet]:
    after = _within_maximum(sheet.but(withered=min(sheet.withered + amount, sheet.max_hp)), context)
    lost, left = after.withered - sheet.withered, after.maximum(edition_of(context))
    return broken_if_unable(happened(after, "withered", amount=lost, left=left))


def _within_maximum(sheet: FifthSheet, context: Context) -> FifthSheet:
    maximum = sheet.maximum(edition_of(context))
    if not maximum or sheet.exhaustion == DEADLY_EXHAUSTION:
        return sheet.killed()
    return sheet.but(hp=min(sheet.hp, maximum))
