"""One character at one moment, as they are looked at when choosing."""

from collections.abc import Callable
from typing import Any

from engine.attacks.attack import Attack
from engine.forecast.choosing.moves import Move, Repertoire, repertoire_of
from engine.forecast.choosing.profiles import Profile, profile_of
from engine.ruleset import Ruleset
from engine.sheet.sheet import Role, Sheet

# Returns whether someone may pay for an attack that costs something, with a slot of this level if it takes one.
# Help is never asked about, and neither is a rider that comes with every hit.
Thrift = Callable[[Sheet, Attack, int | None], bool]

_HERO, _MINION = Role.HERO, Role.MINION


def no_thrift(sheet: Sheet, attack: Attack, level: int | None) -> bool:
    return True


def repertoire(ruleset: Ruleset[Any], sheet: Sheet) -> Repertoire:
    return repertoire_of(sheet.all_attacks, sheet.role is _HERO, ruleset.attack_rules, ruleset.damage_types)


class Fighter:
    __slots__ = ("_slots", "left", "profile", "sheet")

    def __init__(self, ruleset: Ruleset[Any], sheet: Sheet, repertoire: Repertoire) -> None:
        estimates = ruleset.tactics.estimates
        self.sheet = sheet
        # About how much damage would drop them.
        self.left = 1 if sheet.role is _MINION else max(estimates.left(sheet), 1)
        conditions = sheet.conditions and sorted(
            {each.name.casefold(): each.changes for each in sheet.conditions}.items()
        )
        self.profile: Profile = profile_of(estimates, repertoire, estimates.numbers(sheet), tuple(conditions))
        self._slots: dict[int, int] | None = None

    @property
    def slots(self) -> dict[int, int]:
        """How many they have of each level that has any left, from the lowest."""
        if self._slots is None:
            slots: dict[int, int] = {}
            for each in self.sheet.spendable_counters:
                if each.value and (level := each.slot_level):
                    slots[level] = slots.get(level, 0) + each.value
            self._slots = dict(sorted(slots.items()))
        return self._slots

    def levels_for(self, move: Move, thrift: Thrift = no_thrift) -> list[int | None]:
        """Returns the levels at which they can pay for it, from the lowest. With no slot to pay, the one is None."""
        if move.is_always_ready:
            return [None]
        sheet, attack = self.sheet, move.attack
        has_other_terms = attack.needs or attack.spends or attack.uses or attack.recharge
        if has_other_terms and not sheet.has_ready(attack):
            return []
        if attack.slot:
            return [level for level in self.slots if level >= attack.slot and thrift(sheet, attack, level)]
        return [None] if move.is_free or thrift(sheet, attack, None) else []
