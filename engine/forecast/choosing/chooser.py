"""Picks the choice that is worth most, and its targets and riders."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from engine.attacks.attack import ONE_MORE_SHOT
from engine.attacks.paying import pay
from engine.attacks.rules import Use
from engine.forecast.board import Board
from engine.forecast.choosing.aiming import Aim, Aiming
from engine.forecast.choosing.fighter import Fighter, Thrift, no_thrift, repertoire
from engine.forecast.choosing.helping import patients, would_raise
from engine.forecast.choosing.moves import Choice, Move, Repertoire
from engine.forecast.choosing.outlook import Outlook
from engine.forecast.choosing.worth import Worth
from engine.sheet.sheet import Sheet

# What costs something must be worth a little more than what does not, and so again for each level of upcasting.
_FOR_A_COST = 0.95

# A choice that can be paid for, and the level of the slot that would pay.
_Ready = tuple[Choice, int | None]


@dataclass(slots=True)
class Pick:
    choice: Choice
    # Of the slot that pays for it.
    level: int | None = None
    worth: float = 0


def _obvious(ready: list[_Ready]) -> Pick | None:
    """Returns the only one, if it is always better than doing nothing."""
    if len(ready) != 1:
        return None
    [(choice, level)] = ready
    return Pick(choice, level) if choice[0].needs_no_thought else None


def best_of(picks: Sequence[Pick], *, slot: bool = True) -> Pick | None:
    """`slot` says whether one may be spent."""
    best = None
    for pick in picks:
        if (slot or not pick.level) and (best is None or pick.worth > best.worth):
            best = pick
    return best


def _could_gain(move: Move, sheet: Sheet) -> bool:
    return sheet.conscious and (not move.attack.heals or sheet.hp < sheet.max_hp)


class Chooser:
    """Chooses for everyone in one fight, as the board stands when it is asked. Fighters are named by their keys."""

    def __init__(self, board: Board, aim: Aim, chance: Random, thrift: Thrift = no_thrift) -> None:
        self.board, self.thrift, self.ruleset = board, thrift, board.fight.ruleset
        self.aiming = Aiming(board, aim, chance)
        self._repertoires: dict[int, tuple[object, Repertoire]] = {}
        self._fighters: dict[int, Fighter] = {}
        self._outlook: Outlook | None = None

    def repertoire(self, sheet: Sheet) -> Repertoire:
        attacks, known = sheet.all_attacks, self._repertoires.get(sheet.key)
        if known is None or known[0] is not attacks:
            known = self._repertoires[sheet.key] = attacks, repertoire(self.ruleset, sheet)
        return known[1]

    def look_at(self, sheet: Sheet) -> Fighter:
        fighter = self._fighters.get(sheet.key)
        if fighter is None or fighter.sheet is not sheet:
            fighter = self._fighters[sheet.key] = Fighter(self.ruleset, sheet, self.repertoire(sheet))
        return fighter

    def fighter(self, key: int) -> Fighter:
        return self.look_at(self.board.fight.sheets[key])

    def _worth(self, me: Fighter, *, has_action: bool = False) -> Worth:
        if not (self._outlook and self._outlook.me is me and self._outlook.sheets is self.board.fight.sheets):
            self._outlook = Outlook(self.board, self.aiming, self.look_at, me)
        return Worth(self._outlook, self.thrift, has_action=has_action)

    def best(self, key: int, choices: Sequence[Choice], *, slot: bool, once: bool = False) -> Pick | None:
        """Returns None if no choice is worth anything. One that is made `once` is not made `times` over."""
        if len(choices) == 1 and all(each.is_always_ready and each.needs_no_thought for each in choices[0]):
            return Pick(choices[0])
        me = self.fighter(key)
        ready = self._ready(me, choices, slot=slot)
        return _obvious(ready) or best_of(self._weighed(me, ready, once=once))

    def weigh(self, key: int, choices: Sequence[Choice], *, slot: bool, has_action: bool = False) -> list[Pick]:
        """Returns some, among which are the best of all and the best that takes no slot."""
        me = self.fighter(key)
        return self._weighed(me, self._ready(me, choices, slot=slot), has_action=has_action)

    def legendary(self, key: int, chances_left: int) -> Pick | None:
        """With so many more turns of others before their own, they want the most for each legendary action."""
        me = self.fighter(key)
        ready = self._ready(me, me.profile.repertoire.legendary, slot=True)
        if obvious := _obvious(ready):
            return obvious
        picks = [pick for each in ready for pick in self._weighed(me, [each], once=True)]
        for pick in picks:
            attack = pick.choice[0].attack
            counter = me.sheet.counter_for(attack)
            pick.worth /= max(attack.cost, counter.value / chances_left, 1) if counter else 1
        return best_of(picks)

    def _ready(self, me: Fighter, choices: Sequence[Choice], *, slot: bool) -> list[_Ready]:
        """Returns those that can be paid for: with the lowest slot, and with the highest if that adds anything."""
        ready: list[_Ready] = []
        for choice in choices:
            move = choice[0]
            if move.is_always_ready or len(choice) > 1:
                ready.append((choice, None))
            elif (slot or not move.attack.slot) and (levels := me.levels_for(move, self.thrift)):
                ready.append((choice, levels[0]))
                if move.gains_by_level and len(levels) > 1:
                    ready.append((choice, levels[-1]))
        return ready

    def _weighed(self, me: Fighter, ready: list[_Ready], *, has_action: bool = False, once: bool = False) -> list[Pick]:
        """Returns each that is worth more than all before it. A repertoire has those that take a slot last."""
        if not ready:
            return []
        worth, picks, most = self._worth(me, has_action=has_action), [], 0.0
        for choice, level in ready:
            move = choice[0]
            if len(choice) > 1:
                paid = ((each, me.levels_for(each, self.thrift)) for each in choice)
                total = sum(max(worth.of(each, levels[0], each.times), 0) for each, levels in paid if levels)
            else:
                total = worth.before_its_cost(move, level, 1 if once else move.times)
                # What it costs takes long to work out, and can only lower this.
                if total > most:
                    total = worth.less_its_cost(move, level, total)
                    if not move.is_free:
                        total *= _FOR_A_COST ** (1 + (level or 0) - (move.attack.slot or 0))
            if total > most:
                most = total
                picks.append(Pick(choice, level, total))
        return picks

    def foes_for(
        self, key: int, move: Move, level: int | None, taken: Collection[int], aimed_at: Collection[int]
    ) -> list[Sheet]:
        """Returns the targets of one shot, or none if it would do nothing.

        Those who are `taken` by friends are aimed at last. Its earlier shots were `aimed_at` the others.
        """
        aiming, attacker = self.aiming, self.board.fight.sheets[key]
        foes = self.board.standing(of_the_party=not attacker.of_the_party)
        first = self._worth(self.look_at(attacker)).to_stop(move) if aiming.rising(attacker) else []
        if move.attack.area:
            targets = aiming.area(move, foes, first)
        elif first:
            targets = first[:1]
        elif move.damage:
            targets = [aiming.one(attacker, move, foes, taken)]
        else:
            # A higher slot adds more targets to such a spell, and no second try at one.
            tried = aimed_at if move.attack.upcast == ONE_MORE_SHOT else ()
            return self._worth_most_on(attacker, move, level, [each for each in foes if each.key not in tried])
        if move.damage and not first and aiming.is_immune(move, targets[0]):
            # So are all the others. It may still bring something else.
            return targets if self._worth_most_on(attacker, move, level, targets) else []
        return targets

    def _worth_most_on(self, attacker: Sheet, move: Move, level: int | None, foes: list[Sheet]) -> list[Sheet]:
        worth = self._worth(self.look_at(attacker))
        worths = [worth.on_a_foe(move, level, each, each.left) for each in map(self.look_at, foes)]
        return [foes[worths.index(max(worths))]] if max(worths, default=0) > 0 else []

    def friends_for(self, key: int, move: Move, level: int | None, *, has_action: bool) -> list[Sheet]:
        """Returns the targets of one shot: the heroes who need help, and then those on whom it is worth most."""
        board, me = self.board, self.fighter(key)
        if move.attack.side == "self" and not move.attack.helps:
            return [me.sheet]
        of_the_party = me.sheet.of_the_party
        targets = [each for each in patients(board) if would_raise(board.fight, move, each)] if of_the_party else []
        count = move.catches(len(board.standing(of_the_party=of_the_party) + board.lying(of_the_party=of_the_party)))
        if len(targets) < count and board.has_anyone_up(of_the_party=not of_the_party):
            worth = self._worth(me, has_action=has_action)
            helped = {each.key for each in targets}
            others = [each for each in worth.friends_for(move, everyone=True) if each.sheet.key not in helped]
            worths = [(worth.on_a_friend(move, level, each), each.sheet) for each in others]
            worths.sort(key=lambda each: (-each[0], each[1].hp - each[1].max_hp))
            targets += [sheet for value, sheet in worths if value > 0]
            if targets and move.attack.area and not move.attack.revives:
                # Once it is paid for, it may as well reach all that it can.
                targets += [sheet for value, sheet in worths if not value and _could_gain(move, sheet)]
        return targets[:count]

    def riders_for(self, key: int, move: Move, level: int | None, target: Sheet) -> tuple[list[str], int | None]:
        """Returns the riders to add to one shot, and the level of the slot: the attack's own, or else a rider's."""
        fight = self.board.fight
        me, made = self.fighter(key), fight.made.get(key, ())
        riders = [each for each in me.profile.repertoire.riders if each.name not in made]
        riders = [each for each in riders if me.levels_for(each, self.thrift)]
        if all(each.is_free and each.needs_no_thought for each in riders):
            return [each.name for each in riders], level
        worth, foe, chosen = self._worth(me), self.look_at(target), []
        paid = [(each, level if each is move else None) for each in (move, *move.following)]
        for rider in riders:
            levels = self._after_paying(me, paid).levels_for(rider, self.thrift)
            # One level serves for all, so it can be raised only for a rider that alone takes a slot.
            is_alone = not any(each.attack.slot for each in (move, *move.following, *riders) if each is not rider)
            picks = [
                Pick((rider,), each, worth.of_a_rider(rider, each, move, foe) * _FOR_A_COST ** (each or 0))
                for each in (levels if is_alone else levels[:1])
            ]
            if (pick := best_of(picks)) and pick.worth > 0:
                chosen.append(rider.name)
                paid.append((rider, pick.level))
                level = pick.level if is_alone and pick.level else level
        return chosen, level

    def _after_paying(self, me: Fighter, moves: list[tuple[Move, int | None]]) -> Fighter:
        sheet = me.sheet
        for move, level in moves:
            if not move.is_free and sheet.has_ready(move.attack):
                sheet = pay(self.ruleset.attack_rules, sheet, self.board.fight.context, Use(move.attack, level)).sheet
        return me if sheet is me.sheet else Fighter(self.ruleset, sheet, me.profile.repertoire)
