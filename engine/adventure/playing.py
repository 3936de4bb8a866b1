"""One simulated adventure, stage by stage."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace
from random import Random

from engine.adventure import between
from engine.adventure.adventure import Adventure, FightStage, RestStage, WaitStage, with_sheets
from engine.adventure.healing import heal_the_party
from engine.adventure.thrift import Savings
from engine.dice.dice import seeded
from engine.fight import turns
from engine.fight.fight import Fight
from engine.forecast.board import Board
from engine.forecast.playing import Aim, Play
from engine.forecast.series import as_it_is_played
from engine.rest.passing_time import who_stops_time
from engine.sheet.sheet import Sheet


class Journey:
    """The party on its way. For each of `stages()`, call `get_ready`, and then `fight` or `pass_time`."""

    def __init__(
        self, adventure: Adventure, aim: Aim, chance: Random, new_board: Callable[[Fight], Board] = Board
    ) -> None:
        self.adventure, self.aim, self.chance, self.new_board = adventure, aim, chance, new_board
        self.party: Mapping[int, Sheet] = {each.key: each for each in adventure.party}
        self.has_fought = adventure.has_fought
        # Whether a fight was not won.
        self.has_ended = False

    def stages(self) -> Iterator[int]:
        for index in range(len(self.adventure.stages)):
            if self.has_ended:
                return
            yield index

    def get_ready(self, index: int) -> Iterator[None]:
        """Plays what comes before a stage: seeing to the dying, if time is to pass, and healing."""
        stage, dice = self.adventure.stages[index], self._new_dice()
        if isinstance(stage, FightStage):
            heals = not stage.fight.round
        else:
            yield from self._see_to_the_dying(dice)
            heals = isinstance(stage, RestStage) and not self.adventure.ruleset.rest(stage.kind).hours
        if heals and self.has_fought:
            board = self.new_board(self._party_alone(dice))
            heal_the_party(board)
            self._carry_on_from(board)

    def fight(self, index: int) -> Generator[None, None, Play]:
        """Returns it as it ended."""
        dice = self._new_dice()
        board = self.new_board(as_it_is_played(with_sheets(self.adventure.fights[index], self.party), dice))
        play = Play(board, self.aim, dice, Savings(self.adventure, index, board).allows)
        yield from play.steps()
        if play.won:
            between.end_the_fight(board)
        self.has_fought, self.has_ended = True, not play.won
        self._carry_on_from(board)
        return play

    def pass_time(self, stage: RestStage | WaitStage) -> None:
        board = self.new_board(self._party_alone(self._new_dice()))
        between.pass_time(board, stage)
        self._carry_on_from(board)

    def _new_dice(self) -> Random:
        """Each part of each stage has its own, so a rest that rolls more dice changes none of the next fight's."""
        return Random(self.chance.getrandbits(64))

    def _party_alone(self, dice: Random) -> Fight:
        context = replace(self.adventure.context, dice=seeded(dice))
        return Fight(ruleset=self.adventure.ruleset, context=context, sheets=self.party)

    def _carry_on_from(self, board: Board) -> None:
        self.party = {key: board.fight.sheets.get(key, each) for key, each in self.party.items()}

    def _see_to_the_dying(self, dice: Random) -> Iterator[None]:
        """It is played as a fight that has been won. That helps no ally, and may leave one dying."""
        if not who_stops_time(self.adventure.ruleset, self.party.values()):
            return
        entrants = [(each.but(held=None, save=None), None) for each in self.party.values()]
        board = self.new_board(turns.join(self._party_alone(dice), entrants).fight)
        yield from Play(board, self.aim, dice).steps()
        between.end_the_fight(board)
        for sheet in board.in_order():
            if sheet.dying:
                between.leave_to_their_fate(board, sheet.key)
        self._carry_on_from(board)
