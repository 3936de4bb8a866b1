from datetime import timedelta

from django.db import models
from django.utils import timezone

KEPT_DAYS = 30
SWEEP_EVERY = 1000


class Receipt(models.Model):
    """What became of one sending of a form. It is stored in the same transaction as all that the form did."""

    key = models.CharField(max_length=64, unique=True)
    # Its page gave up waiting and was told that it had not counted, so now it never may.
    cancelled = models.BooleanField(default=False)
    # Where the answer led, if it was a redirect.
    location = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key

    @classmethod
    def issue(cls, key: str, location: str = "") -> "Receipt":
        """Raises IntegrityError if the key has one, after waiting for any transaction that is making it."""
        receipt = cls.objects.create(key=key, location=location)
        if receipt.pk % SWEEP_EVERY == 0:
            cls.objects.filter(created__lt=timezone.now() - timedelta(days=KEPT_DAYS)).delete()
        return receipt
