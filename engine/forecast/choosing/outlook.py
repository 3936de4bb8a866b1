"""How the fight stands for one who is about to choose: the two sides, and how long it will go on."""

from collections.abc import Callable
from functools import cached_property

from engine.forecast.board import Board
from engine.forecast.choosing.aiming import Aiming, hit_points
from engine.forecast.choosing.fighter import Fighter
from engine.forecast.choosing.profiles import Profile, output
from engine.sheet.sheet import Sheet

# Of a larger side, so many stand for all.
MOST_WEIGHED = 6
# A side that is losing still plans for the next round.
_FEWEST_TO_WIN, _FEWEST_TO_LOSE, _MOST_ROUNDS = 0.6, 2, 5
_LOWEST_RATE, _HIGHEST_RATE = 0.1, 2


class Side:
    """Those of one side who are still up."""

    def __init__(self, sheets: list[Sheet], look_at: Callable[[Sheet], Fighter], *, is_focused_on: bool) -> None:
        self.sheets, self.count, self.is_focused_on = sheets, len(sheets), is_focused_on
        weakest_first = sorted(sheets, key=hit_points)
        if self.count > MOST_WEIGHED:
            last = MOST_WEIGHED - 1
            weakest_first = [weakest_first[place * (self.count - 1) // last] for place in range(MOST_WEIGHED)]
        self.fighters = [look_at(each) for each in weakest_first]
        self.profiles: tuple[Profile, ...] = tuple([each.profile for each in self.fighters])
        # How many each of those stands for.
        self.scale = self.count / len(self.fighters)
        self.left = self.scale * sum([each.left for each in self.fighters])

    def share_of(self, member: Fighter) -> float:
        """Returns how much of the other side's damage goes to them."""
        return 1 if self.is_focused_on and member.sheet is self.fighters[0].sheet else 1 / self.count

    def outputs(self, other: "Side") -> list[float]:
        """Returns the damage that each deals the other side in a usual round."""
        target, count = other.profiles[0].usual, len(other.profiles)
        return [output(each.usual, target, count) for each in self.profiles]


class Outlook:
    def __init__(self, board: Board, aiming: Aiming, look_at: Callable[[Sheet], Fighter], me: Fighter) -> None:
        self.board, self.aiming, self.look_at, self.me = board, aiming, look_at, me
        # It holds for as long as these do.
        self.sheets = board.fight.sheets
        self.foes = self._side(of_the_party=not me.sheet.of_the_party)

    def _side(self, *, of_the_party: bool) -> Side:
        is_focused_on = self.aiming.focuses(of_the_party=not of_the_party)
        return Side(self.board.standing(of_the_party=of_the_party), self.look_at, is_focused_on=is_focused_on)

    @cached_property
    def friends(self) -> Side:
        return self._side(of_the_party=self.me.sheet.of_the_party)

    @cached_property
    def fallen_friends(self) -> list[Sheet]:
        return self.board.lying(of_the_party=self.me.sheet.of_the_party)

    @cached_property
    def badly_hurt_friends(self) -> list[Sheet]:
        standing = self.board.standing(of_the_party=self.me.sheet.of_the_party)
        return [each for each in standing if each.hp * 2 <= each.max_hp]

    @cached_property
    def _damage_each_round(self) -> tuple[float, float]:
        """What their own side deals, and what it takes. Neither is ever 0."""
        friends, foes = self.friends, self.foes
        return max(sum(friends.outputs(foes)) * friends.scale, 0.1), max(sum(foes.outputs(friends)) * foes.scale, 0.1)

    @cached_property
    def rounds(self) -> float:
        """How many are left, with this one."""
        dealt, taken = self._damage_each_round
        to_win, to_lose = self.foes.left / dealt, self.friends.left / taken
        return min(max(to_win, _FEWEST_TO_WIN), max(to_lose, _FEWEST_TO_LOSE), _MOST_ROUNDS)

    def rounds_of(self, fighter: Fighter) -> float:
        """Returns for how many of those they will be up. The foe whom all aim at goes first."""
        if not (self.foes.is_focused_on and fighter is self.foes.fighters[0]):
            return self.rounds
        return min(max(fighter.left / self._damage_each_round[0], _FEWEST_TO_WIN), self.rounds)

    @cached_property
    def rate(self) -> float:
        """What a point of damage that their side is spared is worth, in points dealt: it buys time to deal them."""
        dealt, taken = self._damage_each_round
        return min(max(dealt / taken, _LOWEST_RATE), _HIGHEST_RATE)

    def is_about_to_fall(self, friend: Fighter) -> bool:
        """Whether they are badly hurt, and one foe's good turn or their share of a round would drop them."""
        if friend.sheet.hp * 2 > friend.sheet.max_hp:
            return False
        _, taken = self._damage_each_round
        return friend.left <= max(self._a_good_turn, taken * self.friends.share_of(friend))

    @cached_property
    def _a_good_turn(self) -> float:
        return 1.5 * max(self.foes.outputs(self.friends))
