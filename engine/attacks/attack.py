"""Anything that a character does to someone in a fight, as it stands on a sheet: a blow, a spell, a cure."""

from dataclasses import dataclass

from engine.copying import Copyable
from engine.sheet.changes import Changes

MOST_ATTACKS = 30
HIGHEST_SLOT = 9
# The `when` of an attack that is never made alone, but rides on a hit by another.
RIDER = "hit"
# The `upcast` that gives one more shot for each level, in place of dice.
ONE_MORE_SHOT = "shot"
# The `routine` of a limited attack that a Multiattack names, and of one that always takes an action by itself.
JOINS, APART = "joins", "apart"
# That of one which needs what no sheet can ask for, such as a prone target. A forecast never chooses it.
SITUATIONAL = "situational"


@dataclass(frozen=True, kw_only=True)
class Attack(Copyable):
    name: str
    # With neither a bonus nor a save it always hits.
    bonus: int | None = None
    # Sums. It has at most one of the two.
    damage: str = ""
    heals: str = ""
    # How often it is made in an ordinary turn: 0 for a spare weapon.
    times: int = 1
    # "action", "bonus", "free", "legendary", "reaction" or RIDER.
    when: str = "action"
    # JOINS, APART or SITUATIONAL, where its cost alone does not say how it stands to their other attacks.
    routine: str = ""
    # For a rider: the attack with each of whose hits it comes. Without one, it can be added to one hit in a turn.
    after: str = ""
    # "foes", "friends" or "self", if that is not what `side` would give anyway.
    on: str = ""
    area: bool = False
    # How many the area usually catches.
    targets: int | None = None
    edge: str = ""

    uses: int | None = None
    # Once used, it comes back on a d6 of at least this.
    recharge: int | None = None
    # The name of a counter that it takes `cost` from.
    spends: str = ""
    cost: int = 1
    # How many attacks one payment covers.
    shots: int = 1
    # A condition that its user must bear.
    needs: str = ""

    gives: str = ""
    changes: Changes | None = None
    # Its damage or healing becomes an effect.
    ongoing: bool = False
    # A number of turns; "start" or "end", of the bearer's next turn; or "my start" or "my end", of its user's.
    lasts: str = ""

    # The rest mean something only in the games that ask for them.
    ranged: bool = False
    magical: bool = False
    bypass: bool = False
    save: str = ""
    dc: int | None = None
    half: bool = False
    type: str = ""
    resisted_by: str = ""
    drains: str = ""
    revives: bool = False
    kills: bool = False
    withers: bool = False
    # Sums.
    mends: str = ""
    temp: str = ""
    up_to: str = ""
    only: tuple[str, ...] = ()
    slot: int | None = None
    upcast: str = ""
    concentration: bool = False
    save_ends: bool = False
    # The DC of the save that ends a grapple. It has no first save, and also ends when its user falls.
    escape: int | None = None
    ends_when_hurt: bool = False

    def __hash__(self) -> int:
        """Several times quicker than a hash of every field, for the caches that have attacks in their keys."""
        return hash((self.name, self.bonus, self.damage, self.dc))

    @property
    def is_limited(self) -> bool:
        return bool(self.uses or self.recharge)

    @property
    def is_free(self) -> bool:
        """Whether making it uses up nothing."""
        return not (self.uses or self.recharge or self.spends or self.slot)

    @property
    def is_rider(self) -> bool:
        return self.when == RIDER

    @property
    def helps(self) -> bool:
        return bool(self.heals or self.mends or self.revives or self.temp)

    @property
    def side(self) -> str:
        return self.on or ("friends" if self.helps else "foes")

    @property
    def deals_ordinary_damage(self) -> bool:
        """At once, and to HP."""
        return bool(self.damage) and not (self.ongoing or self.drains)

    @property
    def upcast_adds_to_a_sum(self) -> bool:
        return self.upcast not in ("", ONE_MORE_SHOT)

    @property
    def main_sum(self) -> str:
        """The name of the sum that a higher slot adds to, and that a typed total stands for. It may have none."""
        return next((name for name in ("damage", "heals", "temp", "up_to", "mends") if getattr(self, name)), "")


@dataclass(frozen=True)
class Shots:
    """What is left of one payment for an attack, until the next turn starts."""

    attack: str
    left: int
    level: int | None = None
