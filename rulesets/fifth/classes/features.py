"""All that one class gives at one level, to someone with these scores and weapons."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from engine.attacks.attack import APART, Attack
from engine.counters.counter import Counter
from engine.counters.lines import COUNTERS
from rulesets.fifth.attack_fields import ATTACKS
from rulesets.fifth.classes.adventurer import HIGHEST_LEVEL, Adventurer, Gains, plus
from rulesets.fifth.classes.gear import MONKS_STAFF, Weapon
from rulesets.fifth.classes.left_out import LEFT_OUT_2014, LEFT_OUT_2024
from rulesets.fifth.classes.table import CLASSES
from rulesets.fifth.classes.warriors import martial_arts_die
from rulesets.fifth.editions import EDITION_2024, Edition
from rulesets.fifth.sheet import ABILITIES

_ARCHERY = 2
_OF_WEAPONS = ("bludgeoning", "piercing", "slashing")


@dataclass(frozen=True, kw_only=True)
class Features:
    hit_die: int
    max_hp: int
    armor_class: int
    # The bonus to each ability's save.
    saves: Mapping[str, int]
    # How many attacks the Attack action gives, and the weapons, each made so often.
    times: int
    weapons: tuple[Attack, ...]
    # All the other attacks, riders too.
    attacks: tuple[Attack, ...]
    # Without the spell slots, which someone with several classes has by another table.
    counters: tuple[Counter, ...]
    slots: tuple[Counter, ...]
    spells: tuple[str, ...]
    spell_bonus: int | None
    spell_dc: int | None
    spell_mod: int | None
    traits: tuple[str, ...]
    resist: tuple[str, ...]
    immune: tuple[str, ...]
    left_out: tuple[str, ...]


def features(
    class_name: str,
    level: int,
    scores: Mapping[str, int],
    edition: Edition,
    *,
    total_level: int | None = None,
    weapons: Iterable[Attack] | None = None,
) -> Features:
    """`level` is that in this class. Without `weapons` of their own, they have the class's usual ones."""
    chosen, is_2024 = CLASSES[class_name], edition is EDITION_2024
    hero = Adventurer(level=min(level, HIGHEST_LEVEL), total_level=total_level or level, scores=scores, is_2024=is_2024)
    times = hero.by_level(chosen.times)
    if weapons is None:
        weapons = (_attack_with(each, class_name, hero) for each in chosen.weapons)
    hero = replace(hero, weapons=tuple(_apart(_made(times, each)) for each in weapons))
    gains = Gains()
    chosen.add_features(hero, gains)

    slots = COUNTERS.clean(chosen.slots(hero))
    spells = [name for since, names in chosen.spells.items() if since <= level for name in names] if slots else []
    ability, proficient = chosen.casts_with if slots else "", (*chosen.saves, *gains.saves)
    left_out = (LEFT_OUT_2024 if is_2024 else LEFT_OUT_2014)[class_name]
    return Features(
        hit_die=chosen.hit_die,
        max_hp=_hit_points(chosen.hit_die, level, hero.modifier("con")) + gains.extra_hp,
        armor_class=chosen.armor_class(hero),
        saves={
            name: (hero.to_hit(name) if name in proficient else hero.modifier(name)) + gains.save_bonus
            for name in ABILITIES
        },
        times=times,
        weapons=hero.weapons,
        attacks=tuple(map(_apart, ATTACKS.clean(gains.attacks))),
        counters=COUNTERS.clean(gains.counters),
        slots=slots,
        spells=tuple(dict.fromkeys([*gains.spells, *spells])),
        spell_bonus=hero.to_hit(ability) if ability else None,
        spell_dc=hero.dc(ability) if ability else None,
        spell_mod=hero.modifier(ability) if ability else None,
        traits=tuple(gains.traits),
        resist=tuple(gains.resist),
        immune=tuple(gains.immune),
        left_out=tuple(name for name, since in left_out.items() if since <= level),
    )


def is_weapon(attack: Attack) -> bool:
    """Returns whether it is a plain blow or shot, such as the Attack action is made of."""
    is_plain = attack.is_free and not (attack.area or attack.needs) and attack.shots == 1
    is_a_cantrip = attack.magical and attack.ranged and not any(type in attack.damage for type in _OF_WEAPONS)
    return (
        is_plain and not is_a_cantrip and attack.when == "action" and attack.bonus is not None and bool(attack.damage)
    )


def _hit_points(die: int, level: int, con: int) -> int:
    return max(die + con, 1) + (level - 1) * max(die // 2 + 1 + con, 1)


def _attack_with(weapon: Weapon, class_name: str, hero: Adventurer) -> Attack:
    ability = max(weapon.abilities, key=hero.modifier)
    archery = _ARCHERY if class_name == "ranger" and hero.level >= 2 and weapon.ranged else 0
    dice = f"1d{max(martial_arts_die(hero), 8)}" if weapon is MONKS_STAFF else weapon.dice
    damage = f"{plus(dice, hero.modifier(ability))} {weapon.type}"
    written = {"name": weapon.name, "bonus": hero.to_hit(ability) + archery, "damage": damage, "ranged": weapon.ranged}
    attack: Attack = ATTACKS.clean([written])[0]
    return attack


def _made(times: int, weapon: Attack) -> Attack:
    """One that says how often it is made keeps that."""
    return replace(weapon, times=times) if weapon.times == 1 else weapon


def _apart(attack: Attack) -> Attack:
    return replace(attack, routine=attack.routine or APART) if attack.when == "action" else attack
