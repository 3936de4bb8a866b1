"""What an attack is worth to the one who makes it, in points of damage to a foe."""

from collections.abc import Iterable
from functools import cached_property

from engine.forecast.choosing import conditions
from engine.forecast.choosing.aiming import is_lulled
from engine.forecast.choosing.estimates import SLIGHT
from engine.forecast.choosing.fighter import Fighter, Thrift
from engine.forecast.choosing.helping import is_under, would_raise
from engine.forecast.choosing.moves import Move, read_damage
from engine.forecast.choosing.outlook import MOST_WEIGHED, Outlook
from engine.forecast.choosing.profiles import expect, output, turns_of_an_effect
from engine.sheet.sheet import Sheet

# Keeping a fallen creature down comes before any other choice.
_STOPPING_A_RISE = 1_000_000
# What a point of healing is worth, beside one of damage that is never taken: for someone about to fall, and otherwise.
_IN_NEED, _IN_NO_NEED = 0.5, 0.1
_HP_IN_A_WOUND = 2
# Nobody pays for an attack with what they need for so many uses of a better one, or of a cure.
_USES_WANTED, _CURES_KEPT = 5, 1


class Worth:
    """It holds for one moment of the fight."""

    def __init__(self, outlook: Outlook, thrift: Thrift, *, has_action: bool) -> None:
        self.outlook, self.me, self.aiming = outlook, outlook.me, outlook.aiming
        self.thrift, self.has_action = thrift, has_action
        self.rising = self.aiming.rising(self.me.sheet)

    @cached_property
    def concentration(self) -> float:
        return conditions.worth_of_concentration(self.outlook)

    def of(self, move: Move, level: int | None, times: int) -> float:
        """Returns that of making it so many times, less what they would give up for it."""
        return self.less_its_cost(move, level, self.before_its_cost(move, level, times))

    def before_its_cost(self, move: Move, level: int | None, times: int) -> float:
        shots = move.shots(level) * (times if times == 1 or move.is_free else self._times_paid_for(move, times))
        if not move.is_harmful:
            worth = self._of_help(move, level, shots)
        elif self.rising and self.to_stop(move):
            return _STOPPING_A_RISE * (1 + self._chance_of_damage(move, level, self.to_stop(move)[0]))
        elif move.attack.area:
            worth = self._of_an_area(move, level) * shots
        elif move.damage:
            worth = self._of_blows(move, level, shots)
        else:
            worths = [self.on_a_foe(move, level, each, each.left) for each in self.outlook.foes.fighters]
            worth = sum(sorted(worths, reverse=True)[:shots])
        if move.opens:
            worth += self._of_later_strikes(move, level, worth)
        return worth

    def less_its_cost(self, move: Move, level: int | None, worth: float) -> float:
        if worth > 0 and move.rivals and self._is_wasteful(move, level, worth):
            return 0
        return worth - self.concentration if worth > 0 and move.attack.concentration else worth

    def of_a_rider(self, rider: Move, level: int | None, carrier: Move, foe: Fighter) -> float:
        """Returns that of adding it to a hit. One that costs something is kept if the least hit would drop them."""
        if not foe.sheet.conscious and self.aiming.would_stop(rider, rider.types, foe.sheet):
            return _STOPPING_A_RISE
        left = foe.left - carrier.lowest if foe.sheet.conscious and not rider.is_free else foe.left
        return self.less_its_cost(rider, level, self.on_a_foe(rider, level, foe, left, carrier)) if left > 0 else 0

    def to_stop(self, move: Move) -> list[Sheet]:
        """Returns the fallen foes whom it would keep from rising, with all that its hit could bring."""
        profile = self.me.profile
        repertoire = profile.repertoire
        riders = (*move.following, *(repertoire.riders if move.bears_riders else ()))
        types = {
            *move.types,
            *(type for each in riders if self.me.levels_for(each, self.thrift) for type in each.types),
        }
        for text in profile.numbers.extra_damage if move.takes_extra_damage else ():
            types.update(each.type for each in read_damage(text, repertoire.rules, repertoire.damage_types))
        return [each for each in self.rising if self.aiming.would_stop(move, types, each)]

    def on_a_foe(self, move: Move, level: int | None, foe: Fighter, left: float, carrier: Move | None = None) -> float:
        """Returns that of one shot, at a foe whom so much damage would drop. A rider has a `carrier`."""
        attack = move.attack
        if attack.only and not self.aiming.can_affect(move, foe.sheet):
            return 0
        if attack.up_to and foe.sheet.hp > move.amount("up_to", level):
            return 0
        chance, on_a_hit, on_a_miss = expect(move, level, self.me.profile, foe.profile, carrier)
        on_a_hit = foe.profile.estimates.counts_as(foe.sheet, attack, move.types, on_a_hit, foe.left)
        if attack.kills:
            on_a_hit = left
        elif attack.ongoing and is_under(move, foe.sheet):
            on_a_hit = min(on_a_hit, SLIGHT)
        if on_a_hit >= left:
            return chance * left + (1 - chance) * min(on_a_miss, left)
        worth = on_a_hit
        if move.gives and chance:
            worth += conditions.worth_of_giving(self.outlook, move, foe)
        for rider in move.following:
            worth += self.on_a_foe(rider, rider.attack.slot, foe, left - on_a_hit, move)
        return chance * worth + (1 - chance) * on_a_miss

    def on_a_friend(self, move: Move, level: int | None, friend: Fighter) -> float:
        attack, sheet, outlook = move.attack, friend.sheet, self.outlook
        if not self.aiming.can_affect(move, sheet) or is_under(move, sheet):
            return 0
        if not sheet.conscious:
            if not would_raise(outlook.board.fight, move, sheet):
                return 0
            a_turn = output(friend.profile, outlook.foes.profiles[0], len(outlook.foes.profiles))
            return a_turn + self._of_healing(move, level, friend) + SLIGHT
        if attack.revives:
            return 0
        worth = self._of_healing(move, level, friend) if attack.helps else 0
        if move.gives:
            is_before = self.has_action and attack.when == "bonus"
            worth += conditions.worth_of_giving(outlook, move, friend, before_the_action=is_before)
        return worth

    def friends_for(self, move: Move, *, everyone: bool = False) -> Iterable[Fighter]:
        """Returns those on whom it might be used. Unless `everyone` is wanted, a few stand for a large side."""
        outlook = self.outlook
        if move.attack.side == "self":
            return [self.me]
        down = outlook.fallen_friends if move.is_a_cure else []
        if everyone:
            return map(outlook.look_at, (*down, *outlook.friends.sheets))
        if move.gives or move.attack.temp or move.is_free:
            return (*map(outlook.look_at, down[:MOST_WEIGHED]), *outlook.friends.fighters)
        return map(outlook.look_at, (*down, *outlook.badly_hurt_friends)[:MOST_WEIGHED])

    def _of_help(self, move: Move, level: int | None, shots: int) -> float:
        worths = [worth for each in self.friends_for(move) if (worth := self.on_a_friend(move, level, each)) > 0]
        reached = move.catches(self.outlook.friends.count) if worths and move.attack.area else 1
        return sum(sorted(worths, reverse=True)[: reached * shots])

    def _of_healing(self, move: Move, level: int | None, friend: Fighter) -> float:
        attack, sheet, estimates = move.attack, friend.sheet, friend.profile.estimates
        heals = move.amount("heals", level) * (turns_of_an_effect(move) if attack.ongoing else 1)
        missing = sheet.max_hp - sheet.hp
        points = min(heals, missing)
        if attack.temp:
            points += max(move.amount("temp", level) - estimates.temp_hp(sheet), 0)
        if attack.mends:
            points += min(move.amount("mends", level), estimates.wounds(sheet)) * _HP_IN_A_WOUND
        if not points:
            return 0
        if self.outlook.is_about_to_fall(friend):
            return points * self.outlook.rate * _IN_NEED
        # What is limited is kept for need, unless it could save nobody else and none of it would be lost.
        is_spare = move.is_free or (not move.is_a_cure and not attack.mends and heals <= missing)
        return points * self.outlook.rate * _IN_NO_NEED if is_spare else 0

    def _of_an_area(self, move: Move, level: int | None) -> float:
        foes = self.outlook.foes
        fighters = self._open_to(move) if move.damage else foes.fighters
        caught: float = min(move.catches(foes.count), len(fighters) * foes.scale)
        if move.attack.up_to and "d" in move.attack.up_to:
            # A pool of HP.
            caught = min(caught, max(move.amount("up_to", level) * foes.count / foes.left, 1))
        return caught * sum([self.on_a_foe(move, level, each, each.left) for each in fighters]) / len(fighters)

    def _of_blows(self, move: Move, level: int | None, shots: int) -> float:
        foes, fighters = self.outlook.foes, self._open_to(move)
        target = fighters[0]
        if foes.is_focused_on or len(fighters) == 1:
            first = later = self.on_a_foe(move, level, target, target.left)
            if shots > 1 and len(fighters) > 1 and first * shots > target.left:
                later = self.on_a_foe(move, level, fighters[1], fighters[1].left)
        else:
            first = later = sum([self.on_a_foe(move, level, each, each.left) for each in fighters]) / len(fighters)
        worth = min(first + later * (shots - 1), max(first, foes.left))
        if move.can_add_riders:
            worth += self._of_added_riders(move, level, shots, target)
        return worth

    def _of_added_riders(self, move: Move, level: int | None, shots: int, foe: Fighter) -> float:
        me = self.me
        chance, on_a_hit, _ = expect(move, level, me.profile, foe.profile, None)
        made, worth = self.outlook.board.fight.made.get(me.sheet.key, ()), 0.0
        for rider in me.profile.repertoire.riders:
            if foe.left > on_a_hit and rider.name not in made and (levels := me.levels_for(rider, self.thrift)):
                own = self.on_a_foe(rider, levels[0], foe, foe.left - on_a_hit, move)
                worth += max(own - self.concentration, 0) if rider.attack.concentration else own
        return (1 - (1 - chance) ** shots) * worth

    def _of_later_strikes(self, move: Move, level: int | None, worth_now: float) -> float:
        grows_by = move.strike_grows_by * (level - move.attack.slot) if level and move.attack.slot else 0
        if move.gives == move.opens:
            # They are counted already, as what its condition adds.
            return worth_now * grows_by
        return conditions.worth_of_going_on(self.outlook, move) * (1 + grows_by)

    def _open_to(self, move: Move) -> list[Fighter]:
        fighters = self.outlook.foes.fighters
        if len(fighters) == 1:
            return fighters
        hurt_by_it = [each for each in fighters if not self.aiming.is_immune(move, each.sheet)]
        return [each for each in hurt_by_it if not is_lulled(each.sheet)] or hurt_by_it or fighters

    def _chance_of_damage(self, move: Move, level: int | None, target: Sheet) -> float:
        expected = expect(move, level, self.me.profile, self.outlook.look_at(target).profile, None)
        return 1 if expected.on_a_miss else expected.chance

    def _times_paid_for(self, move: Move, times: int) -> int:
        attack, sheet = move.attack, self.me.sheet
        if attack.slot or attack.recharge:
            return 1
        counter = sheet.counter_for(attack)
        return min(times, sheet.uses_left(attack) or times, counter.value // max(attack.cost, 1) if counter else times)

    def _is_wasteful(self, move: Move, level: int | None, worth: float) -> bool:
        """Whether paying for it would take away a use of a rival that adds more."""
        sheet = self.me.sheet
        for rival in move.rivals:
            lowest = rival.attack.slot
            if level and lowest:
                store = sum([left for own, left in self.me.slots.items() if own >= lowest])
                uses, uses_after = store, store - (level >= lowest)
            else:
                store = counter.value if (counter := sheet.counter_for(move.attack)) else 0
                uses, uses_after = store // rival.attack.cost, (store - move.attack.cost) // rival.attack.cost
            wanted = _CURES_KEPT if rival.is_a_cure else _USES_WANTED
            if uses_after >= uses or uses_after >= wanted:
                continue
            if (not rival.is_a_cure or self._would_keep_a_cure(move, worth)) and self._gain_from(rival) > worth:
                return True
        return False

    def _would_keep_a_cure(self, move: Move, worth: float) -> bool:
        """Only for a friend who could come to need it, and never by standing idle or passing up the last blow."""
        if all(each.is_npc or each is self.me.sheet for each in self.outlook.friends.sheets):
            return False
        if move.damage and worth * 2 >= self.outlook.foes.left:
            return False
        return move.attack.when != "action" or self._action_at_will > 0

    def _gain_from(self, rival: Move) -> float:
        """Returns what one use of it is worth, beyond what they could do for nothing."""
        attack = rival.attack
        if not self.me.levels_for(rival):
            return 0
        if rival.is_a_cure:
            return _IN_NEED * (self.me.sheet.max_hp if attack.revives else rival.amount("heals", attack.slot))
        worth = self.before_its_cost(rival, attack.slot, 1)
        if attack.concentration:
            worth -= self.concentration
        return worth - self._action_at_will if attack.when == "action" else worth

    @cached_property
    def _action_at_will(self) -> float:
        worths = (
            sum(self.before_its_cost(each, None, each.times) for each in choice if each.is_always_ready)
            for choice in self.me.profile.repertoire.actions
        )
        return max(worths)
