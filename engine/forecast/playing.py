"""What everyone chooses to do in a simulated fight. The rules say what comes of it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import zip_longest
from random import Random

from engine.attacks.attack import Attack
from engine.forecast.board import Board
from engine.forecast.fighter import attacks_of_a_turn, can_be_healed, healing_of
from engine.sheet.sheet import Sheet

MOST_ROUNDS = 100


class Aim(StrEnum):
    """How the enemies choose their targets."""

    SPREAD = "spread"
    FOCUS = "focus"
    FINISH = "finish"


class Play:
    """One fight, from where it stands to its end."""

    def __init__(self, board: Board, aim: Aim, chance: Random) -> None:
        self.board, self.aim, self.chance = board, aim, chance
        self.tactics = board.fight.ruleset.tactics
        self.first_round = max(board.fight.round, 1)
        self.decided = self.won = False
        # Until it was decided.
        self.rounds = MOST_ROUNDS
        self.last_resorts = 0
        # The round in which each side last acted together, by whether it is the party.
        self._acted_in: dict[bool, int] = {}

    @property
    def defeated(self) -> bool:
        return self.decided and not self.won

    def steps(self) -> Iterator[None]:
        """Plays it, and pauses after each turn, so that whoever has other work need not wait for the end."""
        self._settle()
        while not self._is_over():
            for key in self.board.fight.acting:
                if self.tactics.sides_act_together:
                    yield from self._act_together(self._sheet(key).of_the_party)
                else:
                    self._act_alone(key)
                yield
            if self._is_over() or self._is_out_of_time():
                return
            self.board.pass_turn()
            self._settle()

    def _is_over(self) -> bool:
        return self.decided and not self.board.dying_heroes()

    def _is_out_of_time(self) -> bool:
        """The dying have as many rounds again, since a sheet can be written whose dying never ends."""
        most = self.rounds + MOST_ROUNDS if self.decided else MOST_ROUNDS
        return self._rounds_begun() >= most and self.board.fight.next_to_act() is None

    def _rounds_begun(self) -> int:
        return max(self.board.fight.round, 1) - self.first_round + 1

    def _sheet(self, key: int) -> Sheet:
        return self.board.fight.sheets[key]

    def _settle(self) -> None:
        """Makes every owed roll, and sees whether the fight is decided."""
        board = self.board
        while self._take_what_is_due():
            pass
        party, enemies = board.standing(of_the_party=True), board.standing(of_the_party=False)
        if not self.decided and not (party and enemies):
            self._decide(won=not enemies)
        if self.tactics.give_up and not party:
            for hero in board.dying_heroes():
                board.perform(self.tactics.give_up, hero.key)

    def _decide(self, *, won: bool) -> None:
        self.decided, self.won, self.rounds = True, won, self._rounds_begun()
        self.board.end_harmful_effects()
        if not won and self.aim is Aim.FINISH:
            self.board.finish_the_heroes()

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

    def _act_alone(self, key: int) -> None:
        if not self._is_free_to_attack(self._sheet(key)):
            return
        for attack in attacks_of_a_turn(self._sheet(key)):
            if not self.decided and self._sheet(key).has_ready(attack):
                self.board.attack(key, attack, self._targets(self._sheet(key), attack))
                self._settle()

    def _is_free_to_attack(self, sheet: Sheet) -> bool:
        """Returns False if they cannot act, or have just spent their turn on a dying hero."""
        fight = self.board.fight
        if not fight.ruleset.attack_rules.can_attack(sheet):
            return False
        if fight.round == 1 and not self.tactics.acts_in_first_round(sheet, partial(self.chance.randint, 1)):
            self.board.hesitate(sheet)
            return False
        if sheet.of_the_party and self._help(sheet):
            self._settle()
            return False
        return not self.decided

    def _help(self, helper: Sheet) -> bool:
        board = self.board
        for hero in board.dying_heroes():
            if (healing := healing_of(helper)) and can_be_healed(board.fight, hero):
                board.attack(helper.key, healing, [hero.key])
                return True
            if (values := self.tactics.stabilize(helper, hero)) is not None:
                board.perform("stabilize", hero.key, helper.key, values)
                return True
        return False

    def _targets(self, attacker: Sheet, attack: Attack, taken: Sequence[int] = ()) -> list[int]:
        """`taken` are chosen only if there is nobody else."""
        foes = [each.key for each in self.board.standing(of_the_party=not attacker.of_the_party)]
        if attack.area:
            return self.chance.sample(foes, (len(foes) + 1) // 2)
        aim = Aim.FOCUS if attacker.of_the_party else self.aim
        fallen = []
        if aim is Aim.FINISH:
            living = (each for each in self.board.in_order() if each.of_the_party and not each.dead)
            fallen = [each.key for each in living if not each.conscious]
        if taken and {*fallen, *foes}.difference(taken):
            fallen = [key for key in fallen if key not in taken]
            foes = [key for key in foes if key not in taken]
        if fallen:
            return [fallen[0]]
        if aim is Aim.FOCUS:
            return [min(foes, key=lambda key: self._sheet(key).hp)]
        return [self.chance.choice(foes)]

    def _act_together(self, of_the_party: bool) -> Iterator[None]:
        """On a side's first turn of the round, all of it who have yet to act do so."""
        fight = self.board.fight
        if self._acted_in.get(of_the_party) == fight.round:
            return
        self._acted_in[of_the_party] = fight.round
        done = fight.done.difference(fight.acting)
        side = [key for key in fight.order if key not in done and fight.sheets[key].of_the_party == of_the_party]
        attackers = [key for key in side if self._is_free_to_attack(self._sheet(key))]
        taken: list[int] = []
        # Everyone's first attack, then everyone's second.
        for attacks in zip_longest(*(attacks_of_a_turn(self._sheet(key)) for key in attackers)):
            self._attack_together([each for each in zip(attackers, attacks, strict=True) if each[1]], taken)
            yield

    def _attack_together(self, attacks: list[tuple[int, Attack]], taken: list[int]) -> None:
        """Areas come first. Then those who chose the same target make one attack."""
        by_target: dict[int, list[tuple[int, Attack]]] = {}
        for key, attack in sorted(attacks, key=lambda each: not each[1].area):
            if self.decided:
                return
            if not self._sheet(key).has_ready(attack):
                continue
            targets = self._targets(self._sheet(key), attack, taken)
            if attack.area:
                self.board.attack(key, attack, targets)
                self._settle()
            else:
                taken += targets
                by_target.setdefault(targets[0], []).append((key, attack))
        for target, ((attacker, attack), *others) in by_target.items():
            # All were declared at once, so they land even if an earlier one has decided the fight.
            self.board.attack(attacker, attack, [target], others)
        self._settle()
