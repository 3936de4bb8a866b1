"""How the forecast plays fifth edition."""

from engine.tactics import HP_AND_USES, Tactics
from rulesets.fifth.sheet import FifthSheet


def _unplayed(sheet: FifthSheet) -> list[str]:
    if not sheet.concentrating:
        return []
    return [f"{sheet.name}'s {sheet.concentrating} counts only through the conditions and effects tied to it."]


TACTICS = Tactics(
    stabilize=lambda helper, sheet: {},
    assumptions=(
        "Helpers stabilize with a Medicine check.",
        "Reactions, bonus actions and legendary actions are played only if they are written as attacks.",
    ),
    unplayed=_unplayed,
    rolls_ignore=(*HP_AND_USES, "temp_hp", "successes", "failures"),
)
