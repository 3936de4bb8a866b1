"""The action with which whoever controls a character lists their spells."""

from collections.abc import Iterator
from typing import Any

from engine.action import Action
from engine.attacks.written.editing import with_attacks
from engine.context import Context
from engine.display import Offer
from engine.outcome import Outcome, happened
from engine.text.words import with_sign
from rulesets.fifth.sheet import FifthSheet
from rulesets.fifth.spells.casters import caster_of
from rulesets.fifth.spells.entries import CASTING_NUMBERS, SPELLS

_FIELDS = tuple(each.but(more=False) for each in (SPELLS, *CASTING_NUMBERS))


def _set_spells(sheet: FifthSheet, context: Context, **values: Any) -> Outcome[FifthSheet]:
    return happened(with_attacks(sheet.but(**values), sheet.attacks), "spells_written", spells=list(values["spells"]))


EDIT_SPELLS = Action("spells", "Edit spells", _set_spells, _FIELDS)


def is_a_caster(sheet: FifthSheet) -> bool:
    return any(getattr(sheet, each.name) not in (None, ()) for each in _FIELDS)


def spell_offers(sheet: FifthSheet) -> Iterator[Offer]:
    """Someone's first spell is added from the form for a new attack, so that a fighter's menu has no word of them."""
    if is_a_caster(sheet):
        fields = tuple(each.but(default=getattr(sheet, each.name)) for each in _FIELDS)
        yield Offer("spells", fields=fields)


def casting_in_words(sheet: FifthSheet) -> str:
    caster = caster_of(sheet)
    return f"DC {caster.dc}, {with_sign(caster.bonus)} to hit"
