from enum import StrEnum

from django.db import models

from campaign.models import NotRetiredManager, Retirable
from combat.models.combatant import State
from engine.limits import LONGEST_NAME
from engine.rest.rules import Rest
from engine.text.words import counted


class Progress(StrEnum):
    AHEAD = "ahead"
    UNDER_WAY = "under way"
    PLAYED = "played"
    SKIPPED = "skipped"


class Stage(Retirable):
    """One step of an adventure: a fight if it has an encounter, a rest if it names one, and otherwise a wait."""

    adventure = models.ForeignKey("Adventure", models.CASCADE, related_name="stages")
    place = models.IntegerField(default=0)
    encounter = models.ForeignKey("Encounter", models.CASCADE, null=True, related_name="stages")
    # The name of one of the game's kinds of rest.
    rest = models.CharField(max_length=LONGEST_NAME, blank=True)
    nights = models.IntegerField(default=1)
    repair = models.BooleanField(default=False)
    hours = models.IntegerField(default=1)
    skipped = models.BooleanField(default=False)
    # The day on which a rest or a wait began. A fight's encounter has its own state.
    played_day = models.IntegerField(null=True)

    objects = NotRetiredManager()

    class Meta:
        ordering = ("place", "pk")

    def __str__(self) -> str:
        if self.encounter:
            return self.encounter.name
        if not self.rest:
            return f"Wait {counted(self.hours, 'hour')}"
        if not (kind := self.kind_of_rest):
            return "A rest that this game does not have"
        length = [] if kind.hours else [counted(self.nights, "night")]
        return ", ".join([kind.label, *length, *(["with repairs"] if self.repair else [])])

    @property
    def kind_of_rest(self) -> Rest | None:
        return self.adventure.campaign.ruleset.rests_by_name.get(self.rest)

    @property
    def is_playable(self) -> bool:
        """A campaign that has moved to another game may have lost this kind of rest."""
        return not self.rest or self.kind_of_rest is not None

    @property
    def has_begun(self) -> bool:
        return self.encounter.state != State.PREPARED if self.encounter else self.played_day is not None

    def progress(self, *, passed_by: bool) -> Progress:
        """`passed_by` says whether a later stage has begun."""
        if self.encounter and self.encounter.state in (State.RUNNING, State.PAUSED):
            return Progress.UNDER_WAY
        if self.has_begun:
            return Progress.PLAYED
        return Progress.SKIPPED if self.skipped or passed_by or not self.is_playable else Progress.AHEAD
