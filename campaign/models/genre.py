from django.core.exceptions import ValidationError
from django.db import models

from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from engine.rest.rates import Rate, read_rate
from engine.sheet.scars import read_scar_table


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
    """A lethality table: how fast everyone recovers. Each campaign has its own copies."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="genres")
    name = models.CharField(max_length=LONGEST_NAME)
    # By the names in each game's `RateKind`s. Another game's stay, in case the campaign moves to it.
    cells = models.JSONField(default=dict)

    class Meta:
        ordering = ("pk",)
        verbose_name = "genre"
        verbose_name_plural = "genre lethality tables"

    def __str__(self) -> str:
        return self.name

    @property
    def rates(self) -> dict[str, Rate]:
        return self.campaign.ruleset.campaigns.rates_of(self.cells)

    @property
    def in_words(self) -> str:
        return self.campaign.ruleset.campaigns.genre_in_words(self.cells)
