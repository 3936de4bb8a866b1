"""The kinds of creature in a fight."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import median_low
from string import digits

from engine.fight.fight import Fight
from engine.sheet.sheet import Role, Sheet
from engine.text.words import folded, without_mark


@dataclass(frozen=True)
class CreatureKind:
    """The GM's living characters of one side, name and attacks, however they were added and whatever HP they rolled."""

    name: str
    # In the order in which they entered.
    members: tuple[Sheet, ...]

    @property
    def keys(self) -> tuple[int, ...]:
        return tuple(each.key for each in self.members)

    @property
    def typical(self) -> Sheet:
        """The first member with the median maximum HP."""
        median = median_low(each.max_hp for each in self.members)
        return next(each for each in self.members if each.max_hp == median)

    @property
    def total_hp(self) -> int:
        return sum(each.max_hp for each in self.members)


def kinds(fight: Fight) -> list[CreatureKind]:
    """Returns those with the most HP first."""
    alike: dict[Hashable, list[Sheet]] = {}
    for sheet in fight.sheets.values():
        if sheet.role is not Role.HERO and not sheet.dead:
            attacks = frozenset(attack.name for attack in sheet.attacks)
            alike.setdefault((folded(_unnumbered(sheet)), sheet.ally, attacks), []).append(sheet)
    found = [CreatureKind(_unnumbered(members[0]), tuple(members)) for members in alike.values()]
    return sorted(found, key=lambda kind: kind.total_hp, reverse=True)


def kind_of(fight: Fight, key: int) -> CreatureKind:
    """It has no members if that character has left."""
    return next((kind for kind in kinds(fight) if key in kind.keys), CreatureKind("", ()))


def _unnumbered(sheet: Sheet) -> str:
    """A roster's may have a number with no space before it."""
    return without_mark(sheet.name).rstrip(digits) or sheet.name


def in_group_of(fight: Fight, model: int, keys: Sequence[int]) -> Fight:
    """Returns it with these newcomers at the end of the model's group, if they have one."""
    if model in fight.groups:
        fight = fight.but(groups={**fight.groups, **dict.fromkeys(keys, fight.groups[model])})
        others = [key for key in fight.order if key not in keys]
        place = max(others.index(key) for key in fight.members(model) if key not in keys) + 1
        return fight.but(order=(*others[:place], *keys, *others[place:]))
    return fight
