"""How a GM wants one campaign's forecasts. It is kept with their sign-in, and is no part of the campaign."""

from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest

from engine.forecast.playing import Aim

AIM_LABELS = {
    Aim.SPREAD: "spread their attacks",
    Aim.FOCUS: "focus on the weakest",
    Aim.FINISH: "finish the fallen",
}


@dataclass(frozen=True)
class Choices:
    aim: Aim = Aim.SPREAD
    # Whether a running fight has its line.
    from_here: bool = True

    @classmethod
    def of(cls, request: HttpRequest, campaign_id: int) -> Self:
        aim, from_here = request.session.get(f"forecast{campaign_id}", (cls.aim, cls.from_here))
        return cls(Aim(aim), from_here)

    def save(self, request: HttpRequest, campaign_id: int) -> None:
        request.session[f"forecast{campaign_id}"] = self.aim.value, self.from_here
