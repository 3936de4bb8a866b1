from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from engine.limits import LONGEST_NAME, MOST_DAYS
from engine.refusal import Refusal
from engine.rest.rates import Rate, StandardGenre, rates_in_words, read_rate
from engine.sheet.scars import read_scar_table

if TYPE_CHECKING:
    from campaign.models.campaign import Campaign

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

    @classmethod
    def create_from(cls, campaign: "Campaign", table: StandardGenre) -> "Genre":
        (wounds, wound_nights), (hp, hp_nights) = table.rates["wounds"], table.rates["hp"]
        return campaign.genres.create(
            name=table.name, wounds=wounds, wound_nights=wound_nights, hp=hp, hp_nights=hp_nights
        )

    @property
    def rates(self) -> dict[str, Rate]:
        return {"wounds": read_rate(self.wounds, self.wound_nights), "hp": read_rate(self.hp, self.hp_nights)}

    @property
    def in_words(self) -> str:
        return rates_in_words(self.rates, self.campaign.ruleset.campaigns.recovers)
