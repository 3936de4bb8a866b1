"""Makes a scene's `adventure` into one that can be played, with the enemies from its characters or a book."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

from characters.bestiary.reading import book_text, read_book
from engine.adventure.adventure import Adventure, FightStage, Stage
from engine.bestiary.naming import look_up, split_off_count
from engine.context import Context
from engine.dice.dice import Dice
from engine.fight import turns
from engine.fight.fight import Fight
from engine.limits import LARGEST_BOOK, LONGEST_NAME
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.sheet import Sheet
from engine.text.words import folded
from scarbook.scenes.checking import Malformed, refusals_at
from scarbook.scenes.stages import SceneFight, SceneStage, place_of


def read_creatures(path: Path, ruleset: Ruleset[Any]) -> dict[str, Sheet]:
    try:
        with path.open("rb") as file:
            text, _ = book_text(file.read(LARGEST_BOOK + 1))
        return {each.sheet.name: each.sheet for each in read_book(text, ruleset).entries if not each.is_hero}
    except OSError as error:
        raise Malformed((f"--bestiary {path}",), error.strerror or str(error)) from None
    except Refusal as refusal:
        raise Malformed((f"--bestiary {path}",), str(refusal)) from None


class Casting:
    def __init__(
        self,
        ruleset: Ruleset[Any],
        context: Context,
        characters: Sequence[Sheet],
        book: Mapping[str, Sheet] | None,
        dice: Dice,
    ) -> None:
        """`book` has creatures by name. `dice` roll a count such as “1d4 Bat”, once."""
        self.ruleset, self.context, self.characters, self.book, self.dice = ruleset, context, characters, book, dice
        self.party = tuple(each for each in characters if each.of_the_party)
        self._by_name = {folded(each.name): each for each in characters}
        self._keys = count(max((each.key for each in characters), default=0) + 1)

    def adventure(self, written: Sequence[SceneStage]) -> Adventure:
        stages: list[Stage] = []
        for index, stage in enumerate(written):
            with refusals_at(*place_of(index)):
                stages.append(FightStage(stage.name, self._fight(stage)) if isinstance(stage, SceneFight) else stage)
        return Adventure(ruleset=self.ruleset, context=self.context, party=self.party, stages=tuple(stages))

    def _fight(self, stage: SceneFight) -> Fight:
        fight = Fight(ruleset=self.ruleset, context=self.context)
        fight = turns.join(fight, [(each, None) for each in self.party]).fight
        for written in stage.enemies:
            name = " ".join(written.split())
            character = self._by_name.get(folded(name))
            group = [character] if character else self._from_the_book(name, fight)
            fight = turns.join(fight, [(each, None) for each in group], together=len(group) > 1).fight
        return fight

    def _from_the_book(self, written: str, fight: Fight) -> list[Sheet]:
        book = self.book or {}
        name, number = (written, 1) if look_up(written, book) else split_off_count(written, self.dice)
        if not (creature := look_up(name, book)):
            raise Refusal(self._unknown(written))
        turns.require_room(fight, number)
        # Two groups of one kind number on from each other.
        taken = {each.name for each in fight.sheets.values()}
        stem = creature.name[: LONGEST_NAME - 6].rstrip()
        numbered = (each for mark in count(1) if (each := f"{stem} {mark}") not in taken)
        is_alone = number == 1 and creature.name not in taken
        names = [creature.name] if is_alone else [next(numbered) for _ in range(number)]
        return [creature.but(name=each, key=next(self._keys)) for each in names]

    def _unknown(self, name: str) -> str:
        close = get_close_matches(name, [*(each.name for each in self.characters), *(self.book or ())], n=1)
        hint = f" Did you mean “{close[0]}”?" if close else ""
        if self.book is None:
            return f"“{name}” is none of the scene's characters.{hint} For a book's creature, give --bestiary BOOK."
        return f"“{name}” is neither one of the scene's characters nor in the book.{hint}"
