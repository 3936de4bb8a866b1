from collections.abc import Sequence

from django.db import models

from campaign.models import Campaign, Member, NotRetiredManager, Retirable
from campaign.models.chapters import keep_out_of_the_fight
from characters.bestiary.parts import differing, parts_of, without_blanks
from engine.bestiary.naming import look_up
from engine.fields import Values
from engine.limits import LONGEST_LINE, LONGEST_NAME, LONGEST_SUM, MOST_CHARACTERS
from engine.refusal import Refusal
from engine.sheet.sheet import Role, Sheet
from engine.text.words import folded, repeated

# Raise it whenever a reader learns something, and stored creatures are offered a new reading.
READERS_REVISION = 1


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
    # The READERS_REVISION that made its values from the text in `secrets`, or 0 if that is not known.
    read_by = models.IntegerField(default=0)
    # The keys of the parts that the GM has changed, which a new reading leaves alone.
    edited = models.JSONField(default=list)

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
        pk = look_up(name, dict(campaign.bestiary.values_list("name", "pk")))
        return campaign.bestiary.filter(pk=pk).first() if pk else None

    @classmethod
    def add_all(
        cls,
        campaign: Campaign,
        creatures: Sequence[tuple[Sheet, Values]],
        *,
        by: Member | None,
        change: str = "added",
        as_they_spawn: bool = False,
    ) -> None:
        """Takes sheets, each with values for the creature's other columns. `change` is the log's word for it."""
        with campaign.record(by) as log:
            if not as_they_spawn:
                keep_out_of_the_fight(campaign, log)
            _require_room(campaign, len(creatures))
            _require_fit([sheet for sheet, _ in creatures], campaign.bestiary.all())
            rows = [
                cls(campaign=campaign, name=sheet.name, values=campaign.ruleset.creation_values(sheet), **columns)
                for sheet, columns in creatures
            ]
            log.create_all(rows)
            log.add_event("bestiary", creatures=[sheet.name for sheet, _ in creatures], change=change, secret=True)

    def edit(self, sheet: Sheet, hp_dice: str, prose: Values, *, by: Member | None) -> None:
        campaign = self.campaign
        with campaign.record(by) as log:
            keep_out_of_the_fight(self.campaign, log)
            _require_fit([sheet], campaign.bestiary.exclude(pk=self.pk))
            self.refresh_from_db()
            values = campaign.ruleset.creation_values(sheet)
            changed = differing(parts_of(campaign.ruleset.creation_values(self.sheet)), parts_of(values))
            edited = sorted({*self.edited, *(part.key for part in changed)})
            log.change(self, name=sheet.name, hp_dice=hp_dice, values=values, edited=edited)
            if prose.get("secrets", self.secrets) != self.secrets:
                prose = {**prose, "read_by": 0}
            Creature.objects.filter(pk=self.pk).update(**prose)
            log.add_event("bestiary", creatures=[self.name], change="changed", secret=True)

    @classmethod
    def store_rereadings(
        cls, campaign: Campaign, plan: Sequence[tuple["Creature", Values]], *, by: Member | None
    ) -> None:
        """Takes creatures as they were before the campaign was locked, each with its new columns."""
        names = [creature.name for creature, columns in plan if "values" in columns]
        if not names:
            raise Refusal("This would change nothing.")
        version = campaign.version
        with campaign.record(by) as log:
            keep_out_of_the_fight(campaign, log)
            for creature, columns in plan:
                if campaign.version != version and not creature._is_as_stored():
                    raise Refusal(f"Someone has just changed {creature}. Look at the changes again.")
                log.change(creature, **columns)
            log.add_event("bestiary", creatures=names, change="read again", secret=True)

    def _is_as_stored(self) -> bool:
        stored = Creature.objects.filter(pk=self.pk).first()
        if not stored or stored.secrets != self.secrets:
            return False
        return without_blanks(stored.values) == without_blanks(self.values)

    def copy_to(self, campaign: Campaign, *, by: Member | None) -> None:
        _require_same_game(self.campaign, campaign)
        Creature.add_all(campaign, [(self.sheet, self._copied_columns())], by=by)

    @classmethod
    def copy_all(cls, source: Campaign, campaign: Campaign, *, by: Member | None) -> None:
        """Leaves out those whose names are taken."""
        with campaign.record(by) as log:
            keep_out_of_the_fight(campaign, log)
            _require_same_game(source, campaign)
            taken = set(map(folded, campaign.bestiary.values_list("name", flat=True)))
            rows = [
                cls(campaign=campaign, name=each.name, values=each.values, **each._copied_columns())
                for each in source.bestiary.all()
                if folded(each.name) not in taken
            ]
            if not rows:
                raise Refusal("The campaign has all of these already.")
            _require_room(campaign, len(rows))
            log.create_all(rows)
            log.add_event("bestiary", creatures=[each.name for each in rows], change="copied in", secret=True)

    def _copied_columns(self) -> Values:
        return {name: getattr(self, name) for name in ("hp_dice", "gm_note", "secrets", "read_by", "edited")}

    def remove(self, *, by: Member | None) -> None:
        with self.campaign.record(by) as log:
            keep_out_of_the_fight(self.campaign, log)
            self.refresh_from_db()
            log.change(self, retired=True)
            log.add_event("bestiary", creatures=[self.name], change="removed", secret=True)


def _require_room(campaign: Campaign, more: int) -> None:
    if campaign.bestiary.count() + more > MOST_CHARACTERS:
        raise Refusal(f"A bestiary holds at most {MOST_CHARACTERS:,} creatures.")


def _require_same_game(source: Campaign, target: Campaign) -> None:
    if source.ruleset.game != target.ruleset.game:
        raise Refusal(f"{target} plays another game.")


def _require_fit(sheets: Sequence[Sheet], others: models.QuerySet[Creature]) -> None:
    if name := repeated((sheet.name for sheet in sheets), others.values_list("name", flat=True)):
        raise Refusal(f"The bestiary has a creature called {name} already.", field="name")
    for sheet in sheets:
        if sheet.role is Role.HERO:
            raise Refusal(f"{sheet.name} is a hero, and heroes belong in the party.", field="role")
