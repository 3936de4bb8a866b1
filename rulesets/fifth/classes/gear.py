"""Ordinary weapons and armor. Better armor is bought at levels 5 and 9."""

from dataclasses import dataclass

from rulesets.fifth.classes.adventurer import Adventurer
from rulesets.fifth.classes.casters import has_dragons_scales

_SHIELD = 2
_DEFENSE_STYLE = 1


@dataclass(frozen=True)
class Weapon:
    name: str
    dice: str
    type: str
    # It is used with the best of these.
    abilities: tuple[str, ...] = ("str",)
    ranged: bool = False


_FINESSE = ("str", "dex")
DAGGER = Weapon("Dagger", "1d4", "piercing", _FINESSE)
GREATAXE = Weapon("Greataxe", "1d12", "slashing")
GREATSWORD = Weapon("Greatsword", "2d6", "slashing")
JAVELIN = Weapon("Javelin", "1d6", "piercing", ranged=True)
LONGBOW = Weapon("Longbow", "1d8", "piercing", ("dex",), ranged=True)
LONGSWORD = Weapon("Longsword", "1d8", "slashing")
MACE = Weapon("Mace", "1d6", "bludgeoning")
MONKS_STAFF = Weapon("Quarterstaff", "1d8", "bludgeoning", _FINESSE)
RAPIER = Weapon("Rapier", "1d8", "piercing", _FINESSE)
SHORTBOW = Weapon("Shortbow", "1d6", "piercing", ("dex",), ranged=True)
SHORTSWORD = Weapon("Shortsword", "1d6", "piercing", _FINESSE)


def no_armor(hero: Adventurer) -> int:
    return 10 + hero.modifier("dex")


def mage_armor(hero: Adventurer) -> int:
    """It is taken to be cast each morning."""
    return 13 + hero.modifier("dex")


def barbarians_hide(hero: Adventurer) -> int:
    return no_armor(hero) + hero.modifier("con")


def monks_poise(hero: Adventurer) -> int:
    return no_armor(hero) + hero.modifier("wis")


def dragons_scales(hero: Adventurer) -> int:
    if not has_dragons_scales(hero):
        return mage_armor(hero)
    return no_armor(hero) + (hero.modifier("cha") if hero.is_2024 else 3)


def light_armor(hero: Adventurer) -> int:
    """Leather, and then studded leather."""
    return hero.by_level({1: 11, 5: 12}) + hero.modifier("dex")


def light_armor_and_shield(hero: Adventurer) -> int:
    return light_armor(hero) + _SHIELD


def medium_armor_and_shield(hero: Adventurer) -> int:
    """Scale mail, and then half plate."""
    return hero.by_level({1: 14, 9: 15}) + min(hero.modifier("dex"), 2) + _SHIELD


def _heavy_armor(hero: Adventurer) -> int:
    """Chain mail, splint, and then plate."""
    return hero.by_level({1: 16, 5: 17, 9: 18})


def fighters_armor(hero: Adventurer) -> int:
    return _heavy_armor(hero) + _DEFENSE_STYLE


def paladins_armor(hero: Adventurer) -> int:
    return _heavy_armor(hero) + _SHIELD + hero.by_level({2: _DEFENSE_STYLE})
