"""What a game tells the forecast, so that it can judge an attack at a glance. No roll is ever played by it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.attacks.attack import Attack
from engine.sheet.changes import Changes

# The worth of what does something that no estimate sees. It is done when there is nothing else.
SLIGHT = 0.001


class Numbers(NamedTuple):
    """All of a sheet that an attack's chance and damage are estimated from. A game gives those that it has."""

    defense: float = 10
    to_hit: float = 0
    # What they add to each save, or to each attribute's roll, by its name.
    saves: tuple[tuple[str, int], ...] = ()
    # What comes off every hit, and what off one that does not bypass armor.
    soak: int = 0
    armor: int = 0
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    # The forecast fills these in from their conditions, whose names are in lower case.
    conditions: tuple[str, ...] = ()
    to_saves: float = 0
    # Each "advantage" and "disadvantage" on their attacks, and on attacks at them.
    attacks: tuple[str, ...] = ()
    attacked: tuple[str, ...] = ()
    extra_damage: tuple[str, ...] = ()
    extra_attacks: int = 0
    cannot_act: bool = False


class Odds(NamedTuple):
    # That it lands in full.
    chance: float = 1
    # What its damage is multiplied by if it does, and if it does not.
    on_a_hit: float = 1
    on_a_miss: float = 0


class Damage(NamedTuple):
    """One part of an attack's damage, before anything comes off it."""

    type: str
    average: float
    lowest: float
    highest: float

    def past(self, soak: float) -> float:
        """Returns about how much is left on average once so much comes off."""
        if soak <= self.lowest:
            return self.average - soak
        over = max(self.highest - soak, 0)
        return over * (over + 1) / 2 / (self.highest - self.lowest + 1)


def with_edge(chance: float, edges: Sequence[str]) -> float:
    """Any advantage and any disadvantage cancel."""
    edge = ("advantage" in edges) - ("disadvantage" in edges)
    return chance + edge * chance * (1 - chance)


def chance_on_a_d20(needed: float) -> float:
    return min(max((21 - needed) / 20, 0), 1)


def d20_odds(attack: Attack, attacker: Numbers, target: Numbers) -> Odds:
    if attack.bonus is None:
        return Odds()
    return Odds(min(max(chance_on_a_d20(target.defense - attack.bonus - attacker.to_hit), 0.05), 0.95))


def _past_armor(attack: Attack, damage: Damage, attacker: Numbers, target: Numbers) -> float:
    return damage.past(target.soak if attack.bypass else max(target.soak, target.armor))


def _as_it_is(sheet: Any, attack: Attack, types: Sequence[str], amount: float, left: float) -> float:
    return amount


@dataclass(frozen=True, kw_only=True, eq=False, slots=True)
class Estimates:
    """As they stand, these suit a d20 against Defense, and damage that comes off HP."""

    # Returns a sheet's numbers, without what its conditions change.
    numbers: Callable[[Any], Numbers] = lambda sheet: Numbers(10 if sheet.defense is None else sheet.defense)
    # Returns about how much damage would drop someone.
    left: Callable[[Any], float] = lambda sheet: sheet.hp
    # Returns how much ordinary damage would bring a target as near to falling as this hit does, such as a drain.
    counts_as: Callable[[Any, Attack, Sequence[str], float, float], float] = _as_it_is
    # Both are given the attacker's numbers, and then the target's.
    odds: Callable[[Attack, Numbers, Numbers], Odds] = d20_odds
    damage_taken: Callable[[Attack, Damage, Numbers, Numbers], float] = _past_armor
    # What the conditions that the game knows by name come to, by their names in lower case.
    conditions: Mapping[str, Changes] = field(default_factory=dict)
    # Returns whether someone takes nothing of an attack's damage, which is of these types.
    is_immune: Callable[[Any, Attack, Sequence[str]], bool] = lambda sheet, attack, types: False
    # For a fallen creature that will rise, returns the types of damage that stop it. For anyone else, None.
    rises_unless: Callable[[Any], Sequence[str] | None] = lambda sheet: None
    # Returns what someone concentrates on, and the key of whoever's concentration holds a condition or an effect.
    concentrating: Callable[[Any], str] = lambda sheet: ""
    tied_to: Callable[[Any], int | None] = lambda lasting: None
    # For the games whose attacks can mend wounds, or give temporary HP.
    wounds: Callable[[Any], int] = lambda sheet: 0
    temp_hp: Callable[[Any], int] = lambda sheet: 0

    def changes_of(self, name: str, own: Changes | None) -> tuple[Changes, ...]:
        return tuple(filter(None, (self.conditions.get(name), own)))
