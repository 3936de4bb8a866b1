"""Hits, exhaustion and withering."""

from typing import Any

from engine.attacks.rules import Swing
from engine.context import Context
from engine.dice.amounts import Amount
from engine.outcome import Outcome, happened
from engine.sheet.durations import end_where
from engine.sheet.scars import owing_a_scar
from engine.sheet.sheet import Role, Status
from engine.text.words import listed
from rulesets.fifth.editions import edition_of
from rulesets.fifth.health.concentration import broken_if_unable, owing_a_save
from rulesets.fifth.health.conditions import require_not_immune
from rulesets.fifth.sheet import DEADLY_EXHAUSTION, FORTITUDE, UNDEAD_FORTITUDE, FifthSheet

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
SAVES_NEEDED = 3

# One part's type, what was dealt, what is taken, and why those differ.
_Taken = tuple[str, int, int, str]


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
    parts = _parts_taken(sheet, context, amount, type, magical)
    types = {type: taken for type, _, taken, _ in parts if taken}
    damage = sum(types.values())
    absorbed = min(damage, sheet.temp_hp)
    after = sheet
    if damage:
        if absorbed or sheet.spending_hit_dice:
            after = sheet.but(temp_hp=sheet.temp_hp - absorbed, spending_hit_dice=False)
        if sheet.regeneration and types.keys() & sheet.regeneration.stopped_by:
            after = after.but(regeneration_stopped=True)
        # Whatever gets through to someone who would rise stops that, even if temporary HP absorb it.
        if sheet.rising or (sheet.is_npc and _takes_the_last_hp(after, damage - absorbed)):
            after = _downed(after, context, damage, spare=spare, is_final=critical or "radiant" in types)
        else:
            after = _hurt(after, context, damage - absorbed, critical)
        after = owing_a_save(after, context, damage)
    facts = {"hp": sheet.hp - after.hp, "temp": absorbed, "critical": critical}
    facts |= _how_near_death(sheet, context, damage - absorbed, critical)
    outcome = happened(after, "hit", amount=damage, parts=list(map(list, parts)), **facts)
    if damage and (after.conditions or after.effects):
        outcome = outcome.then(end_where(after, lambda each: each.damage_ends_it))
    return broken_if_unable(outcome)


def _parts_taken(sheet: FifthSheet, context: Context, amount: Amount, type: str, magical: bool) -> list[_Taken]:
    by_type: dict[str, int] = {}
    for part in amount.parts:
        by_type[part.type or type] = by_type.get(part.type or type, 0) + part.amount
    return [_after_defenses(sheet, context, each, dealt, magical) for each, dealt in by_type.items()]


def _after_defenses(sheet: FifthSheet, context: Context, type: str, dealt: int, magical: bool) -> _Taken:
    if not (sheet.immune or sheet.resist or sheet.vulnerable or sheet.conditions or sheet.rising):
        return type, dealt, dealt, ""
    entries = {type} if magical else {type, f"nonmagical {type}"}
    petrified = sheet.has("petrified")
    if not entries.isdisjoint(sheet.immune) or (petrified and type == edition_of(context).petrified_are_immune_to):
        return type, dealt, 0, "immune"
    if sheet.rising and sheet.regeneration and type not in sheet.regeneration.stopped_by:
        return type, dealt, 0, "shrugged off"
    taken, causes, resisted = dealt, [], sheet.resist
    for changes in sheet.changes.values():
        resisted += changes.resist
    if petrified or not entries.isdisjoint(resisted):
        taken //= 2
        causes.append("resisted")
    if not entries.isdisjoint(sheet.vulnerable):
        taken *= 2
        causes.append("vulnerable")
    return type, dealt, taken, listed(causes)


def _takes_the_last_hp(sheet: FifthSheet, damage: int) -> bool:
    return damage > 0 and (damage >= sheet.hp or sheet.role is Role.MINION)


def can_rise(sheet: FifthSheet) -> bool:
    return sheet.role is Role.NPC and bool(sheet.regeneration and sheet.regeneration.rises)


def _downed(sheet: FifthSheet, context: Context, damage: int, *, spare: bool, is_final: bool) -> FifthSheet:
    """For an NPC or minion. Against a hit that `is_final`, undead fortitude does nothing."""
    if spare:
        return sheet.with_status(Status.UNCONSCIOUS).but(hp=edition_of(context).spared_hp)
    if can_rise(sheet) and not sheet.regeneration_stopped:
        return sheet.with_status(Status.UNCONSCIOUS).but(hp=0, rising=True)
    if sheet.role is Role.NPC and UNDEAD_FORTITUDE in sheet.traits and not is_final:
        return sheet.but(hp=1, rising=False, wakes_in=None).owing(FORTITUDE, against=5 + damage)
    return sheet.killed()


def _hurt(sheet: FifthSheet, context: Context, damage: int, critical: bool) -> FifthSheet:
    """Takes the damage that got past temporary HP."""
    if not _takes_the_last_hp(sheet, damage):
        return sheet.but(hp=sheet.hp - damage)
    if damage - sheet.hp >= sheet.maximum(edition_of(context)):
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


def wither_by_damage(sheet: FifthSheet, swing: Swing, amount: Amount) -> Outcome[FifthSheet]:
    """By its necrotic part as they took it, or by all of it if it has none."""
    # The hit may have ended a resistance, or left them to rise.
    [before_the_hit] = (each for each in swing.targets if each.key == sheet.key)
    parts = _parts_taken(before_the_hit, swing.context, amount, "", swing.attack.magical)
    necrotic = [part for part in parts if part[0] == "necrotic"]
    lost = sum(taken for _, _, taken, _ in necrotic or parts)
    return wither(sheet, swing.context, lost) if lost else Outcome(sheet)


def kill(sheet: FifthSheet) -> Outcome[FifthSheet]:
    return broken_if_unable(Outcome(sheet.killed()))


def _within_maximum(sheet: FifthSheet, context: Context) -> FifthSheet:
    maximum = sheet.maximum(edition_of(context))
    if not maximum or sheet.exhaustion == DEADLY_EXHAUSTION:
        return sheet.killed()
    return sheet.but(hp=min(sheet.hp, maximum))
