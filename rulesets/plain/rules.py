"""Damage comes off HP, and the campaign says what 0 means."""

from engine.context import Context
from engine.dice.amounts import Amount
from engine.dice.dice import Typed, TypedDice
from engine.fields import Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.rest.mending import dice_for_the_log, mend
from engine.rest.rules import RestPlan
from engine.sheet.corrections import agreeing_with_hp, with_changes
from engine.sheet.effects import run_effects
from engine.sheet.helping import require_helper
from engine.sheet.npcs import dead_if_at_zero, downed, hp_taken
from engine.sheet.owed import oldest_owed
from engine.sheet.scars import owing_a_scar, roll_scar
from engine.sheet.sheet import Status
from rulesets.plain.sheet import PlainSheet


def hit(sheet: PlainSheet, context: Context, amount: Amount, spare: bool = False) -> Outcome[PlainSheet]:
    after = _hurt(sheet, context, spare, amount.total) if amount.total else sheet
    countdown = after.countdown if sheet.dying and amount.total else None
    return happened(after, "hit", amount=amount.total, hp=sheet.hp - after.hp, countdown=countdown)


def _hurt(sheet: PlainSheet, context: Context, spare: bool, damage: int) -> PlainSheet:
    if sheet.dying:
        return _nearer_death(sheet)
    sheet = sheet.but(hp=sheet.hp - hp_taken(sheet, damage))
    if sheet.hp:
        return sheet
    if sheet.is_npc:
        return downed(sheet, spared=spare)
    match context.settings["at_zero"]:
        case "dying":
            return owing_a_scar(sheet.but(status=Status.DYING, countdown=context.settings["dying_rounds"]), context)
        case "unconscious":
            return sheet.but(status=Status.UNCONSCIOUS)
    return sheet.killed()


def _nearer_death(sheet: PlainSheet) -> PlainSheet:
    if sheet.countdown and sheet.countdown > 1:
        return sheet.but(countdown=sheet.countdown - 1)
    return sheet.killed().but(countdown=None)


def end_round(sheet: PlainSheet, context: Context) -> Outcome[PlainSheet]:
    if not sheet.dying:
        return Outcome(sheet)
    after = _nearer_death(sheet)
    return happened(after, "countdown", left=after.countdown or 0)


def _gaining(sheet: PlainSheet, amount: int) -> PlainSheet:
    hp = min(sheet.hp + amount, sheet.max_hp)
    nights = sheet.hp_nights if hp < sheet.max_hp else 0
    return sheet.but(hp=hp, status=Status.STANDING, countdown=None, hp_nights=nights)


def heal(sheet: PlainSheet, context: Context, amount: int) -> Outcome[PlainSheet]:
    after = _gaining(sheet, amount) if amount else sheet
    return happened(after, "healed", amount=amount, hp=after.hp - sheet.hp)


def start_turn(sheet: PlainSheet, context: Context) -> Outcome[PlainSheet]:
    return run_effects(
        sheet,
        harm=lambda sheet, amount: hit(sheet, context, Amount.of(amount)),
        heal=lambda sheet, amount: heal(sheet, context, amount),
    )


def answer(sheet: PlainSheet, context: Context, owed: int | None, roll: Typed, modifier: int) -> Outcome[PlainSheet]:
    scar, sheet = oldest_owed(sheet, owed)
    return roll_scar(sheet, context, scar, roll)


def stabilize(sheet: PlainSheet, context: Context, by: PlainSheet) -> Outcome[PlainSheet]:
    if not sheet.dying:
        raise Refusal(f"{sheet.name} is not dying.", "stabilizing")
    require_helper(by, sheet)
    return happened(sheet.but(status=Status.STABLE, countdown=None), "stabilized", helper=by.name)


def raise_dead(sheet: PlainSheet, context: Context) -> Outcome[PlainSheet]:
    if not sheet.dead:
        raise Refusal(f"{sheet.name} is not dead.", "raising")
    return happened(_gaining(sheet, 1), "raised")


def rest(sheet: PlainSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[PlainSheet], int]:
    rate, dice = context.rates["hp"], TypedDice(plan.rolls, context.dice)
    # Only the GM's word knocks out someone who has HP. A night wakes them.
    after = _gaining(sheet, 0) if sheet.hp else sheet
    useful_days = 0
    if after.hp < after.max_hp and not rate.never:
        mended = mend(rate, after.max_hp - after.hp, after.hp_nights, days, dice)
        after, useful_days = after.but(hp_nights=mended.nights_banked), mended.nights_used
        if mended.amount:
            after = _gaining(after, mended.amount)
    if after == sheet:
        return Outcome(sheet), useful_days
    return happened(after, "rested", hp=after.hp - sheet.hp, **dice_for_the_log(dice.results)), max(useful_days, 1)


def amend(before: PlainSheet, context: Context, changes: Values) -> PlainSheet:
    # Setting HP to 0 kills nobody, since the GM's word triggers nothing.
    at_zero = Status.DYING if context.settings["at_zero"] == "dying" else Status.UNCONSCIOUS
    return _amended(before, changes, at_zero, context.settings["dying_rounds"])


def already_hurt(sheet: PlainSheet, changes: Values) -> PlainSheet:
    return _amended(sheet, dead_if_at_zero(sheet, changes), Status.DYING, changes["countdown"])


def roster_defaults(sheet: PlainSheet, values: Values, settings: Values) -> Values:
    defaults = {"countdown": settings["dying_rounds"]}
    if values.get("hp") == 0 and not sheet.is_npc:
        defaults["status"] = Status(settings["at_zero"])
    return defaults


def _amended(before: PlainSheet, changes: Values, at_zero: Status, rounds: int) -> PlainSheet:
    sheet = agreeing_with_hp(before, with_changes(before, changes, [("hp", "max_hp")]), changes, at_zero=at_zero)
    return sheet.but(
        countdown=(sheet.countdown or rounds) if sheet.dying else None,
        hp_nights=sheet.hp_nights if sheet.hp < sheet.max_hp else 0,
    )
