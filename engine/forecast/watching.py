"""One simulated fight, told as a log."""

from collections.abc import Iterator
from random import Random

from engine.display import Line
from engine.fight.fight import Fight, Result
from engine.fight.initiative import living
from engine.forecast.board import Board
from engine.forecast.playing import MOST_ROUNDS, Aim, Play
from engine.forecast.series import as_it_is_played
from engine.outcome import Event, Outcome, all_events
from engine.sheet.sheet import Role, Sheet
from engine.text.describing import describe
from engine.text.words import counted, listed

MOST_LINES = 1500


class WatchedBoard(Board):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        self.lines: list[Line] = []

    def take(self, result: Result) -> None:
        sheets, first_line = dict(self.fight.sheets), len(self.lines)
        for each in result.happened:
            if isinstance(each, Outcome):
                sheet = each.sheet
                for event in all_events(sheets[sheet.key], each):
                    self._tell(event | {"name": sheet.name})
                sheets[sheet.key] = sheet
            else:
                self._tell(each)
        if self.fight.awaits_initiative and not result.fight.awaits_initiative:
            names = (result.fight.sheets[key].name for key in living(result.fight))
            self.lines.insert(first_line, Line(f"The order is {listed(list(names))}."))
        super().take(result)

    def hesitate(self, sheet: Sheet) -> None:
        self.lines.append(Line(f"{sheet.name} is too slow to act in the first round."))

    def _tell(self, event: Event) -> None:
        # Each line names who acts, an owed roll is made in the next, and the order has one line.
        if event["kind"] not in ("turn", "owes", "initiative"):
            self.lines.append(describe(event, self.fight.ruleset))


class Watch:
    def __init__(self, fight: Fight, aim: Aim, seed: int) -> None:
        chance = Random(seed)
        self.board = WatchedBoard(as_it_is_played(fight, chance))
        self.play = Play(self.board, aim, chance)
        self._alive = [key for key, each in fight.sheets.items() if each.role is Role.HERO and not each.dead]
        self._ending = "The fight goes on for too long to tell."

    def steps(self) -> Iterator[None]:
        for _ in self.play.steps():
            if len(self.board.lines) > MOST_LINES:
                return
            yield
        self._ending = self._how_it_ended()

    def report(self) -> tuple[str, list[Line]]:
        """Returns how it ended, and its log."""
        return self._ending, self.board.lines[:MOST_LINES]

    def _how_it_ended(self) -> str:
        play, sheets = self.play, self.board.fight.sheets
        dead = [sheets[key].name for key in self._alive if sheets[key].dead]
        deaths = f" {listed(dead)} {'die' if len(dead) > 1 else 'dies'}." if dead else ""
        if not play.decided:
            return f"After {MOST_ROUNDS} rounds nobody has won.{deaths}"
        rounds = counted(play.rounds, "round")
        if play.won:
            return f"The party wins in {rounds}.{deaths or ' No hero dies.'}"
        mercy = " Whoever lives is at the enemies' mercy." if len(dead) < len(self._alive) else ""
        return f"The party is defeated in {rounds}.{deaths}{mercy}"
