"""Rolls that the rules called for, and that nobody has made yet."""

from engine.action import Action
from engine.common_fields import OWED
from engine.display import Offer
from engine.fields import Field
from engine.outcome import Outcome, happened
from engine.refusal import Refusal
from engine.sheet.sheet import SCAR, Owed, S, Sheet
from engine.text.words import counted


def oldest_owed(sheet: S, seen: int | None) -> tuple[Owed, S]:
    """Returns the roll to answer, and the sheet without it. `seen` is the roll that the page showed."""
    if not sheet.owed:
        raise Refusal(f"{sheet.name} owes no roll.", "owed")
    if seen not in (None, sheet.owed[0].id):
        raise Refusal("That roll has been answered already.", "owed")
    return sheet.owed[0], sheet.but(owed=sheet.owed[1:])


def dismiss(sheet: S, context: object, owed: int | None) -> Outcome[S]:
    roll, sheet = oldest_owed(sheet, owed)
    return happened(sheet, "dismissed", roll=sheet.roll_name(roll))


def owed_offer(sheet: Sheet, fields: tuple[Field, ...], hint: str = "") -> Offer:
    roll, *waiting = sheet.owed
    note = f"Owes a {sheet.roll_name(roll)}{hint}"
    if waiting:
        note += f" ({counted(len(waiting), 'more roll')} after it)"
    return Offer("roll", "Enter", urgent=True, note=note, fields=fields, fixed={"owed": roll.id})


def dying_or_owing(sheet: Sheet) -> str:
    """Returns what stops time passing in most games. A scar can wait."""
    if sheet.dying:
        return "is dying"
    for roll in sheet.owed:
        if roll.kind != SCAR:
            return f"owes a {sheet.roll_name(roll)}"
    return ""


DISMISS = Action("dismiss", "Dismiss the roll", dismiss, (OWED,), gm_only=True)
