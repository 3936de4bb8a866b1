"""How the forecast plays fifth edition."""

from collections.abc import Iterator

from engine.tactics import HP_AND_USES, Tactics
from engine.words import listed, without_mark
from rulesets.fifth.sheet import FifthSheet

_IN_A_STAT_BLOCK = ("legendary actions", "lair actions", "reactions", "spellcasting", "regeneration", "pack tactics")


def _unplayed(sheet: FifthSheet, text: str) -> Iterator[str]:
    if sheet.concentrating:
        yield f"{sheet.name}'s {sheet.concentrating} counts only through the conditions and effects tied to it."
    if found := [each for each in _IN_A_STAT_BLOCK if each in text.lower()]:
        # With no number, so that a group has one sentence.
        yield f"Not played for {without_mark(sheet.name)}: {listed(found)}."


TACTICS = Tactics(
    stabilize=lambda helper, sheet: {},
    assumptions=(
        "Helpers stabilize with a Medicine check.",
        "Reactions, bonus actions and legendary actions are played only if they are written as attacks.",
    ),
    unplayed=_unplayed,
    rolls_ignore=(*HP_AND_USES, "temp_hp", "successes", "failures"),
)
