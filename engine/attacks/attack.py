"""One attack, as it stands on a sheet."""

from dataclasses import dataclass

MOST_ATTACKS = 30


@dataclass(frozen=True, kw_only=True)
class Attack:
    name: str
    # With neither a bonus nor a save it always hits.
    bonus: int | None = None
    # Sums. It has one or the other.
    damage: str = ""
    heals: str = ""
    # How often it is made in an ordinary turn: 0 for a spare weapon.
    times: int = 1
    area: bool = False
    uses: int | None = None
    # Once used, it comes back on a d6 of at least this.
    recharge: int | None = None
    # The name of a counter that it takes `cost` from.
    spends: str = ""
    cost: int = 1
    # The rest mean something only in the games that ask for them.
    ranged: bool = False
    magical: bool = False
    bypass: bool = False
    save: str = ""
    dc: int | None = None
    half: bool = False

    @property
    def is_limited(self) -> bool:
        return bool(self.uses or self.recharge)
