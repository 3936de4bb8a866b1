"""What a game declares for its bestiary: how stat blocks are read, and the creatures that it starts with."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from engine.bestiary.book_dice import HitPoints
from engine.fields import Values
from engine.limits import LONGEST_NAME, MOST_CHARACTERS, MOST_ITEMS
from engine.refusal import Refusal


@dataclass(frozen=True)
class StatBlock:
    """What a reader made of one creature. Nothing in it has been checked against the game's fields yet."""

    # For `Ruleset.from_roster`. Its attacks are a list of their parts, or of lines.
    values: Values
    # All that was written, as Markdown.
    text: str
    # What the reader saw and would not guess at, each as a sentence.
    doubts: tuple[str, ...] = ()
    # How its HP were written. Their number is among the values too.
    hit_points: HitPoints | None = None
    # The first line of each creature in or before its text that the reader passed over.
    missed: tuple[str, ...] = ()


@dataclass(frozen=True)
class OpenBook:
    """An openly licensed collection that the readers take."""

    title: str
    address: str
    advice: str


@dataclass(frozen=True, kw_only=True)
class Bestiary:
    # Each yields nothing for a text that is not in its format. The first that yields anything is used.
    readers: tuple[Callable[[str], Iterable[StatBlock]], ...] = ()
    # What they take, to end the sentence "Scarbook reads ...", and a creature to show it.
    formats: str = ""
    example: str = ""
    books: tuple[OpenBook, ...] = ()
    starters: tuple[StatBlock, ...] = ()
    # The name of the choice among `character_fields` that says how dangerous a creature is.
    graded_by: str = ""
    # That of the choice that says what kind of creature it is, and what a stat block's text gives for it, if anything.
    grouped_by: str = ""
    kind_in: Callable[[str], str] = lambda text: ""
    # The fields that no reader gave before 0.5.0. Where an older creature has one empty, no GM has emptied it.
    newly_read: tuple[str, ...] = ()
    # Those for which they could give another value than today's readers do.
    read_otherwise: tuple[str, ...] = ()


def starter(name: str, text: str, attacks: str, **values: Any) -> StatBlock:
    return StatBlock({"name": name, "role": "npc", "attacks": attacks.split(";"), **values}, text)


def unread(attack: str) -> str:
    return f"“{attack:.60}” was not read as an attack."


def left_out_names(names: Iterable[str]) -> list[str]:
    """Returns them as a sheet can hold them: short, each once, and with nothing that would split one in two."""
    tidy = (" ".join(re.sub(r"[,;\x00\ud800-\udfff]", " ", name).split())[:LONGEST_NAME] for name in names)
    return list(filter(None, dict.fromkeys(tidy)))[:MOST_ITEMS]


def require_few_enough(count: int) -> None:
    if count > MOST_CHARACTERS:
        raise Refusal(f"This has {count:,} creatures, and a bestiary holds at most {MOST_CHARACTERS:,}.")
