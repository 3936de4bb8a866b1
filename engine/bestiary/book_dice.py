"""The dice in a stat block: those that give its hit points, and those that no reader took."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from engine.bestiary.book_text import plain
from engine.dice.sums import read_sum
from engine.limits import LARGEST_NUMBER
from engine.refusal import Refusal

DICE = r"\d{0,9}[dD]\d{1,9}(?: ?[+-] ?(?:\d{0,9}[dD])?\d{1,9}){0,5}(?!\d)"

_DIE = re.compile(r"[dD](\d{1,9})(?!\d)")
# What can come before a die: its count, which starts a word or follows the x of "2x".
_COUNT = re.compile(r"(?:(?<=\dx)|(?<![^\W_]))\d{0,9}\Z", re.IGNORECASE)
_NUMBER = r"(?:\d{1,3}(?:[,.]\d{3}){1,2}|\d{1,9})(?![\dd])"
_HIT_POINTS = re.compile(
    rf"\(? ?(?P<dice>{DICE}) ?\)?(?: ?[(=~,:]? ?(?:(?:average|avg|about)[.:]? ?)?(?P<total>{_NUMBER})(?! ?[+-]))?"
    rf"|(?:{_NUMBER} ?(?:/|of) ?)?(?P<number>{_NUMBER})(?: ?(?:hp ?)?[(\[,=]? ?(?P<beside>{DICE}))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class HitPoints:
    number: int
    dice: str = ""
    # Whether the block has no number, so that each creature rolls its own.
    are_rolled: bool = False
    doubts: tuple[str, ...] = ()


def read_hit_points(text: str) -> HitPoints | None:
    """Reads the start of what follows the label: "22 (4d8 + 4)", "4d8 + 4 (22)", "4d8 + 4" or "15/22"."""
    if not (found := _HIT_POINTS.match(text)):
        return None
    dice = (found["dice"] or found["beside"] or "").replace(" ", "").lower()
    if not (written := found["total"] or found["number"]):
        return _rolled(dice)
    number = int(re.sub("[,.]", "", written))
    # As in "40 + 10 for each spell level", or "20-30".
    goes_on = not dice and re.match(r" ?(?:[-+×x] ?\w|\d|[.,]\d|(?:plus|per|times|or|to)\b)", text[found.end() :])
    return HitPoints(number, dice, doubts=(f"Its HP, “{text:.30}”, were read as {number}.",) if goes_on else ())


def _rolled(dice: str) -> HitPoints | None:
    try:
        least, most = read_sum(dice).bounds
    except Refusal:
        return None
    return HitPoints(max(int(least + most) // 2, 1), dice, are_rolled=most <= LARGEST_NUMBER)


def dice_in(text: str) -> list[str]:
    """Returns each handful with no modifier, and `d8` as `1d8`."""
    dice = ((_COUNT.search(text, max(die.start() - 9, 0), die.start()), die) for die in _DIE.finditer(text))
    return [f"{int(count[0] or 1)}d{int(die[1])}" for count, die in dice if count]


def unused_dice(text: str, used: Iterable[str]) -> list[str]:
    """Returns the dice that the text has more often than the sums in `used` do."""
    # A picture's address can look like dice.
    lines = [plain(line) for line in text.splitlines() if _DIE.search(line)]
    return list(Counter(dice_in(" ".join(lines))) - Counter(dice_in(" ".join(used))))
