import hashlib
from typing import TYPE_CHECKING

from django.db import models

from engine.refusal import Refusal

if TYPE_CHECKING:
    from characters.models.character import Character


class Portrait(models.Model):
    """It is in the database, so that a backup has it, and in a table of its own, so that no page reads it."""

    character = models.OneToOneField("Character", models.CASCADE, primary_key=True, related_name="portrait")
    # Either can be empty. The earlier one is the last that was replaced or removed, and can be put back.
    image = models.BinaryField()
    earlier = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"Portrait {self.pk}"

    def replace(self, image: bytes) -> None:
        current = bytes(self.image)
        if current and current != image:
            self.earlier = current
        elif bytes(self.earlier) == image:
            self.earlier = b""
        self.image = image
        self.save()


class Portraits:
    """One character's portrait, and their earlier one."""

    def __init__(self, character: "Character") -> None:
        self.campaign, self.character_id = character.campaign, character.pk
        self._row = Portrait.objects.filter(character=character)

    def set(self, image: bytes | None) -> None:
        """Takes what `make_portrait` returns, or None to take theirs away."""
        with self.campaign.new_version():
            character = self.campaign.characters(manager="with_retired").filter(pk=self.character_id, deleted=False)
            if character.update(portrait_version=portrait_version(image)):
                portrait, _ = Portrait.objects.get_or_create(character_id=self.character_id)
                portrait.replace(image or b"")

    def earlier(self) -> bytes:
        """Returns the last one that was replaced or removed, or no bytes."""
        return bytes(self._row.values_list("earlier", flat=True).first() or b"")

    def put_back(self, *, seen: str) -> None:
        """`seen` is the version of the earlier one that the page showed."""
        with self.campaign.new_version():
            self.set(self._earlier_as(seen))

    def forget_earlier(self, *, seen: str) -> None:
        with self.campaign.new_version():
            self._earlier_as(seen)
            self._row.update(earlier=b"")

    def _earlier_as(self, seen: str) -> bytes:
        if not (earlier := self.earlier()) or portrait_version(earlier) != seen:
            raise Refusal("Someone has just changed this portrait. Look at it again.")
        return earlier


def portrait_version(image: bytes | None) -> str:
    return hashlib.sha256(image).hexdigest()[:16] if image else ""
