"""The attack that a spell comes to, in a game that knows its spells by name. It is worked out, and never stored."""

from dataclasses import dataclass

from engine.attacks.attack import Attack


@dataclass(frozen=True, kw_only=True)
class SpellAttack(Attack):
    # The spell's name, which its attacks share.
    spell: str
    # The level that its numbers are for: 0 for a cantrip.
    level: int
    # How it is played otherwise than the book has it.
    note: str = ""
    # The kinds of creature that `only` leaves out, where that is shorter to say.
    spared: tuple[str, ...] = ()
    # The ability of the save that ends it, where it has no first save.
    later_save: str = ""
    # It takes so many levels to add `upcast` once.
    upcast_every: int = 1
    # Its second attack, at its own level, which needs a condition of the spell's name.
    then: "SpellAttack | None" = None
    # What a higher slot adds to the second attack.
    then_upcast: str = ""
    # Unless this one gives that condition, its user gains it on paying, for so many turns.
    goes_on_for: int | None = None

    # A dataclass would otherwise make its own, of every field.
    __hash__ = Attack.__hash__

    @property
    def is_only_a_name(self) -> bool:
        """Whether casting it is paid for and logged, and no more."""
        return not (self.damage or self.helps or self.kills or self.gives)
