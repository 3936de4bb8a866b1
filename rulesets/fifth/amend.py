"""The GM's word on a fifth-edition character."""

from engine.fields import Values
from engine.refusal import Refusal
from engine.sheet.corrections import agreeing_with_hp, with_changes
from engine.sheet.sheet import Status
from rulesets.fifth.editions import Edition
from rulesets.fifth.health.concentration import end_concentration
from rulesets.fifth.health.harm import can_rise
from rulesets.fifth.sheet import BONUSES, DEADLY_EXHAUSTION, FifthSheet

HIGHEST_BONUS = 99


def amend(before: FifthSheet, edition: Edition, changes: Values) -> FifthSheet:
    sheet = with_changes(before, changes, [("withered", "max_hp")])
    sheet = _with_what_follows(before, sheet.but(hit_die=int(sheet.hit_die)), changes)
    maximum = sheet.maximum(edition)
    if changes.get("hp", 0) > maximum:
        raise Refusal(f"That is more than {sheet.name}'s maximum of {maximum}.", "corrections", field="hp")
    if not sheet.dead and sheet.exhaustion == DEADLY_EXHAUSTION:
        raise Refusal("Nobody lives with six levels of exhaustion.", "corrections", field="exhaustion")
    if not sheet.dead and not maximum:
        raise Refusal("Nobody lives with a maximum of 0 HP.", "corrections", field="withered")
    sheet = agreeing_with_hp(before, sheet.but(hp=min(sheet.hp, maximum)), changes, at_zero=Status.DYING)
    if not sheet.dying:
        wakes_in = sheet.wakes_in if (sheet.status, sheet.hp) == (before.status, 0) else None
        rising = sheet.rising and can_rise(sheet) and (sheet.status, sheet.hp) == (Status.UNCONSCIOUS, 0)
        sheet = sheet.with_status(sheet.status).but(wakes_in=wakes_in, rising=rising)
    return sheet if sheet.is_alert else end_concentration(sheet).sheet


def _with_what_follows(before: FifthSheet, sheet: FifthSheet, changes: Values) -> FifthSheet:
    """A bonus moves with its ability, so that it keeps any proficiency. Hit Dice come with levels."""
    values = {}
    for name, ability in BONUSES.items():
        if name not in changes:
            moved = getattr(sheet, name) + sheet.modifier(ability) - before.modifier(ability)
            values[name] = max(min(moved, HIGHEST_BONUS), -HIGHEST_BONUS)
        elif changes[name] is None:
            values[name] = sheet.modifier(ability)
    if changes.get("hit_dice") is None:
        left = sheet.level if "hit_dice" in changes else before.hit_dice + max(sheet.level - before.level, 0)
        values["hit_dice"] = min(left, sheet.level)
    elif sheet.hit_dice > sheet.level:
        raise Refusal(f"That is more than {sheet.name}'s level of {sheet.level}.", "corrections", field="hit_dice")
    return sheet.but(**values)
