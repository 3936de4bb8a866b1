"""How the forecast plays fifth edition."""

from collections.abc import Iterator

from engine.forecast.tactics import Tactics
from engine.text.words import listed, without_mark
from rulesets.fifth.sheet import PACK_TACTICS, FifthSheet


def _only_in_the_text(sheet: FifthSheet, text: str) -> list[str]:
    """A creature that was typed in, or imported before 0.5.0, has no list of what was left out."""
    on_the_sheet = {
        "legendary actions": sheet.legendary_actions,
        "lair actions": False,
        "spellcasting": sheet.spells or sheet.spell_dc,
        "regeneration": sheet.regeneration,
        PACK_TACTICS: PACK_TACTICS in sheet.traits,
    }
    # A shapechanger is said to keep its lair actions, whether or not it has any.
    text = text.lower().replace(", lair actions,", "")
    return [name for name, is_there in on_the_sheet.items() if not is_there and name in text]


def _unplayed(sheet: FifthSheet, text: str) -> Iterator[str]:
    if sheet.concentrating:
        yield f"{sheet.name}'s {sheet.concentrating} counts only through the conditions and effects tied to it."
    if not sheet.left_out and (found := _only_in_the_text(sheet, text)):
        # With no number, so that a group has one sentence.
        yield f"Not played for {without_mark(sheet.name)}: {listed(found)}."


def _slots_left(sheet: FifthSheet) -> int:
    return sum(each.value for each in sheet.counters if each.slot_level)


TACTICS = Tactics(
    costs=lambda before, after: {"spell slots": _slots_left(before) - _slots_left(after)},
    stabilize=lambda helper, sheet: {},
    is_out=lambda sheet: sheet.has("petrified"),
    assumptions=(
        "Helpers stabilize with a Medicine check. Whoever is Petrified is out of the fight.",
        "Reactions, bonus actions and legendary actions are not played.",
    ),
    unplayed=_unplayed,
)
