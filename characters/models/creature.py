from collections.abc import Sequence

from django.db import models

from campaign.models import Campaign, Member, NotRetiredManager, Retirable
from campaign.models.chapters import keep_out_of_the_fight
from engine.fields import Values
from engine.limits import LONGEST_LINE, LONGEST_NAME, LONGEST_SUM, MOST_CHARACTERS
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet
from engine.text.words import folded, repeated

# How a plural can end, and how its singular then does.
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))


class Creature(Retirable):
    """A page of the bestiary: the values from which an encounter spawns its own copies."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bestiary")
    name = models.CharField(max_length=LONGEST_NAME)
    values = models.JSONField()
    # If there are any, each copy rolls its own HP, and `values` holds the average.
    hp_dice = models.CharField(max_length=LONGEST_SUM, blank=True)
    # Off the undo stack, and copied to each one spawned.
    gm_note = models.CharField(max_length=LONGEST_LINE, blank=True)
    secrets = models.TextField(blank=True)

    objects = NotRetiredManager()

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name

    @property
    def sheet(self) -> Sheet:
        sheet: Sheet = self.campaign.ruleset.new_sheet(self.values)
        return sheet

    @classmethod
    def find(cls, campaign: Campaign, name: str) -> "Creature | None":
        """Returns the one with this name, in any letter case and in the plural too."""
        known = {folded(each): pk for pk, each in campaign.bestiary.values_list("pk", "name")}
        name = folded(name)
        singulars = (name.removesuffix(plural) + ending for plural, ending in _PLURALS if name.endswith(plural))
        pk = next((known[each] for each in (name, *singulars) if each in known), None)
        return campaign.bestiary.filter(pk=pk).first() if pk else None

    @classmethod
    def add_all(cls, campaign: Campaign, creatures: Sequence[tuple[Sheet, Values]], *, by: Member | None) -> None:
        """Takes sheets, each with values for the creature's other columns."""
        with campaign.record(by) as log:
            if campaign.bestiary.count() + len(creatures) > MOST_CHARACTERS:
                raise Refusal(f"A bestiary holds at most {MOST_CHARACTERS:,} creatures.")
            _require_fit([sheet for sheet, _ in creatures], campaign.bestiary.all())
            rows = [
                cls(campaign=campaign, name=sheet.name, values=campaign.ruleset.creation_values(sheet), **columns)
                for sheet, columns in creatures
            ]
            log.create_all(rows)
            log.add_event("bestiary", creatures=[sheet.name for sheet, _ in creatures], change="added", secret=True)

    def edit(self, sheet: Sheet, hp_dice: str, prose: Values, *, by: Member | None) -> None:
        campaign = self.campaign
        with campaign.record(by) as log:
            keep_out_of_the_fight(self.campaign, log)
            _require_fit([sheet], campaign.bestiary.exclude(pk=self.pk))
            self.refresh_from_db()
            log.change(self, name=sheet.name, hp_dice=hp_dice, values=campaign.ruleset.creation_values(sheet))
            Creature.objects.filter(pk=self.pk).update(**prose)
            log.add_event("bestiary", creatures=[self.name], change="changed", secret=True)

    def copy_to(self, campaign: Campaign, *, by: Member | None) -> None:
        if campaign.ruleset.game != self.campaign.ruleset.game:
            raise Refusal(f"{campaign} plays another game.")
        columns = {"hp_dice": self.hp_dice, "gm_note": self.gm_note, "secrets": self.secrets}
        Creature.add_all(campaign, [(self.sheet, columns)], by=by)

    def remove(self, *, by: Member | None) -> None:
        with self.campaign.record(by) as log:
            keep_out_of_the_fight(self.campaign, log)
            self.refresh_from_db()
            log.change(self, retired=True)
            log.add_event("bestiary", creatures=[self.name], change="removed", secret=True)


def _require_fit(sheets: Sequence[Sheet], others: models.QuerySet[Creature]) -> None:
    if name := repeated((sheet.name for sheet in sheets), others.values_list("name", flat=True)):
        raise Refusal(f"The bestiary has a creature called {name} already.", field="name")
    for sheet in sheets:
        if sheet.role is Role.HERO:
            raise Refusal(f"{sheet.name} is a hero, and heroes belong in the party.", field="role")
