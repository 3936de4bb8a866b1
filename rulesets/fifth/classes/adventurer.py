"""What a class's features are worked out from, and what they come to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.attacks.attack import Attack
from engine.dice.damage_sums import damage_parts
from rulesets.fifth.health.harm import DAMAGE_TYPES
from rulesets.fifth.sheet import modifier_of

HIGHEST_LEVEL = 20


def proficiency_at(level: int) -> int:
    return 2 + (min(level, HIGHEST_LEVEL) - 1) // 4


def plus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice


@dataclass(frozen=True, kw_only=True)
class Adventurer:
    # In this class, and in all their classes together.
    level: int
    total_level: int
    scores: Mapping[str, int]
    is_2024: bool
    weapons: tuple[Attack, ...] = ()

    @property
    def proficiency(self) -> int:
        return proficiency_at(self.total_level)

    def modifier(self, ability: str) -> int:
        return modifier_of(self.scores[ability])

    def at_least_one(self, ability: str) -> int:
        return max(self.modifier(ability), 1)

    def to_hit(self, ability: str) -> int:
        return self.proficiency + self.modifier(ability)

    def dc(self, ability: str) -> int:
        return 8 + self.to_hit(ability)

    def by_level(self, steps: Mapping[int, int]) -> int:
        """Reads a column of a class's table, given the levels at which it changes. Before the first it is 0."""
        return next((steps[level] for level in sorted(steps, reverse=True) if level <= self.level), 0)

    @property
    def best_weapon(self) -> Attack | None:
        return max(self.weapons, key=_strength_of, default=None)


def _strength_of(weapon: Attack) -> tuple[float, int]:
    return sum(sum(dice.bounds) for _, dice in damage_parts(weapon.damage, DAMAGE_TYPES)), weapon.bonus or 0


def blow_with(weapon: Attack) -> str:
    """Returns the terms of one more attack with it."""
    terms = [f"{weapon.bonus:+}", weapon.damage, *(name for name in ("ranged", "magical") if getattr(weapon, name))]
    return ", ".join(terms)


@dataclass
class Gains:
    """A class's function adds to these. Attacks, counters and spells are lines, as people type them."""

    attacks: list[str] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    resist: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    # Further saves in which they are proficient, and what is added to every save.
    saves: list[str] = field(default_factory=list)
    save_bonus: int = 0
    extra_hp: int = 0
