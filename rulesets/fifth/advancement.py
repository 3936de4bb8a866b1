"""What a new level changes."""

from functools import partial

from engine.fields import Values
from engine.sheet.advancement import Advancement
from rulesets.fifth.classes import features
from rulesets.fifth.classes.adventurer import proficiency_at
from rulesets.fifth.classes.carrying import carry_along, scores_at, scores_of
from rulesets.fifth.editions import Edition
from rulesets.fifth.sheet import ABILITIES, BONUSES, FifthSheet, modifier_of


def _after_a_level(sheet: FifthSheet, raised: Values, edition: Edition) -> Values:
    """A bonus that has just their proficiency in it keeps up with that."""
    values = {"max_hp": max(sheet.max_hp + _more_hp(sheet, raised, edition), 1)}
    for name, ability in BONUSES.items():
        if getattr(sheet, name) == sheet.modifier(ability) + proficiency_at(sheet.level):
            values[name] = modifier_of(raised[ability]) + proficiency_at(raised["level"])
    return values


def _more_hp(sheet: FifthSheet, raised: Values, edition: Edition) -> int:
    """Each level gives the Hit Die's fixed value, and a class may give more."""
    if sheet.class_name:
        old = features(sheet.class_name, sheet.level, scores_of(sheet), edition)
        if old.hit_die == sheet.hit_die:
            return features(sheet.class_name, raised["level"], raised, edition).max_hp - old.max_hp
    con = modifier_of(raised["con"])
    for_new_levels = (raised["level"] - sheet.level) * max(sheet.hit_die // 2 + 1 + con, 1)
    return int(for_new_levels + sheet.level * (con - sheet.modifier("con")))


def _usual_increases(sheet: FifthSheet, raised: Values, edition: Edition) -> Values:
    """Whoever raises a score themselves has chosen their increase."""
    if not sheet.class_name or any(raised[name] != score for name, score in scores_of(sheet).items()):
        return {}
    return scores_at(sheet, sheet.class_name, raised["level"], edition)


def advancement(edition: Edition) -> Advancement:
    return Advancement(
        raised=("level", *ABILITIES),
        worked_out=("max_hp",),
        follow=partial(_after_a_level, edition=edition),
        rise_too=partial(_usual_increases, edition=edition),
        carry_along=partial(carry_along, edition=edition),
    )
