"""A sheet's attacks, with their dice averaged and sorted by when they can be made."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import inf

from engine.attacks.attack import APART, JOINS, ONE_MORE_SHOT, SITUATIONAL, Attack
from engine.attacks.damage import takes_riders
from engine.attacks.rules import AttackRules, Use
from engine.attacks.spell_attack import SpellAttack
from engine.dice.damage_sums import damage_parts
from engine.dice.sums import DiceExpression, read_sum
from engine.forecast.choosing.estimates import Damage
from engine.text.words import folded

# With more faces than this in all, the middle is as good as the exact average and far quicker to find.
_MOST_FACES = 48


def is_played(attack: Attack) -> bool:
    """Whether a forecast can choose it."""
    if attack.when == "reaction" or attack.routine == SITUATIONAL:
        return False
    if isinstance(attack, SpellAttack) and attack.is_only_a_name:
        return False
    harms = bool(attack.damage or attack.kills)
    return (harms or not attack.helps) if attack.side == "foes" else not harms


def _average_of(dice: DiceExpression, least: float = -inf) -> float:
    if sum(count * sides for count, sides in dice.dice) > _MOST_FACES:
        return max(sum(dice.bounds) / 2, least)
    ways = dice.ways()
    return sum(max(total, least) * count for total, count in ways.items()) / sum(ways.values())


@lru_cache(maxsize=1024)
def average(text: str) -> float:
    return _average_of(read_sum(text)) if text else 0


@lru_cache(maxsize=1024)
def read_damage(text: str, rules: AttackRules, types: tuple[str, ...]) -> tuple[Damage, ...]:
    parts = ((type, rules.read_dice(dice)) for type, dice in (damage_parts(text, types) if text else ()))
    return tuple(Damage(type, _average_of(dice, 0), *dice.bounds) for type, dice in parts)


class Move:
    """An attack, with what is worked out from it once."""

    def __init__(self, attack: Attack, rules: AttackRules, types: tuple[str, ...]) -> None:
        self.attack, self.name = attack, attack.name
        self.is_harmful, self.is_free = attack.side == "foes", attack.is_free
        self.is_always_ready = attack.is_free and not attack.needs
        self.is_a_cure = attack.side == "friends" and bool(attack.heals or attack.revives)
        self.times = attack.times or 1
        self.damage = read_damage(attack.damage, rules, types)
        self.types = tuple(each.type for each in self.damage)
        self.average = sum(each.average for each in self.damage)
        self.lowest = sum(each.lowest for each in self.damage)
        self.upcast = average(attack.upcast) if attack.upcast_adds_to_a_sum else 0
        is_a_spell = isinstance(attack, SpellAttack)
        # Whether conditions add damage to it, and whether its user can add riders.
        self.takes_extra_damage = attack.deals_ordinary_damage and takes_riders(rules, attack)
        self.bears_riders = self.takes_extra_damage and not (attack.area or attack.is_rider or is_a_spell)
        self.can_be_joined = bool(attack.damage) and not (attack.area or attack.ongoing)
        self.gives = attack.gives.casefold()
        self.repeat_save = _repeat_save(attack)
        # For a spell with a second attack: the condition which that needs, and what a higher slot adds to it.
        self.opens, self.strike_grows_by = "", 0.0
        if isinstance(attack, SpellAttack) and attack.then:
            self.opens = attack.spell.casefold()
            if attack.then_upcast:
                strike = sum(each.average for each in read_damage(attack.then.damage, rules, types))
                self.strike_grows_by = average(attack.then_upcast) / attack.then.upcast_every / strike
        self.gains_by_level = bool(attack.upcast or self.strike_grows_by)
        # The repertoire fills these in: the riders that come with each hit, the others that are paid for from the
        # same store, whether it gives what a bonus action or a free attack needs, and whether there are riders to add.
        self.following: tuple[Move, ...] = ()
        self.rivals: tuple[Move, ...] = ()
        self.pays_off_at_once = self.can_add_riders = False
        # And whether it is always better than doing nothing.
        self.needs_no_thought = False

    def upcasts(self, level: int | None) -> int:
        return Use(self.attack, level).levels_above if level != self.attack.slot else 0

    def shots(self, level: int | None) -> int:
        return self.attack.shots + (self.upcasts(level) if self.attack.upcast == ONE_MORE_SHOT else 0)

    def amount(self, name: str, level: int | None) -> float:
        """Returns the average of a sum with no type, such as "heals"."""
        more = self.upcast * self.upcasts(level) if self.upcast and name == self.attack.main_sum else 0
        return average(getattr(self.attack, name)) + more

    def catches(self, of: int) -> int:
        """Returns how many of so many it reaches."""
        return min(self.attack.targets or (of + 1) // 2, of) if self.attack.area else 1


def _repeat_save(attack: Attack) -> Attack | None:
    """Returns the save that ends what it gives, as an attack that lands if it fails."""
    if not attack.save_ends:
        return None
    ability = attack.later_save if isinstance(attack, SpellAttack) and attack.later_save else attack.save
    save = Attack(name=attack.name, save=ability, dc=attack.dc, magical=attack.magical)
    return replace(save, save="str", dc=attack.escape) if attack.escape else save


# One way to spend an action: a single attack, or those of a routine.
Choice = tuple[Move, ...]


class Repertoire:
    """No order in it follows the sheet's. Of two choices that are worth the same, the first is the cheaper."""

    def __init__(self, attacks: tuple[Attack, ...], is_hero: bool, rules: AttackRules, types: tuple[str, ...]) -> None:
        self.rules, self.damage_types = rules, types
        moves = [Move(each, rules, types) for each in attacks if is_played(each)]
        moves.sort(key=lambda each: (not each.is_free, each.attack.slot or 0, -each.average * each.times, each.name))
        for move in moves:
            _relate(move, moves, rules)
        self.by_name = {each.name: each for each in moves}

        def made(when: str) -> list[Move]:
            return [each for each in moves if each.attack.when == when]

        routine = () if is_hero else _strongest_first(each for each in made("action") if _is_routine(each.attack))
        self.actions = (*([routine] if routine else []), *((each,) for each in made("action") if each not in routine))
        self.bonus_actions = tuple((each,) for each in made("bonus"))
        self.harmful_bonus_actions = tuple(each for each in self.bonus_actions if each[0].is_harmful)
        self.free = tuple((each,) for each in _strongest_first(made("free")))
        self.legendary = tuple((each,) for each in made("legendary"))
        self.riders = _strongest_first(each for each in moves if each.attack.is_rider and not each.attack.after)
        self.cures = {when: tuple(each for each in made(when) if each.is_a_cure) for when in ("bonus", "action")}
        self.weapons = tuple((each,) for each in made("action") if _is_a_weapon(each))


repertoire_of = lru_cache(maxsize=256)(Repertoire)


def _relate(move: Move, moves: list[Move], rules: AttackRules) -> None:
    attack = move.attack
    if takes_riders(rules, attack) and not (attack.area or attack.is_rider):
        riders = (each for each in moves if each.attack.after)
        move.following = tuple(each for each in riders if folded(each.attack.after) == folded(attack.name))
    if attack.when != "legendary":
        # Actions are weighed against each other anyway.
        dear = (each for each in moves if each.is_a_cure or attack.when != "action")
        move.rivals = tuple(each for each in dear if each is not move and _share_a_store(attack, each.attack))
    move.needs_no_thought = bool(move.damage) and not (attack.concentration or move.rivals)
    move.can_add_riders = move.bears_riders and any(each.attack.is_rider and not each.attack.after for each in moves)
    opened = {move.gives, move.opens} - {""}
    move.pays_off_at_once = not move.damage and any(
        each.attack.needs.casefold() in opened and each.attack.when in ("bonus", "free") for each in moves
    )


def _share_a_store(one: Attack, other: Attack) -> bool:
    """A counter may be named in the singular or the plural."""
    ones, others = (folded(each.spends).removesuffix("s") for each in (one, other))
    return bool(one.slot and other.slot) or bool(ones and ones == others)


def _is_routine(attack: Attack) -> bool:
    return attack.routine == JOINS or (attack.is_free and attack.times > 0 and attack.routine != APART)


def _is_a_weapon(move: Move) -> bool:
    return move.bears_riders and move.is_free and move.attack.shots == 1


def _strongest_first(moves: Iterable[Move]) -> Choice:
    return tuple(sorted(moves, key=lambda each: (-each.average, -(each.attack.bonus or 0), each.name)))
