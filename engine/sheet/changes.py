"""The numbers that a condition changes for as long as it lasts."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from engine.dice.dice import Dice
from engine.dice.sums import DiceExpression, read_sum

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


def chances_of_bonuses(bonuses: Bonuses) -> dict[int, Fraction]:
    """Returns the chance of each total that they can add up to."""
    ways = reduce(DiceExpression.plus, (bonus for _, bonus in bonuses), read_sum("0")).ways()
    all_ways = sum(ways.values())
    return {total: Fraction(count, all_ways) for total, count in ways.items()}
