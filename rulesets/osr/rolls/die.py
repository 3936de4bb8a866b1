"""The exploding d6."""

from dataclasses import dataclass
from typing import Any

from engine.dice.dice import Dice
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet

TAG_PENALTY = 2


@dataclass(frozen=True)
class Check:
    die: int
    fumble: bool
    typed: bool
    edge: str
    terms: tuple[tuple[str, int], ...]
    target: int

    @property
    def success(self) -> bool:
        return not self.fumble and self.die + sum(value for _, value in self.terms) >= self.target

    @property
    def critical(self) -> bool:
        return self.success and self.die > 6

    @property
    def facts(self) -> dict[str, Any]:
        return vars(self) | {"terms": [list(term) for term in self.terms], "success": self.success}


@dataclass(frozen=True, kw_only=True)
class RollInput:
    """What the table said about one roll."""

    roll: int | None
    fumble: bool
    modifier: int
    edge: str
    tag: str

    def check(self, roller: Sheet, dice: Dice, terms: list[tuple[str, int]], target: int) -> Check:
        """The first term is the attribute, which the working shows even at 0."""
        if self.tag and self.tag not in roller.tags:
            raise Refusal(f"{roller.name} has no weakness called “{self.tag}”.", "scars", field="tag")
        attribute, *others = terms
        others.append(("modifier", self.modifier))
        if self.tag:
            others.append((self.tag, -TAG_PENALTY))
        die, fumble = self._die(dice)
        shown = (attribute, *((label, value) for label, value in others if value))
        return Check(die, fumble, self.roll is not None, self.edge, shown, target)

    def require_a_one_to_fumble(self) -> None:
        if self.fumble and self.roll != 1:
            raise Refusal("Only a 1 can be followed by double ones.", "dice", field="roll")

    def _die(self, dice: Dice) -> tuple[int, bool]:
        self.require_a_one_to_fumble()
        if self.roll is None:
            return roll_exploding(dice, self.edge)
        if self.roll < 1:
            raise Refusal(f"A d6 cannot show {self.roll}.", "dice", field="roll")
        if self.roll % 6 == 0:
            message = f"A 6 explodes, so the die cannot stop at {self.roll}: roll again and add."
            raise Refusal(message, "dice", field="roll")
        return self.roll, self.fumble


def roll_exploding(dice: Dice, edge: str = "") -> tuple[int, bool]:
    """Returns the die's result, and whether it was a critical failure."""
    last = dice(6)
    if edge == "advantage":
        last = max(last, dice(6))
    elif edge == "disadvantage":
        last = min(last, dice(6))
    if last == 1:
        return 1, dice(6) + dice(6) == 2
    total = last
    while last == 6:
        last = dice(6)
        total += last
    return total, False
