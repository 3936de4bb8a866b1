"""How a GM wants one campaign's forecasts. It is kept with their sign-in, and is no part of the campaign."""

from dataclasses import astuple, dataclass, replace
from typing import Any, Self

from django.http import HttpRequest

from engine.forecast.playing import Aim

AIM_LABELS = {
    Aim.SPREAD: "spread their attacks",
    Aim.FOCUS: "focus on the weakest",
    Aim.FINISH: "finish the fallen",
}
# The risks that can be aimed for: one in so many.
ONE_IN = (20, 5, 2)
# What each button sets.
COMMANDS: dict[str, dict[str, Any]] = {
    **{aim.value: {"aim": aim} for aim in Aim},
    **{f"one-in-{times}": {"one_in": times} for times in ONE_IN},
    "show": {"from_here": True},
    "hide": {"from_here": False},
    "now": {"rested": False},
    "rested": {"rested": True},
}
# A button's command, its words, and whether it is the one chosen.
Chip = tuple[str, str, bool]


@dataclass(frozen=True)
class Choices:
    """A sign-in from an earlier release has only the first of these, so new ones go last."""

    aim: Aim = Aim.SPREAD
    # Whether a running fight has its line.
    from_here: bool = True
    # Whether a prepared fight is played as if the party had rested.
    rested: bool = False
    one_in: int = 5
    # The campaign's version when a risk was last chosen for an adventure. Until the next, Aim for goes first.
    aimed_at: int | None = None

    @classmethod
    def of(cls, request: HttpRequest, campaign_id: int) -> Self:
        aim, *others = request.session.get(f"forecast{campaign_id}", [cls.aim])
        return cls(Aim(aim), *others)

    @property
    def aim_in_words(self) -> str:
        return AIM_LABELS[self.aim]

    @property
    def party_chips(self) -> list[Chip]:
        return [("now", "as they are now", not self.rested), ("rested", "as if rested", self.rested)]

    @property
    def enemy_chips(self) -> list[Chip]:
        return [(aim, words, aim is self.aim) for aim, words in AIM_LABELS.items()]

    @property
    def risk_chips(self) -> list[Chip]:
        return [(f"one-in-{times}", f"1 in {times}", times == self.one_in) for times in ONE_IN]

    def after(self, command: str) -> Self:
        return replace(self, **COMMANDS[command])

    def save(self, request: HttpRequest, campaign_id: int) -> None:
        request.session[f"forecast{campaign_id}"] = astuple(self)
