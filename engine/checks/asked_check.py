"""A roll that the GM has asked of someone, as it stands on their sheet until the GM closes it."""

from dataclasses import dataclass, replace

# Stands for the score of a roll for which the sheet has none.
OTHER = "other"


@dataclass(frozen=True, kw_only=True)
class AskedCheck:
    id: int
    # One of the game's `CheckRules.scores`, or OTHER.
    score: str
    name: str
    against: int | None = None
    # It is a save against a magical attack.
    magical: bool = False
    # What follows a failure. These three are for the GM alone.
    damage: str = ""
    half: bool = False
    cause: str = ""
    # Someone who cannot roll is answered with no total. With nothing to beat, nobody passes or fails.
    answered: bool = False
    total: int | None = None
    passed: bool | None = None

    @property
    def title(self) -> str:
        return self.name if self.against is None else f"{self.name} against {self.against}"

    @property
    def stakes(self) -> str:
        return f"{self.damage}, half on a pass" if self.half else self.damage

    @property
    def question(self) -> "AskedCheck":
        """The same for all who were asked the same thing."""
        return replace(self, id=0, answered=False, total=None, passed=None)

    @property
    def question_for_players(self) -> "AskedCheck":
        return replace(self.question, damage="", half=False, cause="")
