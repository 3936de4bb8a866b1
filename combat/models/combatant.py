from django.db import models

from campaign.models import InPlay, Played
from characters.models import Character
from rulesets import turns


class State(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Combatant(Played):
    """A character's place in one encounter. Their harm is on the character, and outlasts it."""

    encounter = models.ForeignKey("Encounter", models.CASCADE, related_name="combatants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="combatants")
    # None until it is typed, or rolled when the encounter starts.
    initiative = models.IntegerField(null=True)
    place = models.IntegerField(default=0)
    delaying = models.BooleanField(default=False)
    # Still hidden when the encounter ended, so revealing them later does not put them in it.
    unseen = models.BooleanField(default=False)

    objects = InPlay()
    everyone = models.Manager()

    def __str__(self) -> str:
        return self.character.name

    @property
    def rank(self) -> tuple[int, bool, int]:
        return turns.rank(self.character.sheet, self.initiative or 0, self.pk)
