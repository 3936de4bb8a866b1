"""What has come of some plays of a fight. Tallies add up, so any process can play any of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Self

from engine.forecast.playing import Play
from engine.sheet.sheet import Sheet

# With fewer fights than this, a figure would be a guess.
FEWEST_FIGHTS = 30
# So many standard deviations hold 19 in 20.
_Z = 1.96


def interval(count: int, plays: int) -> tuple[float, float]:
    """Returns Wilson's interval, which 19 times in 20 holds the chance that endless plays would give."""
    middle = count + _Z**2 / 2
    spread = _Z * sqrt(count * (plays - count) / plays + _Z**2 / 4)
    return (middle - spread) / (plays + _Z**2), (middle + spread) / (plays + _Z**2)


@dataclass(frozen=True)
class Tally:
    """Each number counts fights, unless it says otherwise."""

    # The names of the heroes who are alive at the start, by key.
    heroes: dict[int, str]
    fights: int = 0
    wins: int = 0
    defeated: int = 0
    undecided: int = 0
    death_or_defeat: int = 0
    anyone_falls: int = 0
    anyone_dies: int = 0
    all_die: int = 0
    falls: Counter[int] = field(default_factory=Counter)
    dies: Counter[int] = field(default_factory=Counter)
    # Totals over all the fights.
    rounds: int = 0
    scars: int = 0
    last_resorts: int = 0
    # What the heroes lost or spent: "HP", and whatever the game's `Tactics.costs` names.
    costs: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, play: Play, heroes: Mapping[int, Sheet]) -> Self:
        """Counts one fight that has ended. `heroes` are those who were alive at its start, as they were then."""
        board = play.board
        fallen = [key for key in heroes if key in board.fallen]
        dead = [key for key in fallen if board.fight.sheets[key].dead]
        costs: Counter[str] = Counter()
        for key, before in heroes.items():
            after = board.fight.sheets[key]
            lost = {"HP": _hp_left(before) - _hp_left(after), **board.fight.ruleset.tactics.costs(before, after)}
            for name, amount in lost.items():
                # One hero's gain does not pay for another's loss.
                costs[name] += max(amount, 0)
        return cls(
            heroes={key: sheet.name for key, sheet in heroes.items()},
            fights=1,
            wins=int(play.won),
            defeated=int(play.defeated),
            undecided=int(not play.decided),
            death_or_defeat=int(play.defeated or bool(dead)),
            anyone_falls=int(bool(fallen)),
            anyone_dies=int(bool(dead)),
            all_die=int(bool(dead) and len(dead) == len(heroes)),
            falls=Counter(fallen),
            dies=Counter(dead),
            rounds=play.rounds,
            scars=board.scars,
            last_resorts=play.last_resorts,
            costs=costs,
        )

    def __add__(self, other: Self) -> Self:
        sums = {name: value + getattr(other, name) for name, value in vars(self).items() if name != "heroes"}
        return replace(self, **sums)

    def mean(self, total: int) -> float:
        """Of a count of fights, that is its chance."""
        return total / self.fights

    @property
    def mean_costs(self) -> dict[str, float]:
        """What a fight costs the heroes in all: HP first, the game's own by name, scars last. Nothing that is 0."""
        names = sorted(self.costs, key=lambda name: (name != "HP", name))
        totals = {name: self.costs[name] for name in names} | {"scars": self.scars}
        return {name: self.mean(total) for name, total in totals.items() if total}

    @property
    def is_enough(self) -> bool:
        return self.fights >= FEWEST_FIGHTS

    def margin_of(self, count: int) -> float:
        """Returns how far the chance of this count is from the farther end of its interval."""
        low, high = interval(count, self.fights)
        return max(self.mean(count) - low, high - self.mean(count))

    @property
    def risk(self) -> float:
        """The chance of a death or a defeat."""
        return self.mean(self.death_or_defeat)

    @property
    def risk_margin(self) -> float:
        return self.margin_of(self.death_or_defeat)

    @property
    def margin(self) -> float:
        """The widest of any of its chances."""
        return max(map(self.margin_of, self._counts()))

    def _counts(self) -> Iterator[int]:
        yield from (self.wins, self.defeated, self.undecided, self.death_or_defeat)
        yield from (self.anyone_falls, self.anyone_dies, self.all_die, *self.falls.values(), *self.dies.values())


def _hp_left(sheet: Sheet) -> int:
    return 0 if sheet.dead else max(sheet.hp, 0)


@dataclass(frozen=True)
class Within:
    """The margins at which to stop playing: that of a death or a defeat, and that of every other chance."""

    risk: float
    others: float = 1

    def __call__(self, tally: Tally) -> bool:
        return tally.is_enough and tally.risk_margin <= self.risk and tally.margin <= self.others
