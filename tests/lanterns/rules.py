from collections.abc import Callable

from engine.context import Context
from engine.dice.amounts import Amount
from engine.dice.dice import plain_die
from engine.fields import Values
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.rest.rules import RestPlan
from engine.sheet.corrections import with_changes
from engine.sheet.effects import run_effects
from engine.sheet.owed import oldest_owed
from engine.sheet.sheet import Status
from tests.lanterns.sheet import LanternSheet


def hit(sheet: LanternSheet, context: Context, amount: Amount) -> Outcome[LanternSheet]:
    damage = sum(part.amount for part in amount.parts if part.type not in sheet.wards)
    if sheet.sheltered_by is not None:
        damage = max(damage - 1, 0)
    lost = min(damage, sheet.hp)
    after = sheet.but(hp=sheet.hp - lost)
    if lost and not after.hp:
        after = after.killed() if context.settings["night"] == "cruel" else after.but(status=Status.UNCONSCIOUS)
    return happened(after, "hit", amount=lost)


def heal(sheet: LanternSheet, context: Context, amount: int) -> Outcome[LanternSheet]:
    gained = min(amount, sheet.max_hp - sheet.hp)
    after = sheet.but(hp=sheet.hp + gained, status=Status.STANDING).excused("waking") if gained else sheet
    return happened(after, "healed", amount=amount, hp=gained)


def drain(sheet: LanternSheet, context: Context, by: LanternSheet, amount: int) -> Outcome[LanternSheet]:
    """Changes two sheets: the actor gains what the target loses."""
    _require_another_who_can_act(sheet, by)
    drained = hit(sheet, context, Amount.of(amount))
    return drained.along_with(heal(by, context, sheet.hp - drained.sheet.hp))


def shelter(sheet: LanternSheet, context: Context, by: LanternSheet) -> Outcome[LanternSheet]:
    _require_another_who_can_act(sheet, by)
    return happened(sheet.but(sheltered_by=by.key), "sheltered", by=by.name)


def _require_another_who_can_act(sheet: LanternSheet, actor: LanternSheet) -> None:
    if actor.key == sheet.key or not actor.conscious:
        raise Refusal("That takes someone else, who is awake.", "lanterns")


def shelter_fails(before: LanternSheet, after: LanternSheet) -> Callable[[LanternSheet], Outcome[LanternSheet]] | None:
    """When someone falls, everyone whom they sheltered loses that."""
    if after.conscious or not before.conscious:
        return None

    def lose_shelter(sheet: LanternSheet) -> Outcome[LanternSheet]:
        if sheet.sheltered_by != after.key or sheet.dead:
            return Outcome(sheet)
        return happened(sheet.but(sheltered_by=None), "unsheltered")

    return lose_shelter


def start_turn(sheet: LanternSheet, context: Context) -> Outcome[LanternSheet]:
    return run_effects(
        sheet,
        harm=lambda sheet, amount: hit(sheet, context, Amount.of(amount)),
        heal=lambda sheet, amount: heal(sheet, context, amount),
    )


def end_turn(sheet: LanternSheet, context: Context) -> Outcome[LanternSheet]:
    if sheet.status is Status.UNCONSCIOUS and not sheet.owed:
        return Outcome(sheet.owing("waking"))
    return Outcome(sheet)


def answer(sheet: LanternSheet, context: Context, owed: int | None, roll: int | None) -> Outcome[LanternSheet]:
    _, sheet = oldest_owed(sheet, owed)
    die = plain_die(6, roll, context.dice)
    after = sheet.but(hp=1, status=Status.STANDING) if die == 6 else sheet
    return happened(after, "waking", die=die, typed=roll is not None)


def doze(sheet: LanternSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[LanternSheet], int]:
    return _recover(sheet, context, 1)


def sleep(sheet: LanternSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[LanternSheet], int]:
    return _recover(sheet, context, sheet.max_hp)


def _recover(sheet: LanternSheet, context: Context, amount: int) -> tuple[Outcome[LanternSheet], int]:
    if sheet.hp == sheet.max_hp:
        return Outcome(sheet), 0
    return heal(sheet, context, amount), 1


def amend(sheet: LanternSheet, changes: Values) -> LanternSheet:
    sheet = with_changes(sheet, changes, [("hp", "max_hp")])
    if sheet.dead:
        return sheet.killed()
    status = Status.STANDING if sheet.hp else Status.UNCONSCIOUS
    if changes.get("status", status) != status:
        raise Refusal(f"At {sheet.hp} HP {sheet.name} is {status}.", "corrections", field="status")
    return sheet.but(status=status, owed=() if sheet.hp else sheet.owed)
