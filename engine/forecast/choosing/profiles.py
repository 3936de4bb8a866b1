"""The damage that one character can expect to deal another. It follows from their sheets' numbers, and not their HP."""

from functools import lru_cache
from typing import NamedTuple

from engine.forecast.choosing.estimates import Damage, Estimates, Numbers
from engine.forecast.choosing.moves import Choice, Move, Repertoire, average, read_damage
from engine.sheet.changes import Changes

# Each name in lower case, with what the condition itself says that it changes.
Conditions = tuple[tuple[str, Changes | None], ...]

# In what share of their turns someone is taken to use their best limited attack.
_LIMITED_TURNS = 1 / 3
_LEGENDARY_ATTACKS = 2
# For how many turns damage or healing that goes on is counted at most.
_ONGOING_TURNS = 3


class Profile:
    """What someone can do, and their numbers. Those who are alike share one, so that a guess at them is made once."""

    def __init__(self, estimates: Estimates, repertoire: Repertoire, bare: Numbers, conditions: Conditions) -> None:
        self.estimates, self.repertoire = estimates, repertoire
        self._bare, self._conditions = bare, conditions
        self.numbers = bare._replace(conditions=tuple(name for name, _ in conditions))
        for name, own in conditions:
            for changes in estimates.changes_of(name, own):
                self.numbers = _changed(self.numbers, changes)
        # As they are with no conditions.
        self.usual: Profile = profile_of(estimates, repertoire, bare, ()) if conditions else self

    def without(self, condition: str) -> "Profile":
        others = tuple(each for each in self._conditions if each[0] != condition)
        return profile_of(self.estimates, self.repertoire, self._bare, others)

    def bearing(self, condition: str, changes: Changes | None) -> "Profile":
        conditions = dict(self._conditions) | {condition: changes}
        return profile_of(self.estimates, self.repertoire, self._bare, tuple(sorted(conditions.items())))


profile_of = lru_cache(maxsize=1024)(Profile)


def _changed(numbers: Numbers, changes: Changes) -> Numbers:
    return numbers._replace(
        defense=numbers.defense + changes.defense,
        to_hit=numbers.to_hit + average(changes.to_hit),
        to_saves=numbers.to_saves + average(changes.saves),
        resist=(*numbers.resist, *changes.resist),
        attacks=(*numbers.attacks, changes.attacks),
        attacked=(*numbers.attacked, changes.attacked),
        extra_damage=(*numbers.extra_damage, changes.damage),
        extra_attacks=numbers.extra_attacks + changes.extra_attacks,
        cannot_act=numbers.cannot_act or changes.cannot_act,
    )


class Expected(NamedTuple):
    chance: float
    # The damage that is taken if it lands in full, and if it does not.
    on_a_hit: float
    on_a_miss: float

    @property
    def damage(self) -> float:
        return self.chance * self.on_a_hit + (1 - self.chance) * self.on_a_miss


def turns_of_an_effect(move: Move) -> float:
    lasts = move.attack.lasts
    turns = min(int(lasts), _ONGOING_TURNS) if lasts.isdecimal() else 1 if lasts else _ONGOING_TURNS
    return (turns + 1) / 2 if move.repeat_save else turns


@lru_cache(maxsize=8192)
def expect(move: Move, level: int | None, attacker: Profile, target: Profile, carrier: Move | None) -> Expected:
    """For one shot. A rider has a `carrier`, the attack on whose hit it rides."""
    estimates, attack = attacker.estimates, move.attack
    odds = estimates.odds(attack, attacker.numbers, target.numbers)
    parts = list(move.damage)
    if more := parts and move.upcast * move.upcasts(level):
        parts[0] = Damage(parts[0].type, *(each + more for each in parts[0][1:]))
    if move.takes_extra_damage and not carrier:
        repertoire = attacker.repertoire
        for text in attacker.numbers.extra_damage:
            parts += read_damage(text, repertoire.rules, repertoire.damage_types)
    # Armor comes off a hit once, so not off what joins it.
    soft = target.numbers._replace(soak=0, armor=0)
    deciding = carrier or move
    taken = 0.0
    for place, part in enumerate(parts):
        numbers = soft if place or carrier or attack.ongoing or attack.drains else target.numbers
        typed = part._replace(type=part.type or next(iter(deciding.types), ""))
        taken += estimates.damage_taken(deciding.attack, typed, attacker.numbers, numbers)
    if attack.ongoing:
        return Expected(odds.chance, taken * turns_of_an_effect(move), 0)
    return Expected(odds.chance, taken * odds.on_a_hit, taken * odds.on_a_miss)


@lru_cache(maxsize=8192)
def output(attacker: Profile, target: Profile, foes: int) -> float:
    """Returns the damage that they deal in a usual round, against so many foes who are like the target."""
    if attacker.numbers.cannot_act:
        return 0
    repertoire = attacker.repertoire

    def best(choices: tuple[Choice, ...]) -> float:
        dealt = {choice: _dealt(choice, attacker, target, foes) for choice in choices}
        at_will = max((damage for choice, damage in dealt.items() if any(each.is_free for each in choice)), default=0)
        return at_will + _LIMITED_TURNS * (max(dealt.values(), default=0) - at_will)

    total = best(repertoire.actions) + best(repertoire.bonus_actions) + _LEGENDARY_ATTACKS * best(repertoire.legendary)
    total += sum(best((each,)) for each in repertoire.free)
    one_more = max((_one_shot(each, attacker, target) for [each] in repertoire.weapons), default=0)
    return total + attacker.numbers.extra_attacks * one_more


def _can_be_made(move: Move, attacker: Profile) -> bool:
    return not move.attack.needs or move.attack.needs.casefold() in attacker.numbers.conditions


def _one_shot(move: Move, attacker: Profile, target: Profile) -> float:
    own = expect(move, move.attack.slot, attacker, target, None)
    riders = (expect(each, each.attack.slot, attacker, target, move) for each in move.following)
    return own.damage + own.chance * sum(each.damage for each in riders)


def _dealt(choice: Choice, attacker: Profile, target: Profile, foes: int) -> float:
    moves = [each for each in choice if each.damage and _can_be_made(each, attacker)]
    total = sum(
        _one_shot(each, attacker, target) * each.times * each.attack.shots * each.catches(foes) for each in moves
    )
    if carrier := next((each for each in moves if each.bears_riders), None):
        misses = 1 - expect(carrier, carrier.attack.slot, attacker, target, None).chance
        riders = (each for each in attacker.repertoire.riders if each.is_free and _can_be_made(each, attacker))
        total += (1 - misses**carrier.times) * sum(
            expect(each, None, attacker, target, carrier).damage for each in riders
        )
    return total


@lru_cache(maxsize=8192)
def shift(
    condition: str, changes: Changes | None, bearer: Profile, foes: tuple[Profile, ...], friends: int
) -> tuple[float, float]:
    """Returns how much more damage its bearer deals in a round, and how much more their foes could deal them."""
    after = bearer.bearing(condition, changes)
    dealt = sum(output(after, each, len(foes)) - output(bearer, each, len(foes)) for each in foes) / len(foes)
    taken = sum(output(each, after, friends) - output(each, bearer, friends) for each in foes)
    return dealt, taken


@lru_cache(maxsize=8192)
def chance_to_stay(move: Move, attacker: Profile, bearer: Profile) -> float:
    """Returns the chance that what it gives outlasts one more of its bearer's turns."""
    if not move.repeat_save:
        return 1
    return attacker.estimates.odds(move.repeat_save, attacker.numbers, bearer.numbers).chance
