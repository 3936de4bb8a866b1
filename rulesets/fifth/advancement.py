"""What a new level changes."""

from engine.fields import Values
from engine.sheet.advancement import Advancement
from rulesets.fifth.sheet import ABILITIES, BONUSES, FifthSheet, modifier_of


def _proficiency(level: int) -> int:
    return 2 + (min(level, 20) - 1) // 4


def _after_a_level(sheet: FifthSheet, raised: Values) -> Values:
    """Each level gives the Hit Die's fixed value. A bonus that has just their proficiency in it keeps up with that."""
    con = modifier_of(raised["con"])
    for_new_levels = (raised["level"] - sheet.level) * max(sheet.hit_die // 2 + 1 + con, 1)
    for_old_levels = sheet.level * (con - sheet.modifier("con"))
    values = {"max_hp": max(sheet.max_hp + for_new_levels + for_old_levels, 1)}
    for name, ability in BONUSES.items():
        if getattr(sheet, name) == sheet.modifier(ability) + _proficiency(sheet.level):
            values[name] = modifier_of(raised[ability]) + _proficiency(raised["level"])
    return values


ADVANCEMENT = Advancement(raised=("level", *ABILITIES), worked_out=("max_hp",), follow=_after_a_level)
