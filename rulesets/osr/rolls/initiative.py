"""A d6 for each hero and ally, and one for all their enemies."""

from engine.fight.rules import Initiative, Roller, own_die
from engine.sheet.sheet import Sheet

_ENEMIES = Roller("enemies", "The enemies' die", kept=True)


def _roller(sheet: Sheet) -> Roller:
    return own_die(sheet) if sheet.of_the_party else _ENEMIES


D6_BY_SIDE = Initiative(
    sides=lambda context: 6, roller=_roller, each_round=lambda context: context.settings["reroll_initiative"]
)
