"""Atomic's harm and recovery: HP below 0, Revive Checks, Raise Dead and the Full Rest."""

from engine.context import Context
from engine.dice.amounts import Amount
from engine.dice.dice import Typed
from engine.dice.throws import throw
from engine.fields import Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.rest.rules import RestPlan
from engine.sheet.corrections import with_changes
from engine.sheet.effects import run_effects
from engine.sheet.npcs import downed, hp_taken
from engine.sheet.owed import oldest_owed
from engine.sheet.sheet import Role, Sheet, Status
from rulesets.atomic.sheet import TRAITS, AtomicSheet, worked_out

REVIVES_ON = 20


def hit(
    sheet: AtomicSheet, context: Context, amount: Amount, area: bool = False, spare: bool = False
) -> Outcome[AtomicSheet]:
    after = _hurt(sheet, context, amount.total, spare)
    return happened(after, "hit", amount=amount.total, area=area, was=sheet.hp, now=after.hp)


def left_alone(sheet: Sheet, values: Values) -> str:
    if values["area"] and sheet.role is Role.HERO and not sheet.conscious:
        return f"{sheet.name} is down, and area damage leaves fallen heroes alone."
    return ""


def _hurt(sheet: AtomicSheet, context: Context, amount: int, spare: bool = False) -> AtomicSheet:
    if not amount:
        return sheet
    sheet = sheet.but(hp=sheet.hp - (hp_taken(sheet, amount) if sheet.is_npc else amount))
    if sheet.hp > 0:
        return sheet
    sheet = downed(sheet, spared=spare) if sheet.is_npc else sheet.but(status=sheet.status_by_hp)
    return _died(sheet, context) if sheet.dead else sheet


def _died(sheet: AtomicSheet, context: Context) -> AtomicSheet:
    return sheet.killed().but(deaths=(*sheet.deaths, context.day))


def _with_hp(sheet: AtomicSheet, hp: int) -> AtomicSheet:
    sheet = sheet.excused("revive_check").but(hp=min(hp, sheet.max_hp))
    return sheet.but(status=sheet.status_by_hp)


def heal(sheet: AtomicSheet, context: Context, amount: int) -> Outcome[AtomicSheet]:
    start = max(sheet.hp, 0)
    after = _with_hp(sheet, start + amount) if amount else sheet
    return happened(after, "healed", amount=amount, hp=max(after.hp, 0) - start)


def start_turn(sheet: AtomicSheet, context: Context) -> Outcome[AtomicSheet]:
    outcome = run_effects(
        sheet,
        harm=lambda sheet, amount: hit(sheet, context, Amount.of(amount)),
        heal=lambda sheet, amount: heal(sheet, context, amount),
    )
    return outcome.then(Outcome(outcome.sheet.owing("revive_check"))) if outcome.sheet.dying else outcome


def answer(sheet: AtomicSheet, context: Context, owed: int | None, roll: Typed, modifier: int) -> Outcome[AtomicSheet]:
    return _revive_check(oldest_owed(sheet, owed)[1], context, roll, modifier)


def may_risk(sheet: AtomicSheet) -> bool:
    return sheet.hp == 0 and not sheet.is_npc


def risk(sheet: AtomicSheet, context: Context, roll: Typed, modifier: int) -> Outcome[AtomicSheet]:
    if not may_risk(sheet):
        raise Refusal("Only a hero or villain at exactly 0 HP can risk a Revive Check.", "revive-checks")
    return _revive_check(sheet, context, roll, modifier)


def rates_lost(total: int) -> int | None:
    """Returns how many Dying Rates a Revive Check with this total loses, or None if it revives."""
    if total >= REVIVES_ON:
        return None
    if total >= 10:
        return 0
    return 1 if total >= 2 else 2


def _revive_check(sheet: AtomicSheet, context: Context, roll: Typed, modifier: int) -> Outcome[AtomicSheet]:
    thrown = throw(20, roll, context.dice, [("bonus", sheet.revive_bonus), ("modifier", modifier)])
    lost = rates_lost(thrown.total)
    after = _with_hp(sheet, sheet.revived_hp) if lost is None else _hurt(sheet, context, sheet.dying_rate * lost)
    return happened(after, "revive_check", **thrown.facts, was=sheet.hp, now=after.hp)


def raise_dead(sheet: AtomicSheet, context: Context) -> Outcome[AtomicSheet]:
    if not sheet.dead:
        raise Refusal(f"{sheet.name} is not dead.", "raise-dead")
    loss = context.settings["raise_dead_trait_loss"]
    for trait in TRAITS:
        sheet = sheet.losing(trait, min(loss, sheet.now(trait)))
    return happened(
        _with_hp(sheet.but(spent=sheet.emptied), sheet.revived_hp), "raised", hp=sheet.revived_hp, loss=loss
    )


def full_rest(sheet: AtomicSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[AtomicSheet], int]:
    after = _with_hp(sheet.but(body_lost=0, mind_lost=0, spirit_lost=0, spent=False), sheet.max_hp)
    if after == sheet:
        return Outcome(sheet), 0
    return happened(after, "full_rest", hp=after.hp - sheet.hp, traits=any(map(sheet.lost, TRAITS))), 1


def amend(before: AtomicSheet, context: Context, changes: Values) -> AtomicSheet:
    caps = (("hp", "max_hp"), *((f"{trait}_lost", trait) for trait in TRAITS))
    sheet = with_changes(before, {**changes, **worked_out({**vars(before), **changes})}, caps)
    sheet = sheet.but(spent=sheet.spent and sheet.emptied and changes.get("status") != Status.STANDING)
    if sheet.dead:
        sheet = sheet.but(hp=max(sheet.hp, 0)) if sheet.is_npc else sheet
        return sheet if before.dead else _died(sheet, context)
    _require_extras_at_0(sheet)
    by_hp = sheet.status_by_hp
    if by_hp is Status.DEAD:
        message = f"That is below {sheet.name}'s Death Limit: give them more HP, or set their status to dead."
        raise Refusal(message, "corrections", field="hp")
    if "status" not in changes:
        woken = sheet.hp > before.hp or before.spent
        sheet = sheet.but(status=by_hp) if woken or by_hp is not Status.STANDING else sheet
    else:
        _require_status_to_fit(sheet)
    # A death that the GM overrules did not happen.
    sheet = sheet.but(deaths=sheet.deaths[:-1]) if before.dead else sheet
    return sheet if sheet.dying else sheet.excused("revive_check")


def already_hurt(sheet: AtomicSheet, changes: Values) -> AtomicSheet:
    sheet = with_changes(sheet, changes, [("hp", "max_hp")])
    _require_extras_at_0(sheet)
    if "status" not in changes:
        return sheet.but(status=sheet.status_by_hp)
    _require_status_to_fit(sheet)
    return sheet


def _require_status_to_fit(sheet: AtomicSheet) -> None:
    by_hp = sheet.status_by_hp
    knocked_out = sheet.status is Status.UNCONSCIOUS and by_hp is Status.STANDING
    if sheet.status is not by_hp and not sheet.dead and not knocked_out:
        raise Refusal(f"At {sheet.hp} HP {sheet.name} is {by_hp}: change the HP too.", "corrections", field="status")


def _require_extras_at_0(sheet: AtomicSheet) -> None:
    if sheet.is_npc and sheet.hp < 0:
        raise Refusal("NPCs and minions stop at 0 HP.", "npcs", field="hp")
