"""The exploding d6."""

from dataclasses import dataclass
from typing import Any

from engine.dice.dice import Dice, Total, Typed, with_edge
from engine.dice.throws import CouldBeATotal, Terms, Throw, added
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet

TAG_PENALTY = 2


@dataclass(slots=True)
class Check:
    thrown: Throw
    fumble: bool
    edge: str
    target: int

    @property
    def success(self) -> bool:
        return not self.fumble and self.thrown.total >= self.target

    @property
    def exploded(self) -> bool:
        return self.thrown.die is not None and self.thrown.die > 6

    @property
    def critical(self) -> bool:
        return self.success and self.exploded

    @property
    def facts(self) -> dict[str, Any]:
        terms = [list(term) for term in self.thrown.terms]
        own = {"terms": terms, "fumble": self.fumble, "edge": self.edge, "target": self.target, "success": self.success}
        return self.thrown.facts | own


@dataclass(kw_only=True, slots=True)
class RollInput:
    """What the table said about one roll."""

    roll: Typed
    fumble: bool
    modifier: int
    edge: str
    tag: str

    def check(
        self, roller: Sheet, dice: Dice, terms: list[tuple[str, int]], target: int, *, with_other_dice: bool = False
    ) -> Check:
        """The first term is the attribute, which the working shows even at 0. For `with_other_dice`, see `throw`."""
        if self.tag and self.tag not in roller.tags:
            raise Refusal(f"{roller.name} has no weakness called “{self.tag}”.", "scars", field="tag")
        attribute, *others = terms
        others.append(("modifier", self.modifier))
        if self.tag:
            others.append((self.tag, -TAG_PENALTY))
        shown = (attribute, *[(label, value) for label, value in others if value])
        die = self._typed_die(shown, with_other_dice)
        self.require_a_one_to_fumble(die)
        die, fumble = roll_exploding(dice, self.edge) if self.roll is None else (die, self.fumble)
        return Check(Throw(die, shown, self.roll), fumble, self.edge, target)

    def require_a_one_to_fumble(self, die: Typed) -> None:
        if self.fumble and die not in (1, Total(1)):
            raise Refusal("Only a 1 can be followed by double ones.", "dice", field="roll")

    def _typed_die(self, terms: Terms, with_other_dice: bool) -> int | None:
        if isinstance(self.roll, Total):
            die = self.roll.value - added(terms)
            return die if can_come_to(die) and not with_other_dice else None
        if self.roll is None or can_come_to(self.roll):
            return self.roll
        if self.roll < 1:
            raise CouldBeATotal(f"A d6 cannot show {self.roll}.", self.roll, "roll")
        message = f"A 6 explodes, so the die cannot stop at {self.roll}: roll again and add."
        raise CouldBeATotal(message, self.roll, "roll")


def can_come_to(result: int) -> bool:
    return result > 0 and result % 6 != 0


def roll_exploding(dice: Dice, edge: str = "") -> tuple[int, bool]:
    """Returns the die's result, and whether it was a critical failure."""
    last = with_edge(dice, {"advantage": 1, "disadvantage": -1}.get(edge, 0))(6)
    if last == 1:
        return 1, dice(6) + dice(6) == 2
    total = last
    while last == 6:
        last = dice(6)
        total += last
    return total, False
