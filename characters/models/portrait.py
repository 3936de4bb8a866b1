import hashlib

from django.db import models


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


def portrait_version(image: bytes | None) -> str:
    return hashlib.sha256(image).hexdigest()[:16] if image else ""
