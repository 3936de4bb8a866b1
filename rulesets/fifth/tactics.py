"""How the forecast plays fifth edition."""

from collections.abc import Iterator
from functools import lru_cache

from engine.bestiary.book_text import lines_of
from engine.forecast.tactics import Tactics
from engine.limits import MOST_COMBATANTS
from engine.text.words import listed, without_mark
from rulesets.fifth.bestiary.attacks import harms_after_a_save
from rulesets.fifth.bestiary.features import read_features
from rulesets.fifth.sheet import FifthSheet

_IN_A_STAT_BLOCK = ("legendary actions", "lair actions", "reactions", "spellcasting", "regeneration", "pack tactics")


# A page asks again for each creature every time the figures sharpen.
@lru_cache(maxsize=MOST_COMBATANTS)
def _left_out(text: str) -> tuple[str, ...]:
    riders = (each.name for each in read_features(lines_of(text)) if harms_after_a_save(each.text))
    return (
        *(each for each in _IN_A_STAT_BLOCK if each in text.lower()),
        *(f"the damage after a save in {name.partition('(')[0].strip() or 'an attack'}" for name in riders),
    )


def _unplayed(sheet: FifthSheet, text: str) -> Iterator[str]:
    if sheet.concentrating:
        yield f"{sheet.name}'s {sheet.concentrating} counts only through the conditions and effects tied to it."
    if found := _left_out(text):
        # With no number, so that a group has one sentence.
        yield f"Not played for {without_mark(sheet.name)}: {listed(list(found))}."


TACTICS = Tactics(
    stabilize=lambda helper, sheet: {},
    is_out=lambda sheet: sheet.has("petrified"),
    assumptions=(
        "Helpers stabilize with a Medicine check. Whoever is Petrified is out of the fight.",
        "Reactions, bonus actions and legendary actions are not played.",
    ),
    unplayed=_unplayed,
)
