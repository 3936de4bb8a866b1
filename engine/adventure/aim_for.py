"""The changes to an adventure that a GM can be offered: those to one of its fights, and the length of a rest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from engine.adventure.adventure import Adventure, FightStage, RestStage, with_sheets
from engine.adventure.tally import AdventureTally
from engine.forecast.aim_for import changes, ladders
from engine.forecast.aim_for.changes import Change
from engine.limits import MOST_DAYS
from engine.text.words import counted

# Only so many fights are tried, each with the rest before it.
MOST_FIGHTS = 3
_MORE_NIGHTS = (1, 2, 3, 4, 5, 7, 10, 14, 21, 30)
# Three weeks more of rest count as much as a whole side of a fight.
_SIZE_OF_A_NIGHT = 1 / 21


@dataclass(frozen=True, kw_only=True)
class FightChange:
    stage: int
    words: str
    change: Change

    @property
    def size(self) -> float:
        return self.change.size

    @property
    def code(self) -> str:
        return f"{self.stage}-{self.change.code}"

    def applied_to(self, adventure: Adventure) -> Adventure:
        """Someone of the roster has one sheet, so a change to it shows in every fight that they are in."""
        before = _prepared(adventure)[self.stage].fight
        fight = self.change.applied_to(before)
        rewritten = {key: each for key, each in fight.sheets.items() if each != before.sheets.get(key, each)}
        stages = [
            replace(each, fight=fight if index == self.stage else with_sheets(each.fight, rewritten))
            if isinstance(each, FightStage)
            else each
            for index, each in enumerate(adventure.stages)
        ]
        return replace(adventure, stages=tuple(stages))


@dataclass(frozen=True, kw_only=True)
class RestChange:
    stage: int
    words: str
    size: float
    # The rest as it would be.
    rest: RestStage

    @property
    def code(self) -> str:
        return f"{self.stage}-nights-{self.rest.nights}"

    def applied_to(self, adventure: Adventure) -> Adventure:
        stages = adventure.stages
        return replace(adventure, stages=(*stages[: self.stage], self.rest, *stages[self.stage + 1 :]))


StageChange = FightChange | RestChange
Ladders = list[list[StageChange]]


def changed(adventure: Adventure, changes: Iterable[StageChange]) -> Adventure:
    for change in changes:
        adventure = change.applied_to(adventure)
    return adventure


def fights_to_change(adventure: Adventure, tally: AdventureTally) -> list[int]:
    """Of those that have not started, returns where it most often goes wrong, and then where heroes fall."""

    def trouble(index: int) -> tuple[int, int, int]:
        return tally.at(index).goes_wrong, tally.at(index).anyone_falls, tally.at(index).fights

    return sorted(_prepared(adventure), key=trouble, reverse=True)[:MOST_FIGHTS]


def easier(adventure: Adventure, fights: Sequence[int]) -> Ladders:
    return list(_ladders(adventure, fights, down=True))


def harder(adventure: Adventure, fights: Sequence[int]) -> Ladders:
    return list(_ladders(adventure, fights, down=False))


def changes_called(code: str, adventure: Adventure) -> list[StageChange]:
    """Reads what `code_of` wrote. Returns nothing unless each is among those that could be offered now."""
    codes = dict.fromkeys(code.split())
    named = {each.partition("-")[0] for each in codes}
    fights = [index for index in _prepared(adventure) if {str(index), str(_rest_before(adventure, index))} & named]
    on_offer = {each.code: each for ladder in easier(adventure, fights) + harder(adventure, fights) for each in ladder}
    return [on_offer[each] for each in codes] if codes.keys() <= on_offer.keys() else []


def fingerprint(adventure: Adventure) -> int:
    """Differs once the party or any stage has changed, so that a button can name the adventure that it was for."""
    stages = [changes.fingerprint(each.fight) if isinstance(each, FightStage) else each for each in adventure.stages]
    return crc32(repr((adventure.party, stages)).encode())


def _prepared(adventure: Adventure) -> dict[int, FightStage]:
    stages = enumerate(adventure.stages)
    return {index: each for index, each in stages if isinstance(each, FightStage) and not each.fight.round}


def _ladders(adventure: Adventure, fights: Sequence[int], *, down: bool) -> Iterator[list[StageChange]]:
    for index in fights:
        fight, name = _prepared(adventure)[index].fight, adventure.title_of(index)
        for ladder in ladders.easier(fight) if down else ladders.harder(fight):
            yield [FightChange(stage=index, words=f"{each.words} ({name})", change=each) for each in ladder]
    for place in dict.fromkeys(_rest_before(adventure, index) for index in fights):
        if place is not None and (rungs := _other_lengths(adventure, place, longer=down)):
            yield rungs


def _rest_before(adventure: Adventure, index: int) -> int | None:
    """Returns the last rest of nights before this stage."""
    for place, stage in reversed(list(enumerate(adventure.stages[:index]))):
        if isinstance(stage, RestStage) and not adventure.ruleset.rest(stage.kind).hours:
            return place
    return None


def _other_lengths(adventure: Adventure, place: int, *, longer: bool) -> list[StageChange]:
    rest = adventure.stages[place]
    assert isinstance(rest, RestStage)
    next_fight = adventure.title_of(min(index for index in adventure.fights if index > place))
    lengths = (rest.nights + more if longer else rest.nights - more for more in _MORE_NIGHTS)
    return [
        RestChange(
            stage=place,
            words=f"Rest {counted(nights, 'night')} before {next_fight}, not {rest.nights}",
            size=abs(nights - rest.nights) * _SIZE_OF_A_NIGHT,
            rest=replace(rest, nights=nights),
        )
        for nights in lengths
        if 1 <= nights <= MOST_DAYS
    ]
