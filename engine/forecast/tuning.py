"""The same fight with fewer or more of one kind of enemy."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import median_low
from string import digits

from engine.fight import turns
from engine.fight.fight import Fight
from engine.limits import MOST_COMBATANTS
from engine.sheet.sheet import Sheet
from engine.text.words import without_mark


@dataclass(frozen=True)
class Crowd:
    """Enemies that were added together, or else are alike in all but the number in their names."""

    name: str
    # In the order in which they entered.
    keys: tuple[int, ...]


def crowds(fight: Fight) -> list[Crowd]:
    """Returns the largest first. A villain is one of a kind, unless added as a group."""
    found: dict[Hashable, list[Sheet]] = {}
    for key, sheet in fight.sheets.items():
        if not sheet.of_the_party and not sheet.dead and (sheet.is_npc or key in fight.groups):
            kind = fight.groups.get(key) or repr(fight.ruleset.creation_values(sheet) | {"name": _unnumbered(sheet)})
            found.setdefault(kind, []).append(sheet)
    largest_first = sorted(found.values(), key=len, reverse=True)
    return [Crowd(_unnumbered(sheets[0]), tuple(each.key for each in sheets)) for sheets in largest_first]


def _unnumbered(sheet: Sheet) -> str:
    """A roster's may have a number with no space before it."""
    return without_mark(sheet.name).rstrip(digits) or sheet.name


def sizes_to_try(fight: Fight, crowd: Crowd) -> list[int]:
    """Returns up to five, with the present one. They are further apart for a large crowd."""
    size = len(crowd.keys)
    step = max(size // 6, 1)
    fewest = size - step * min(2, (size - 1) // step)
    most = size + MOST_COMBATANTS - len(fight.order)
    return [each for each in range(fewest, fewest + 5 * step, step) if each <= most]


def typical(fight: Fight, crowd: Crowd) -> int:
    """Returns the first member with the median maximum HP, since each may have rolled their own."""
    max_hps = [fight.sheets[key].max_hp for key in crowd.keys]
    return crowd.keys[max_hps.index(median_low(max_hps))]


def resized(fight: Fight, crowd: Crowd, size: int) -> Fight:
    """The last to enter leave first. Newcomers are unhurt copies of the typical member, and join their group."""
    for key in crowd.keys[size:]:
        fight = turns.leave(fight, key).fight
    if size <= len(crowd.keys):
        return fight
    model = typical(fight, crowd)
    copy = fight.ruleset.new_sheet(fight.ruleset.creation_values(fight.sheets[model]))
    first_new_key = max(fight.sheets) + 1
    keys = range(first_new_key, first_new_key + size - len(crowd.keys))
    fight = turns.join(fight, [(copy.but(key=key), fight.initiatives[model]) for key in keys]).fight
    return in_group_of(fight, model, keys)


def in_group_of(fight: Fight, model: int, keys: Sequence[int]) -> Fight:
    """Returns it with these newcomers at the end of the model's group, if they have one."""
    if model in fight.groups:
        fight = fight.but(groups={**fight.groups, **dict.fromkeys(keys, fight.groups[model])})
        others = [key for key in fight.order if key not in keys]
        place = max(others.index(key) for key in fight.members(model) if key not in keys) + 1
        return fight.but(order=(*others[:place], *keys, *others[place:]))
    return fight
