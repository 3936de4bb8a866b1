"""One simulated adventure, told as a short story."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from engine.adventure.adventure import Adventure, FightStage
from engine.adventure.playing import Journey
from engine.display import Line
from engine.fight.fight import Fight, Result
from engine.forecast.playing import MOST_ROUNDS, Aim, Play
from engine.forecast.watching import MOST_LINES, WatchedBoard
from engine.outcome import Outcome
from engine.sheet.sheet import Role, Sheet
from engine.text.words import counted, listed_briefly

# Over the logs of all its stages.
MOST_LINES_IN_ALL = 4 * MOST_LINES

Party = Mapping[int, Sheet]


@dataclass(frozen=True)
class StageStory:
    # The index of its stage.
    stage: int
    title: str
    # A few sentences.
    text: str
    log: tuple[Line, ...]


@dataclass(frozen=True)
class Story:
    # One for each stage that was reached.
    chapters: tuple[StageStory, ...]
    ending: str


@dataclass(frozen=True)
class AdventureTelling:
    """The work of watching one adventure. It is played once."""

    adventure: Adventure
    aim: Aim
    seed: int

    def play(self, chance: Random) -> Generator[None, None, Story]:
        teller = _Teller(self.adventure, self.aim, Random(self.seed))
        chapters = []
        for index in teller.journey.stages():
            chapters.append((yield from teller.tell(index)))
        return Story(tuple(chapters), teller.ending(chapters))


class _StoryBoard(WatchedBoard):
    """It stops writing when its log is full, and play goes on."""

    def __init__(self, fight: Fight, room: int) -> None:
        super().__init__(fight)
        self.room = room
        self.scarred: list[str] = []

    def take(self, result: Result) -> None:
        super().take(result)
        del self.lines[self.room + 1 :]
        outcomes = (each for each in result.happened if isinstance(each, Outcome))
        self.scarred += [f"{each.sheet.name} ({each.scar})" for each in outcomes if each.scar and _is_hero(each.sheet)]


class _Teller:
    def __init__(self, adventure: Adventure, aim: Aim, chance: Random) -> None:
        self.adventure = adventure
        self.journey = Journey(adventure, aim, chance, self._new_board)
        self._room = MOST_LINES_IN_ALL
        # Those of the stage that is being told.
        self._boards: list[_StoryBoard] = []

    def _new_board(self, fight: Fight) -> _StoryBoard:
        self._boards.append(_StoryBoard(fight, min(self._room, MOST_LINES)))
        return self._boards[-1]

    def tell(self, index: int) -> Generator[None, None, StageStory]:
        journey, stage, self._boards = self.journey, self.adventure.stages[index], []
        before = journey.party
        yield from journey.get_ready(index)
        ready = journey.party
        sentences = [_gains("Healing gives", before, ready), *_changes_of_state(before, ready)]
        if isinstance(stage, FightStage):
            play = yield from journey.fight(index)
            sentences += [self._arrival(ready), *self._fight(play, ready)]
        else:
            journey.pass_time(stage)
            sentences += self._rest(ready, journey.party)
        return StageStory(index, self.adventure.title_of(index), " ".join(filter(None, sentences)), self._log())

    def _log(self) -> tuple[Line, ...]:
        lines, room = [line for board in self._boards for line in board.lines], min(self._room, MOST_LINES)
        self._room -= min(len(lines), room)
        return (*lines[:room], Line("The rest is too long to tell.")) if len(lines) > room else tuple(lines)

    def _hp_of(self, party: Party) -> str:
        heroes = [each for each in party.values() if _is_hero(each) and not each.dead]
        most = sum(map(self.adventure.ruleset.sheets.maximum_hp, heroes))
        return f"{sum(max(each.hp, 0) for each in heroes)} of {most} HP"

    def _arrival(self, party: Party) -> str:
        carried = [each.name for each in party.values() if not each.conscious and not each.dead]
        carrying = f", carrying {listed_briefly(carried)}" if carried else ""
        return f"The heroes arrive with {self._hp_of(party)}{carrying}."

    def _fight(self, play: Play, before: Party) -> Iterator[str]:
        after, board = self.journey.party, self._boards[-1]
        fallen = (each for key, each in before.items() if key in board.fallen and board.is_up(each))
        yield _they((each for each in fallen if not after[each.key].dead), "falls", "fall")
        yield _they((each for key, each in before.items() if after[key].dead and not each.dead), "dies", "die")
        if board.scarred:
            yield f"It scars {listed_briefly(board.scarred)}."
        if not play.decided:
            yield f"After {MOST_ROUNDS} rounds nobody has won."
        elif play.won:
            yield f"The party wins in {counted(play.rounds, 'round')}, and leaves with {self._hp_of(after)}."
        else:
            yield f"The party is defeated in {counted(play.rounds, 'round')}."

    def _rest(self, before: Party, after: Party) -> list[str]:
        gains = _gains("It gives", before, after) or "It gives back no HP."
        return [gains, *_changes_of_state(before, after), f"The heroes have {self._hp_of(after)}."]

    def ending(self, chapters: list[StageStory]) -> str:
        heroes = [self.journey.party[key] for key in self.adventure.heroes]
        deaths = _they((each for each in heroes if each.dead), "is dead", "are dead")
        if not self.journey.has_ended:
            return f"The party finishes the adventure. {deaths or 'No hero dies.'}"
        mercy = "" if all(each.dead for each in heroes) else "Whoever lives is at the enemies' mercy."
        return " ".join(filter(None, [f"The adventure ends at “{chapters[-1].title}”.", deaths, mercy]))


def _is_hero(sheet: Sheet) -> bool:
    return sheet.role is Role.HERO


def _they(sheets: Iterable[Sheet], one: str, several: str) -> str:
    """Returns such as “Korg falls.”, or nothing for nobody."""
    names = [each.name for each in sheets]
    return f"{listed_briefly(names)} {several if len(names) > 1 else one}." if names else ""


def _gains(opening: str, before: Party, after: Party) -> str:
    gains = [f"{each.name} {gain} HP" for key, each in after.items() if (gain := each.hp - before[key].hp) > 0]
    return f"{opening} {listed_briefly(gains)}." if gains else ""


def _changes_of_state(before: Party, after: Party) -> Iterator[str]:
    yield _they((each for key, each in after.items() if each.conscious and not before[key].conscious), "wakes", "wake")
    yield _they((each for key, each in after.items() if each.dead and not before[key].dead), "dies", "die")
