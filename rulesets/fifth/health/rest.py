"""Waiting, short rests with their Hit Dice, and long rests."""

from engine.context import Context
from engine.dice.dice import Typed
from engine.dice.throws import throw
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.rest.rules import RestPlan
from engine.sheet.sheet import Status
from engine.text.words import counted
from rulesets.fifth.editions import edition_of
from rulesets.fifth.health.concentration import end_concentration, untied
from rulesets.fifth.health.healing import gaining
from rulesets.fifth.sheet import FifthSheet


def wait(sheet: FifthSheet, context: Context, hours: int) -> Outcome[FifthSheet]:
    sheet = sheet.but(spending_hit_dice=False)
    if sheet.conscious:
        return end_concentration(sheet) if sheet.concentrating_briefly else Outcome(sheet)
    if sheet.hp:
        return Outcome(sheet.with_status(Status.STANDING))
    needed = sheet.wakes_in or context.dice(4)
    if hours < needed:
        return Outcome(sheet.but(wakes_in=needed - hours))
    return happened(gaining(sheet, context, 1), "came_round", hours=needed)


def short_rest_hours(context: Context) -> int:
    return int(context.settings["short_rest_hours"])


def short_rest(sheet: FifthSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[FifthSheet], int]:
    """Spends a Hit Die for each of the plan's rolls. With none, their player can spend them one at a time after it."""
    if plan.rolls and not sheet.hp:
        raise Refusal(f"{sheet.name} begins the rest at 0 HP, and can spend no Hit Dice.", "rest", field="rolls")
    if len(plan.rolls) > sheet.hit_dice:
        raise Refusal(f"{sheet.name} has {hit_dice_in_words(sheet.hit_dice)} left.", "rest", field="rolls")
    outcome = wait(sheet, context, short_rest_hours(context))
    for roll in plan.rolls:
        outcome = outcome.then(_spend(outcome.sheet, context, roll, "rolls"))
    may_spend = sheet.hp > 0 and not plan.rolls and _has_use_for_a_hit_die(outcome.sheet, context)
    return outcome.then(Outcome(outcome.sheet.but(spending_hit_dice=may_spend))), 1


def hit_dice_in_words(count: int) -> str:
    return "1 Hit Die" if count == 1 else f"{count} Hit Dice"


def _has_use_for_a_hit_die(sheet: FifthSheet, context: Context) -> bool:
    return sheet.hit_dice > 0 and sheet.hp < sheet.maximum(edition_of(context))


def may_spend_a_hit_die(sheet: FifthSheet, context: Context) -> bool:
    return sheet.spending_hit_dice and sheet.conscious and _has_use_for_a_hit_die(sheet, context)


def spend_hit_die(sheet: FifthSheet, context: Context, roll: Typed) -> Outcome[FifthSheet]:
    if not may_spend_a_hit_die(sheet, context):
        raise Refusal(f"{sheet.name} can spend a Hit Die only just after a short rest, while hurt.", "rest")
    return _spend(sheet, context, roll, "roll")


def keep_hit_dice(sheet: FifthSheet, context: Context) -> Outcome[FifthSheet]:
    if not sheet.spending_hit_dice:
        raise Refusal(f"{sheet.name}'s short rest is over already.", "rest")
    return happened(sheet.but(spending_hit_dice=False), "kept_hit_dice", left=sheet.hit_dice)


def _spend(sheet: FifthSheet, context: Context, roll: Typed, field: str) -> Outcome[FifthSheet]:
    bonus = sheet.modifier("con")
    thrown = throw(sheet.hit_die, roll, context.dice, [("CON", bonus)], field)
    amount = max(thrown.total, edition_of(context).least_from_a_hit_die)
    after = gaining(sheet, context, amount).but(hit_dice=sheet.hit_dice - 1)
    facts = thrown.facts | {"bonus": bonus, "left": after.hit_dice}
    return happened(after, "hit_die", hp=after.hp - sheet.hp, **facts)


def long_rests(sheet: FifthSheet, context: Context, days: int, plan: RestPlan) -> tuple[Outcome[FifthSheet], int]:
    asleep = _without_any_concentration(sheet)
    waited = asleep.then(wait(asleep.sheet, context, 24))
    needed = context.settings["long_rest_nights"]
    # The setting may have been lowered since those nights were counted.
    counted_nights = min(sheet.nights, needed - 1)
    rests, nights = divmod(counted_nights + days, needed)
    after, useful = waited.sheet, 0
    while useful < rests and (rested := _after_a_long_rest(after, context)) != after:
        after, useful = rested, useful + 1
    outcome = waited.then(Outcome(after.but(nights=nights)))
    if not useful:
        return outcome, 0 if sheet.conscious else 1
    gains = {
        "hp": after.hp - waited.sheet.hp,
        "hit_dice": after.hit_dice - sheet.hit_dice,
        "exhaustion": sheet.exhaustion - after.exhaustion,
    }
    return outcome.then(happened(outcome.sheet, "long_rest", **gains)), useful * needed - counted_nights


def _without_any_concentration(sheet: FifthSheet) -> Outcome[FifthSheet]:
    """A night ends their own, and frees them from anyone else's, even a creature's that was left in an old fight."""
    outcome = end_concentration(sheet)
    return outcome.then(untied(outcome.sheet, lambda holder: True))


def finishes_a_long_rest(sheet: FifthSheet, context: Context, days: int) -> bool:
    return bool(sheet.nights + days >= context.settings["long_rest_nights"])


def _after_a_long_rest(sheet: FifthSheet, context: Context) -> FifthSheet:
    edition = edition_of(context)
    regained = sheet.level if edition.regains_all_hit_dice else max(sheet.level // 2, 1)
    sheet = sheet.but(
        withered=0,
        temp_hp=0,
        exhaustion=max(sheet.exhaustion - 1, 0),
        hit_dice=min(sheet.hit_dice + regained, sheet.level),
    )
    return sheet.but(hp=sheet.maximum(edition))


def time_to_recover(sheet: FifthSheet, context: Context) -> str:
    """Until HP, the maximum and exhaustion are all mended."""
    if sheet.hp == sheet.max_hp and not sheet.exhaustion:
        return ""
    needed = context.settings["long_rest_nights"]
    nights = max(sheet.exhaustion, 1) * needed - min(sheet.nights, needed - 1)
    return f"Healed in {counted(nights, 'night')}"
