"""The exact chance that a dying Atomic character gets up by themselves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from engine.context import Context
from engine.dice.percent import percent
from engine.fields import Values
from engine.sheet.lasting import Effect
from engine.text.words import counted
from rulesets.atomic.rules import rates_lost
from rulesets.atomic.sheet import AtomicSheet

# Whoever could still be down after this many checks counts as lost. That is less than one chance in 25,000.
MOST_CHECKS = 200

Faces = Counter[int | None]


def _faces(bonus: int) -> Faces:
    """Returns how many of the d20's faces lose each number of Dying Rates, with None for those that revive."""
    return Counter(rates_lost(face + bonus) for face in range(1, 21))


def _revives(ways: Counter[int], faces: Faces) -> Fraction:
    """Returns the chance with no effects left, summed over the ways to have each number of Dying Rates to spare."""
    # Checks that hold change nothing, so they are left out.
    moving = 20 - faces[0]
    # In whole numbers over a power of `moving`, since thousands of fractions would be slow to reduce.
    earlier = last = total = 0
    scale = 1
    for spare in range(max(ways, default=-1) + 1):
        earlier, last = last, faces[None] * scale + faces[1] * last + faces[2] * moving * earlier
        total, scale = total * moving + ways[spare] * last, scale * moving
    return Fraction(total, scale)


@dataclass(frozen=True)
class DyingState:
    """All that a dying character's chances depend on."""

    # The HP that they can lose and live.
    margin: int
    rate: int
    bonus: int
    owed: int
    effects: tuple[Effect, ...]

    @classmethod
    def of(cls, sheet: AtomicSheet) -> "DyingState":
        effects = tuple(effect for effect in sheet.effects if effect.amount)
        return cls(sheet.hp - sheet.death_limit, sheet.dying_rate, sheet.revive_bonus, len(sheet.owed), effects)

    def turns(self) -> Iterator[tuple[int, bool]]:
        """Before each check to come, while effects last: the HP that they take, and whether they then heal."""
        yield from [(0, False)] * self.owed
        turn = 0
        while working := [effect for effect in self.effects if effect.turns is None or effect.turns > turn]:
            yield sum(each.amount for each in working if not each.heals), any(each.heals for each in working)
            turn += 1


@lru_cache(maxsize=256)
def revive_chance(state: DyingState) -> Fraction:
    """Returns the chance of getting up before dying, by their own checks or an effect that they bear."""
    faces = _faces(state.bonus)
    if not fewest_turns(state):
        return Fraction(bool(faces[None]) or any(effect.heals for effect in state.effects))
    # Of the `rolled` ways for the dice to have fallen: how many got them up, and how many left each margin.
    up, alive, rolled = 0, Counter({state.margin: 1}), 1
    for check, (harm, heals) in enumerate(state.turns()):
        alive = Counter({margin - harm: ways for margin, ways in alive.items() if margin >= harm})
        if heals or check == MOST_CHECKS:
            return Fraction(up + alive.total() if heals else up, rolled)
        up, rolled = up * 20 + faces[None] * alive.total(), rolled * 20
        before, alive = alive, Counter()
        for (margin, ways), lost in product(before.items(), range(3)):
            if margin >= lost * state.rate:
                alive[margin - lost * state.rate] += ways * faces[lost]
    spare = Counter({margin // state.rate: ways for margin, ways in alive.items() if ways})
    return (up + _revives(spare, faces)) / rolled


@lru_cache(maxsize=256)
def fewest_turns(state: DyingState) -> int | None:
    """Returns the fewest turns that could kill, or None if none can."""
    lost = rates_lost(1 + state.bonus)
    margin, worst, turn = state.margin, (lost or 0) * state.rate, 0
    for turn, (harm, heals) in enumerate(state.turns(), 1):
        if margin >= harm and (heals or lost is None):
            return None
        if (margin := margin - harm - worst) < 0:
            return turn
    return turn + margin // worst + 1 if worst else None


def outlook(sheet: AtomicSheet) -> str:
    if not all(effect.is_predictable for effect in sheet.effects):
        return "Their chances depend on their effects."
    state = DyingState.of(sheet)
    turns = fewest_turns(state)
    soonest = f" At worst, {counted(turns, 'turn')} left." if turns else ""
    counting = ", with their effects" if sheet.effects else ""
    return f"Chance to revive unaided{counting}: {percent(revive_chance(state))}.{soonest}"


def check_odds(sheet: AtomicSheet, context: Context, values: Values, others: Sequence[AtomicSheet]) -> str:
    faces = _faces(sheet.revive_bonus + (values.get("modifier") or 0))
    revives, sinks = Fraction(faces[None], 20), Fraction(faces[1] + faces[2], 20)
    return f"On this roll: {percent(revives)} to revive, {percent(sinks)} to lose HP"
