"""An adventure's stages as they stand, and how far play has come."""

from collections.abc import Iterable

from combat.models.combatant import State
from combat.models.stage import Progress, Stage
from engine.refusal import Refusal


class Itinerary:
    """Play has reached the stage after the last that was begun. Nothing stores that, so Undo keeps it true."""

    def __init__(self, stages: Iterable[Stage]) -> None:
        self.stages = list(stages)
        self.reached = max((number for number, each in enumerate(self.stages, 1) if each.has_begun), default=0)
        # By the stage's id.
        self.progress = {
            each.pk: each.progress(passed_by=index < self.reached) for index, each in enumerate(self.stages)
        }

    def stage(self, stage_id: int) -> Stage:
        for each in self.stages:
            if each.pk == stage_id:
                return each
        raise Refusal("That stage is no longer in the adventure.")

    @property
    def to_play(self) -> list[Stage]:
        """Those under way, a running fight first, and then those ahead."""
        left = [each for each in self.stages if self.progress[each.pk] in (Progress.UNDER_WAY, Progress.AHEAD)]
        return sorted(left, key=lambda each: not (each.encounter and each.encounter.state == State.RUNNING))

    @property
    def next(self) -> Stage | None:
        return next(iter(self.to_play), None)
