"""Spell slots, as lines of counters."""

from rulesets.fifth.classes.adventurer import Adventurer

# For each level of a full caster, the slots of level 1 and up.
_SLOTS = {
    0: (),
    1: (2,),
    2: (3,),
    3: (4, 2),
    4: (4, 3),
    5: (4, 3, 2),
    6: (4, 3, 3),
    7: (4, 3, 3, 1),
    8: (4, 3, 3, 2),
    9: (4, 3, 3, 3, 1),
    10: (4, 3, 3, 3, 2),
    11: (4, 3, 3, 3, 2, 1),
    12: (4, 3, 3, 3, 2, 1),
    13: (4, 3, 3, 3, 2, 1, 1),
    14: (4, 3, 3, 3, 2, 1, 1),
    15: (4, 3, 3, 3, 2, 1, 1, 1),
    16: (4, 3, 3, 3, 2, 1, 1, 1),
    17: (4, 3, 3, 3, 2, 1, 1, 1, 1),
    18: (4, 3, 3, 3, 3, 1, 1, 1, 1),
    19: (4, 3, 3, 3, 3, 2, 1, 1, 1),
    20: (4, 3, 3, 3, 3, 2, 2, 1, 1),
}


def _slots_at(caster_level: int) -> list[str]:
    return [f"Level {level} slots {count}, each night" for level, count in enumerate(_SLOTS[caster_level], 1)]


def no_slots(hero: Adventurer) -> list[str]:
    return []


def full_caster(hero: Adventurer) -> list[str]:
    return _slots_at(hero.level)


def half_caster(hero: Adventurer) -> list[str]:
    return _slots_at((hero.level + 1) // 2 if hero.level >= 2 or hero.is_2024 else 0)


def pact_magic(hero: Adventurer) -> list[str]:
    level, count = min((hero.level + 1) // 2, 5), hero.by_level({1: 1, 2: 2, 11: 3, 17: 4})
    return [f"Level {level} pact slots {count}, each short rest"]
