"""Where the two editions differ."""

from dataclasses import dataclass

from engine.context import Context
from engine.limits import LARGEST_IN_PLAY


@dataclass(frozen=True, kw_only=True, eq=False)
class Edition:
    id: str
    label: str
    # What each level of exhaustion takes off a d20.
    exhaustion_penalty: int
    # Whether exhaustion instead gives disadvantage, and from the fourth level halves the maximum HP.
    exhaustion_in_steps: bool
    highest_concentration_save: int
    spared_hp: int
    least_from_a_hit_die: int
    regains_all_hit_dice: bool
    has_bloodied: bool
    # Whether being incapacitated or invisible changes the initiative roll.
    conditions_change_initiative: bool
    # The type of damage that the petrified do not take at all, if there is one.
    petrified_are_immune_to: str | None


EDITION_2024 = Edition(
    id="5e-2024",
    label="Fifth edition (2024)",
    exhaustion_penalty=2,
    exhaustion_in_steps=False,
    highest_concentration_save=30,
    spared_hp=1,
    least_from_a_hit_die=1,
    regains_all_hit_dice=True,
    has_bloodied=True,
    conditions_change_initiative=True,
    petrified_are_immune_to=None,
)
EDITION_2014 = Edition(
    id="5e-2014",
    label="Fifth edition (2014)",
    exhaustion_penalty=0,
    exhaustion_in_steps=True,
    highest_concentration_save=LARGEST_IN_PLAY,
    spared_hp=0,
    least_from_a_hit_die=0,
    regains_all_hit_dice=False,
    has_bloodied=False,
    conditions_change_initiative=False,
    petrified_are_immune_to="poison",
)
_EDITIONS = {edition.id: edition for edition in (EDITION_2024, EDITION_2014)}


def edition_of(context: Context) -> Edition:
    return _EDITIONS[context.ruleset]
