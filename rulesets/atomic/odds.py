"""The exact chance that a dying Atomic character gets up by themselves."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rulesets.atomic.rules import rates_lost
from rulesets.atomic.sheet import AtomicSheet
from rulesets.interface import Values
from rulesets.odds import percent
from rulesets.play import Table
from rulesets.words import counted


def _faces(bonus: int) -> Counter[int | None]:
    """How many of the d20's faces lose each number of Dying Rates, with None for those that revive."""
    return Counter(rates_lost(face + bonus) for face in range(1, 21))


@lru_cache(maxsize=256)
def _revives(spare: int, bonus: int) -> Fraction:
    """With this many Dying Rates to spare. Checks that hold change nothing, so they are left out."""
    faces = _faces(bonus)
    moving = 20 - faces[0]
    # In whole numbers over a power of `moving`, since thousands of fractions would be slow to reduce.
    earlier = last = 0
    scale = 1
    for _ in range(spare + 1):
        earlier, last = last, faces[None] * scale + faces[1] * last + faces[2] * moving * earlier
        scale *= moving
    return Fraction(last, scale)


def revive_chance(sheet: AtomicSheet) -> Fraction:
    """Of reviving before dying, unaided."""
    if not sheet.dying_rate:
        return Fraction(bool(_faces(sheet.revive_bonus)[None]))
    return _revives((sheet.hp - sheet.death_limit) // sheet.dying_rate, sheet.revive_bonus)


def fewest_turns(sheet: AtomicSheet) -> int | None:
    """The fewest checks that could kill, or None if none can."""
    worst = (rates_lost(1 + sheet.revive_bonus) or 0) * sheet.dying_rate
    return (sheet.hp - sheet.death_limit) // worst + 1 if worst else None


def outlook(sheet: AtomicSheet) -> str:
    turns = fewest_turns(sheet)
    soonest = f" At worst, {counted(turns, 'turn')} left." if turns else ""
    aside = ", effects aside" * bool(sheet.effects)
    return f"Chance to revive unaided{aside}: {percent(revive_chance(sheet))}.{soonest}"


def check_odds(sheet: AtomicSheet, table: Table, said: Values, others: Sequence[AtomicSheet]) -> str:
    faces = _faces(sheet.revive_bonus + (said.get("modifier") or 0))
    revives, sinks = Fraction(faces[None], 20), Fraction(faces[1] + faces[2], 20)
    return f"On this roll: {percent(revives)} to revive, {percent(sinks)} to lose HP"
