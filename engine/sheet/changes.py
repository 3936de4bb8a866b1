"""The numbers that a condition changes for as long as it lasts."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from engine.dice.dice import Dice
from engine.dice.sums import DiceExpression

# What each condition adds to a roll, with the condition's name.
Bonuses = tuple[tuple[str, DiceExpression], ...]


@dataclass(frozen=True, kw_only=True)
class Changes:
    # Sums, which may have dice.
    to_hit: str = ""
    damage: str = ""
    saves: str = ""
    defense: int = 0
    resist: tuple[str, ...] = ()
    # "advantage" or "disadvantage": on their attacks, and on attacks at them.
    attacks: str = ""
    attacked: str = ""
    cannot_act: bool = False
    extra_attacks: int = 0


def roll_bonuses(bonuses: Bonuses, dice: Dice) -> tuple[tuple[str, int], ...]:
    return tuple((name, int(bonus.total(dice))) for name, bonus in bonuses)


def chances_of_bonuses(bonuses: Iterable[tuple[str, DiceExpression]]) -> dict[int, Fraction]:
    """Returns the chance of each total that they can add up to."""
    chances = {0: Fraction(1)}
    for _, bonus in bonuses:
        ways = bonus.ways()
        all_ways = sum(ways.values())
        summed: defaultdict[int, Fraction] = defaultdict(Fraction)
        for so_far, chance in chances.items():
            for total, count in ways.items():
                summed[so_far + total] += chance * Fraction(count, all_ways)
        chances = summed
    return chances
