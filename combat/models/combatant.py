from django.db import models

from campaign.models import NotRetiredManager, Recording, Retirable
from characters.models import Character
from engine.fight.initiative import without_needless_decimals

# The column's name is a released format.
SECRET_AT_THE_END = models.Q(unseen=True)


class State(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


OPEN = (State.PREPARED, State.RUNNING, State.PAUSED)


class InitiativeField(models.FloatField):
    """Reads a whole number back as one, so that no page or archive has 7.0 for 7."""

    def from_db_value(self, value: float | None, expression: object, connection: object) -> float | None:
        return None if value is None else without_needless_decimals(value)


class Combatant(Retirable):
    """A character's place in one encounter. Their harm is on the character, and outlasts it."""

    encounter = models.ForeignKey("Encounter", models.CASCADE, related_name="combatants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="combatants")
    # None until it is typed, or rolled.
    initiative = InitiativeField(null=True)
    place = models.IntegerField(default=0)
    # Creatures that were added together have the same number, and share one initiative and one turn.
    group = models.IntegerField(null=True)
    # What their player typed for the round that awaits its initiative: the die, or else the total.
    initiative_die = models.IntegerField(null=True)
    initiative_total = models.IntegerField(null=True)
    # They were hidden when they entered the running fight, so a copy of it hides them again.
    in_ambush = models.BooleanField(default=False)
    delaying = models.BooleanField(default=False)
    # The names of the attacks that they have made in this turn.
    made = models.JSONField(default=list)
    # Still secret when the encounter ended, so revealing them later does not put them in it.
    unseen = models.BooleanField(default=False)
    # How they stood when the encounter ended. Empty where an earlier release did not record it.
    final_hp = models.IntegerField(null=True)
    final_max_hp = models.IntegerField(null=True)
    final_status = models.CharField(max_length=12, blank=True)

    objects = NotRetiredManager()
    with_retired = models.Manager()

    def __str__(self) -> str:
        return self.character.name

    @property
    def is_secret(self) -> bool:
        """Whether the players may not know that they are, or were, in this encounter."""
        return self.character.is_secret or self.unseen

    def store_final_state(self, log: Recording) -> None:
        character = self.character
        log.change(
            self,
            unseen=character.is_secret,
            final_hp=character.hp,
            final_max_hp=character.maximum_hp,
            final_status=character.status,
        )

    @classmethod
    def in_open_encounters(cls, character: Character) -> models.QuerySet["Combatant"]:
        return character.combatants.filter(encounter__retired=False).exclude(encounter__state=State.ENDED)
