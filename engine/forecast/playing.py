"""One simulated fight, turn by turn. The chooser says what everyone does, and the rules what comes of it."""

from collections.abc import Collection, Iterator, Mapping
from itertools import zip_longest
from random import Random

from engine.dice.dice import seeded
from engine.forecast.board import Board
from engine.forecast.choosing.aiming import Aim
from engine.forecast.choosing.chooser import Chooser
from engine.forecast.choosing.fighter import Thrift, no_thrift
from engine.forecast.turn import Shot, Turn
from engine.sheet.sheet import Sheet

__all__ = ["MOST_ROUNDS", "Aim", "Play"]

MOST_ROUNDS = 100


class Play:
    """One fight, from where it stands to its end."""

    def __init__(self, board: Board, aim: Aim, chance: Random, thrift: Thrift = no_thrift) -> None:
        self.board, self.aim, self.dice = board, aim, seeded(chance)
        self.chooser = Chooser(board, aim, chance, thrift)
        self.tactics = board.fight.ruleset.tactics
        self.first_round = max(board.fight.round, 1)
        self.decided = self.won = False
        # Until it was decided.
        self.rounds = MOST_ROUNDS
        self.last_resorts = 0
        self._can_attack = board.fight.ruleset.attack_rules.can_attack
        self._legends = {each.key for each in board.in_order() if _has_legendary_attacks(each)}
        # The round in which each side last acted together, by whether it is the party.
        self._acted_in: dict[bool, int] = {}
        # The sheets as they were last found to owe nothing. Most turns pass, and many attacks miss, without a change.
        self._settled: Mapping[int, Sheet] | None = None

    @property
    def defeated(self) -> bool:
        return self.decided and not self.won

    def steps(self) -> Iterator[None]:
        """Plays it, and pauses after each turn, so that whoever has other work need not wait for the end."""
        self.settle()
        while not self.is_over():
            acting = self.board.fight.acting
            for key in acting:
                if self.tactics.sides_act_together:
                    yield from self._act_together(self._sheet(key).of_the_party)
                else:
                    self._act_alone(key)
                if self._legends and not self.decided:
                    self._after_the_turn_of(key, ends_it=key == acting[-1])
                yield
            if self.is_over():
                return
            if self._is_out_of_time():
                if self.decided:
                    self._give_up_the_dying()
                return
            self.board.pass_turn()
            self.settle()

    def is_over(self) -> bool:
        return self.decided and not self.board.dying_heroes()

    def can_act(self, key: int) -> bool:
        return self._can_attack(self.board.fight.sheets[key])

    def settle(self) -> None:
        """Makes every owed roll, and sees whether the fight is decided."""
        board = self.board
        if board.fight.sheets is self._settled:
            return
        while self._take_what_is_due():
            pass
        self._settled = board.fight.sheets
        party, enemies = board.has_anyone_up(of_the_party=True), board.has_anyone_up(of_the_party=False)
        if not self.decided and not (party and enemies):
            self._decide(won=not enemies)
        if not party:
            self._give_up_the_dying()

    def _is_out_of_time(self) -> bool:
        """The dying have as many rounds again, since a sheet can be written whose dying never ends."""
        most = self.rounds + MOST_ROUNDS if self.decided else MOST_ROUNDS
        return self._rounds_begun() >= most and self.board.fight.next_to_act() is None

    def _rounds_begun(self) -> int:
        return (self.board.fight.round or 1) - self.first_round + 1

    def _sheet(self, key: int) -> Sheet:
        return self.board.fight.sheets[key]

    def _decide(self, *, won: bool) -> None:
        self.decided, self.won, self.rounds = True, won, self._rounds_begun()
        self.board.end_harmful_effects()
        if not won and self.aim is Aim.FINISH:
            self.board.finish_the_heroes()

    def _give_up_the_dying(self) -> None:
        """For when nobody can help them."""
        if self.tactics.give_up:
            for hero in self.board.dying_heroes():
                self.board.perform(self.tactics.give_up, hero.key)

    def _take_what_is_due(self) -> bool:
        """Takes one last resort or makes one owed roll. Returns False if there is none."""
        board = self.board
        if resort := self.tactics.last_resort:
            for hero in board.dying_heroes():
                if resort.is_open_to(hero):
                    self.last_resorts += 1
                    board.perform(resort.action, hero.key)
                    return True
        for sheet in board.fight.sheets.values():
            if sheet.owed:
                board.perform("roll", sheet.key)
                return True
        return False

    def _begin_turn(self, key: int) -> Turn | None:
        """Plays their help. Returns None if they cannot act."""
        sheet = self._sheet(key)
        if not self._can_attack(sheet):
            return None
        if self.board.fight.round == 1 and not self.tactics.acts_in_first_round(sheet, self.dice):
            self.board.hesitate(sheet)
            return None
        turn = Turn(self, key)
        if sheet.of_the_party and self.board.lying(of_the_party=True):
            turn.help()
        return turn

    def _act_alone(self, key: int) -> None:
        if turn := self._begin_turn(key):
            for shot in turn.shots():
                self._fire(shot, self._aim(shot))

    def _aim(self, shot: Shot, taken: Collection[int] = ()) -> list[Sheet]:
        return self.chooser.foes_for(shot.attacker, shot.move, shot.level, taken, shot.aimed_at)

    def _fire(self, shot: Shot, targets: list[Sheet], others: Collection[Shot] = (), *, settle: bool = True) -> None:
        if not targets:
            return
        key, move, level, aimed_at = shot
        aimed_at.append(targets[0].key)
        adding: list[str] = []
        if move.can_add_riders:
            adding, level = self.chooser.riders_for(key, move, level, targets[0])
        joining = [(each.attacker, each.move.attack) for each in others]
        self.board.attack(key, move.attack, [each.key for each in targets], joining, adding=adding, level=level)
        if settle:
            self.settle()

    def _after_the_turn_of(self, key: int, *, ends_it: bool) -> None:
        """Everyone else may make a legendary attack. A group's turns end together, after its last member has acted."""
        board = self.board
        if not (legends := self._legends - board.down - {key}):
            return
        if ends_it:
            board.end_turn()
            self.settle()
        for legend in [each for each in board.fight.order if each in legends]:
            if not self.decided and self.can_act(legend):
                pick = self.chooser.legendary(legend, board.turns_between(key, legend) + 1)
                for shot in Turn(self, legend).make(pick, once=True):
                    self._fire(shot, self._aim(shot))

    def _act_together(self, of_the_party: bool) -> Iterator[None]:
        """On a side's first turn of the round, all of it who have yet to act do so."""
        fight = self.board.fight
        if self._acted_in.get(of_the_party) == fight.round:
            return
        self._acted_in[of_the_party] = fight.round
        done = fight.done.difference(fight.acting)
        side = [key for key in fight.order if key not in done and fight.sheets[key].of_the_party == of_the_party]
        turns = [turn for key in side if (turn := self._begin_turn(key))]
        taken: list[int] = []
        # Everyone's first attack, then everyone's second.
        for shots in zip_longest(*(turn.shots() for turn in turns)):
            self._attack_together([each for each in shots if each], taken)
            yield

    def _attack_together(self, shots: list[Shot], taken: list[int]) -> None:
        """What cannot be joined comes first, such as an area. Then those who chose the same target make one attack."""
        by_target: dict[int, list[Shot]] = {}
        for shot in sorted(shots, key=lambda each: each.move.can_be_joined):
            if self.decided:
                return
            targets = self._aim(shot, taken)
            if shot.move.damage and not shot.move.attack.area:
                taken += [each.key for each in targets]
            if shot.move.can_be_joined and targets:
                by_target.setdefault(targets[0].key, []).append(shot)
            else:
                self._fire(shot, targets)
        for target, (shot, *others) in by_target.items():
            # All were declared at once, so they land even if an earlier one has decided the fight.
            self._fire(shot, [self._sheet(target)], others, settle=False)
        self.settle()


def _has_legendary_attacks(sheet: Sheet) -> bool:
    return any(each.when == "legendary" for each in sheet.attacks)
