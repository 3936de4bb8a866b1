from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rulesets.fields import LONGEST_NAME, MOST_DAYS
from rulesets.play import Rate, Refusal
from rulesets.tables import rate_in_words, read_rate, read_scar_table

_NIGHTS = [MinValueValidator(1), MaxValueValidator(MOST_DAYS)]


def validate_amount(text: str) -> None:
    try:
        read_rate(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


def validate_scar_table(text: str) -> None:
    try:
        read_scar_table(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


class Genre(models.Model):
    """A lethality table: how fast wounds and HP come back. Each campaign has its own copies."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="genres")
    name = models.CharField(max_length=LONGEST_NAME)
    wounds = models.CharField("wounds mended", max_length=20, validators=[validate_amount])
    wound_nights = models.IntegerField("nights for wounds", default=1, validators=_NIGHTS)
    hp = models.CharField("HP regained", max_length=20, validators=[validate_amount])
    hp_nights = models.IntegerField("nights for HP", default=1, validators=_NIGHTS)

    class Meta:
        ordering = ("pk",)
        verbose_name = "genre"
        verbose_name_plural = "genre lethality tables"

    def __str__(self) -> str:
        return self.name

    @property
    def wound_rate(self) -> Rate:
        return read_rate(self.wounds, self.wound_nights)

    @property
    def hp_rate(self) -> Rate:
        return read_rate(self.hp, self.hp_nights)

    @property
    def in_words(self) -> str:
        return f"wounds {rate_in_words(self.wound_rate)}, HP {rate_in_words(self.hp_rate)}"
