from django.db import models

from campaign.models import NotRetiredManager, Retirable
from engine.limits import LONGEST_NAME


class Scar(Retirable):
    """Play gives the place and the day. The rest is its bearer's story, which undo never touches."""

    class Kind(models.TextChoices):
        PHYSICAL = "physical"
        PSYCHOLOGICAL = "psychological"
        SPIRITUAL = "spiritual"

    character = models.ForeignKey("Character", models.CASCADE, related_name="scars")
    place = models.CharField(max_length=LONGEST_NAME)
    day = models.IntegerField()
    # What did it, and whether the players could not know that at the time.
    source = models.CharField(max_length=LONGEST_NAME, blank=True)
    source_secret = models.BooleanField(default=False)
    kind = models.CharField(max_length=15, choices=Kind, default=Kind.PHYSICAL)
    story = models.TextField(blank=True)
    tag = models.CharField(max_length=LONGEST_NAME, blank=True)

    objects = NotRetiredManager()
    with_retired = models.Manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.place

    def save_text(self, *, kind: str, story: str, tag: str) -> None:
        with self.character.campaign.new_version():
            self.kind, self.story, self.tag = kind, story, " ".join(tag.split())
            self.save(update_fields=["kind", "story", "tag"])
