"""What sets each class apart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rulesets.fifth.classes import casters, gear, slots, spell_lists, warriors
from rulesets.fifth.classes.adventurer import Adventurer, Gains

# The standard array, with one more in each of the first three.
_FIRST_SCORES = (16, 15, 14, 12, 10, 8)
_HIGHEST_SCORE = 20
_EXTRA_ATTACK = {1: 1, 5: 2}


@dataclass(frozen=True, kw_only=True)
class CharacterClass:
    hit_die: int
    saves: tuple[str, str]
    # From the best down.
    abilities: tuple[str, ...]
    # The levels that give two points of ability scores.
    increases: tuple[int, ...] = (4, 8, 12, 16, 19)
    armor_class: Callable[[Adventurer], int]
    weapons: tuple[gear.Weapon, ...]
    # How many attacks the Attack action gives, from each level on.
    times: Mapping[int, int] = field(default_factory=lambda: {1: 1})
    add_features: Callable[[Adventurer, Gains], None]
    casts_with: str = ""
    slots: Callable[[Adventurer], list[str]] = slots.no_slots
    spells: Mapping[int, tuple[str, ...]] = field(default_factory=dict)


CLASSES = {
    "barbarian": CharacterClass(
        hit_die=12,
        saves=("str", "con"),
        abilities=("str", "con", "dex", "wis", "cha", "int"),
        armor_class=gear.barbarians_hide,
        weapons=(gear.GREATAXE, gear.JAVELIN),
        times=_EXTRA_ATTACK,
        add_features=warriors.barbarian,
    ),
    "bard": CharacterClass(
        hit_die=8,
        saves=("dex", "cha"),
        abilities=("cha", "dex", "con", "wis", "int", "str"),
        armor_class=gear.light_armor,
        weapons=(gear.DAGGER,),
        add_features=casters.bard,
        casts_with="cha",
        slots=slots.full_caster,
        spells=spell_lists.BARD,
    ),
    "cleric": CharacterClass(
        hit_die=8,
        saves=("wis", "cha"),
        abilities=("wis", "con", "dex", "str", "cha", "int"),
        armor_class=gear.medium_armor_and_shield,
        weapons=(gear.MACE,),
        add_features=casters.cleric,
        casts_with="wis",
        slots=slots.full_caster,
        spells=spell_lists.CLERIC,
    ),
    "druid": CharacterClass(
        hit_die=8,
        saves=("int", "wis"),
        abilities=("wis", "con", "dex", "int", "cha", "str"),
        armor_class=gear.light_armor_and_shield,
        weapons=(gear.DAGGER,),
        add_features=casters.druid,
        casts_with="wis",
        slots=slots.full_caster,
        spells=spell_lists.DRUID,
    ),
    "fighter": CharacterClass(
        hit_die=10,
        saves=("str", "con"),
        abilities=("str", "con", "dex", "wis", "cha", "int"),
        increases=(4, 6, 8, 12, 14, 16, 19),
        armor_class=gear.fighters_armor,
        weapons=(gear.GREATSWORD, gear.JAVELIN),
        times={1: 1, 5: 2, 11: 3, 20: 4},
        add_features=warriors.fighter,
    ),
    "monk": CharacterClass(
        hit_die=8,
        saves=("str", "dex"),
        abilities=("dex", "wis", "con", "str", "int", "cha"),
        armor_class=gear.monks_poise,
        weapons=(gear.MONKS_STAFF,),
        times=_EXTRA_ATTACK,
        add_features=warriors.monk,
    ),
    "paladin": CharacterClass(
        hit_die=10,
        saves=("wis", "cha"),
        abilities=("str", "cha", "con", "wis", "dex", "int"),
        armor_class=gear.paladins_armor,
        weapons=(gear.LONGSWORD, gear.JAVELIN),
        times=_EXTRA_ATTACK,
        add_features=warriors.paladin,
        casts_with="cha",
        slots=slots.half_caster,
        spells=spell_lists.PALADIN,
    ),
    "ranger": CharacterClass(
        hit_die=10,
        saves=("str", "dex"),
        abilities=("dex", "wis", "con", "str", "int", "cha"),
        armor_class=gear.light_armor,
        weapons=(gear.LONGBOW, gear.SHORTSWORD),
        times=_EXTRA_ATTACK,
        add_features=warriors.ranger,
        casts_with="wis",
        slots=slots.half_caster,
        spells=spell_lists.RANGER,
    ),
    "rogue": CharacterClass(
        hit_die=8,
        saves=("dex", "int"),
        abilities=("dex", "con", "int", "wis", "cha", "str"),
        increases=(4, 8, 10, 12, 16, 19),
        armor_class=gear.light_armor,
        weapons=(gear.RAPIER, gear.SHORTBOW),
        add_features=warriors.rogue,
    ),
    "sorcerer": CharacterClass(
        hit_die=6,
        saves=("con", "cha"),
        abilities=("cha", "con", "dex", "wis", "int", "str"),
        armor_class=gear.dragons_scales,
        weapons=(gear.DAGGER,),
        add_features=casters.sorcerer,
        casts_with="cha",
        slots=slots.full_caster,
        spells=spell_lists.SORCERER,
    ),
    "warlock": CharacterClass(
        hit_die=8,
        saves=("wis", "cha"),
        abilities=("cha", "con", "dex", "wis", "int", "str"),
        armor_class=gear.light_armor,
        weapons=(gear.DAGGER,),
        add_features=casters.warlock,
        casts_with="cha",
        slots=slots.pact_magic,
        spells=spell_lists.WARLOCK,
    ),
    "wizard": CharacterClass(
        hit_die=6,
        saves=("int", "wis"),
        abilities=("int", "con", "dex", "wis", "cha", "str"),
        armor_class=gear.mage_armor,
        weapons=(gear.DAGGER,),
        add_features=casters.wizard,
        casts_with="int",
        slots=slots.full_caster,
        spells=spell_lists.WIZARD,
    ),
}


def usual_scores(class_name: str, level: int, *, is_2024: bool) -> dict[str, int]:
    """Each point of an increase goes to the best ability that has room for it."""
    chosen = CLASSES[class_name]
    scores = dict(zip(chosen.abilities, _FIRST_SCORES, strict=True))
    for _ in range(2 * sum(level >= each for each in chosen.increases)):
        scores[next(name for name in scores if scores[name] < _HIGHEST_SCORE)] += 1
    # Primal Champion, and Body and Mind.
    if level >= 20 and (class_name == "barbarian" or (class_name == "monk" and is_2024)):
        for name in chosen.abilities[:2]:
            scores[name] += 4
    return scores
