"""The actions that every game has, and when they are offered."""

from collections.abc import Iterator

from engine.display import Offer
from engine.sheet.conditions import ADD_CONDITION, END_CONDITION
from engine.sheet.effects import ADD_EFFECT, END_EFFECT
from engine.sheet.owed import DISMISS
from engine.sheet.sheet import Sheet

COMMON_ACTIONS = (ADD_EFFECT, END_EFFECT, DISMISS, ADD_CONDITION, END_CONDITION)


def common_offers(sheet: Sheet) -> Iterator[Offer]:
    yield Offer("damage")
    yield Offer("condition")
    names = [each.name.casefold() for each in sheet.conditions]
    for condition in sheet.conditions:
        is_one_of_several = condition.given_by and names.count(condition.name.casefold()) > 1
        cause = f", from {condition.given_by}" if is_one_of_several else ""
        yield Offer("end_condition", f"End {condition.name}{cause}", fixed={"condition": condition.id})
    yield Offer("effect")
    for effect in sheet.effects:
        yield Offer("end_effect", f"End {effect.name}", fixed={"effect": effect.id})
    if sheet.owed:
        roll = sheet.owed[0]
        yield Offer("dismiss", f"Dismiss the {sheet.roll_name(roll)}", fixed={"owed": roll.id})
