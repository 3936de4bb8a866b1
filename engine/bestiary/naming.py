"""How a GM names creatures to add to a fight, such as “6 goblins”."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from engine.dice.dice import Dice
from engine.dice.sums import NotASum, read_sum
from engine.refusal import Refusal
from engine.text.words import folded

T = TypeVar("T")

# How a plural can end, and how its singular then does.
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
# For a name that no bestiary has, the first of these that fits. Pegasus and Cyclops are not plurals.
_SINGULARS = (
    (r"(ss|us|is|ops)$", r"\1"),
    (r"(ch|sh|x|ss)es$", r"\1"),
    (r"(l|ar|ie)ves$", r"\1f"),
    (r"(omb|x|aer|own|elp|en|yr)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(?<![io])men$", "man"),
    (r"(?<=[a-z])s$", ""),
)


def name_of_one(name: str) -> str:
    """Returns “Goblin” for “goblins”, and “Swarm of rats” for “swarms of rats”."""
    head, of, rest = (name.capitalize() if name.islower() else name).partition(" of ")
    for ending, replacement in _SINGULARS:
        if re.search(ending, head):
            return re.sub(ending, replacement, head) + of + rest
    return head + of + rest


def look_up(name: str, by_name: Mapping[str, T]) -> T | None:
    """Finds it in any letter case, and in the plural too."""
    known, name = {folded(each): value for each, value in by_name.items()}, folded(name)
    singulars = (name.removesuffix(plural) + ending for plural, ending in _PLURALS if name.endswith(plural))
    return next((known[each] for each in (name, *singulars) if each in known), None)


def split_off_count(text: str, dice: Dice) -> tuple[str, int]:
    """Returns the name and the count of a line such as “Goblin 6”, “6 goblins” or “1d4 Bat”."""
    for name, written in _ways_to_split(text):
        try:
            count = read_sum(written)
        except NotASum:
            continue
        if count.bounds[1] < 1:
            raise Refusal("Add at least one.", field="name")
        return name, count.roll(dice, least=1)[0]
    return text, 1


def _ways_to_split(text: str) -> Iterator[tuple[str, str]]:
    """Yields a name and what may be its count: first with the count last, then with it first, longest first."""
    words = text.split()
    for cut in range(1, len(words)):
        yield " ".join(words[:cut]).removesuffix(","), " ".join(words[cut:]).lstrip("xX× ")
    for cut in range(len(words) - 1, 0, -1):
        yield " ".join(words[cut:]), " ".join(words[:cut]).rstrip("xX× ")
