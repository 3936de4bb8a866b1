"""What has come of the fights so far."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from engine.forecast.playing import Play

# With fewer fights than this, a figure would be a guess.
FEWEST_FIGHTS = 30


@dataclass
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

    def add(self, play: Play) -> None:
        board = play.board
        self.fights += 1
        self.wins += play.won
        self.defeated += play.defeated
        self.undecided += not play.decided
        self.rounds += play.rounds
        self.scars += board.scars
        self.last_resorts += play.last_resorts
        fallen = [key for key in self.heroes if key in board.fallen]
        dead = [key for key in fallen if board.fight.sheets[key].dead]
        self.death_or_defeat += play.defeated or bool(dead)
        self.anyone_falls += bool(fallen)
        self.anyone_dies += bool(dead)
        self.all_die += bool(dead) and len(dead) == len(self.heroes)
        self.falls.update(fallen)
        self.dies.update(dead)

    def mean(self, total: int) -> float:
        """Of a count of fights, that is its chance."""
        return total / self.fights

    @property
    def is_enough(self) -> bool:
        return self.fights >= FEWEST_FIGHTS

    @property
    def margin(self) -> float:
        """19 times in 20, a chance is within this of what endless fights would give. It is widest for an even one."""
        return 0.98 / sqrt(self.fights)
