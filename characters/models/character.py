from typing import TYPE_CHECKING, Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from campaign.models import Actor, Campaign, Chapter, Member, Played, Recording
from characters.models.party import Party
from characters.models.scar import Scar
from rulesets.fields import LONGEST_NAME
from rulesets.interface import Values
from rulesets.play import Event, Outcome, Refusal, consequences
from rulesets.sheet import Role, Sheet
from rulesets.words import folded

if TYPE_CHECKING:
    from combat.models import Combatant

LONGEST_LINE = 200
_COLUMNS = ("name", "role", "status", "hp", "max_hp")


class Character(Played):
    """Columns hold what all games share; `details` holds the rest of the sheet, for the ruleset to read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=LONGEST_NAME)
    role = models.CharField(max_length=10)
    status = models.CharField(max_length=12)
    hp = models.IntegerField()
    max_hp = models.IntegerField()
    details = models.JSONField()
    hidden = models.BooleanField(default=False)
    # One of the GM's characters is secret until they enter a running fight or are revealed.
    met = models.BooleanField(default=False)
    # The fight that a creature was spawned for. It belongs there, and is in no roster.
    home = models.ForeignKey(Chapter, models.CASCADE, null=True, related_name="creatures")
    # Off the undo stack.
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    notes = models.TextField(blank=True)
    gm_note = models.CharField(max_length=LONGEST_LINE, blank=True)
    secrets = models.TextField(blank=True)
    epitaph = models.CharField(max_length=LONGEST_LINE, blank=True)

    objects: ClassVar[Party] = Party()
    everyone: ClassVar[models.Manager["Character"]] = models.Manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    @classmethod
    def of(cls, campaign: Campaign, sheet: Sheet, **others: Any) -> "Character":
        """Not yet saved."""
        return cls(campaign=campaign, **cls(campaign=campaign).columns(sheet), **others)

    @property
    def is_hero(self) -> bool:
        return self.role == Role.HERO

    @property
    def in_the_party(self) -> bool:
        """Whether the players may read this sheet."""
        return self.is_hero and not self.hidden

    @property
    def is_unmet(self) -> bool:
        return not self.is_hero and not self.met

    @property
    def is_secret(self) -> bool:
        """Whether the players may not know that this character exists."""
        return self.hidden or self.is_unmet

    @cached_property
    def scar_list(self) -> list[Scar]:
        return list(self.scars.all())

    @cached_property
    def sheet(self) -> Sheet:
        given = {"key": self.pk, "tags": [scar.tag for scar in self.scar_list if scar.tag]}
        values = self.details | {name: getattr(self, name) for name in _COLUMNS} | given
        sheet: Sheet = self.campaign.ruleset.json.validate_python(values)
        return sheet

    def columns(self, sheet: Sheet) -> dict[str, Any]:
        details = self.campaign.ruleset.stored(sheet)
        return {name: details.pop(name) for name in _COLUMNS} | {"details": details}

    def apply(self, log: Recording, outcome: Outcome[Any], helper: "Character | None" = None) -> None:
        """Store what a rule decided, and tell of it."""
        before = self.sheet
        if outcome.sheet != before:
            log.change(self, **self.columns(outcome.sheet))
            self.sheet = outcome.sheet
        if outcome.scar:
            # A scar dates from the fall, which may be days before its roll.
            days = (event["day"] for event in outcome.events if event["kind"] == "scar" and "day" in event)
            scar = Scar(character=self, place=outcome.scar, day=next(days, self.campaign.day))
            self.scar_list.append(log.create(scar))
        for event in outcome.events:
            self.tell(log, event, helper)
        for event in consequences(before, outcome.sheet):
            self.tell(log, event)

    def tell(self, log: Recording, event: Event, helper: "Character | None" = None) -> None:
        """An event remembers how secret it was when it happened, so that revealing someone reveals no past."""
        involved = [self, helper] if helper else [self]
        marks: Event = {
            "with": helper and helper.pk,
            "veiled": not all(each.is_hero for each in involved),
            "secret": any(each.is_secret for each in involved),
        }
        log.tell(**event | {key: value for key, value in marks.items() if value}, who=self.pk, name=self.name)

    def correct(self, changes: Values, *, by: Actor) -> None:
        campaign = self.campaign
        with campaign.record(by) as log:
            fresh = Character.objects.these(campaign, [self.pk])[0]
            outcome = campaign.ruleset.correct(fresh.sheet, campaign.table, changes)
            if folded(outcome.sheet.name) != folded(fresh.name):
                Character.objects.require_free(campaign, [outcome.sheet.name], by=by, home_id=fresh.home_id)
            if fresh.home_id and outcome.sheet.role is Role.HERO:
                raise Refusal(f"{fresh} belongs to one fight, and cannot be a hero.", field="role")
            if fresh.in_the_party and outcome.sheet.role is not Role.HERO:
                # The party does not forget one of its own.
                log.change(fresh, met=True)
            fresh.apply(log, outcome)

    def open_places(self) -> models.QuerySet["Combatant"]:
        """In encounters that are not over."""
        return self.combatants.filter(encounter__retired=False).exclude(encounter__state="ended")

    def retire(self, *, by: Actor) -> None:
        with self.campaign.record(by) as log:
            fresh = Character.objects.these(self.campaign, [self.pk])[0]
            if place := fresh.open_places().first():
                raise Refusal(f"{fresh} is in {place.encounter}: take them out of it first.")
            log.change(fresh, retired=True)
            fresh.tell(log, {"kind": "retired", "retired": True})

    def bring_back(self, *, by: Actor) -> None:
        """Into the roster, even if they were spawned for a fight."""
        with self.campaign.record(by) as log:
            fresh = Character.everyone.get(pk=self.pk)
            if not fresh.retired:
                raise Refusal(f"{fresh} is not retired.")
            Character.objects.require_room(self.campaign, 1)
            Character.objects.require_free(self.campaign, [fresh.name], by=by)
            log.change(fresh, retired=False, home_id=None)
            fresh.tell(log, {"kind": "retired", "retired": False})

    def remove_scar(self, scar_id: int, *, by: Actor) -> None:
        with self.campaign.record(by) as log:
            fresh = Character.objects.these(self.campaign, [self.pk])[0]
            if not (scar := next((each for each in fresh.scar_list if each.pk == scar_id), None)):
                raise Refusal("That scar is gone already.")
            log.change(scar, retired=True)
            fresh.tell(log, {"kind": "scar_removed", "place": scar.place})

    def hide(self, hidden: bool, *, by: Actor) -> None:
        with self.campaign.record(by) as log:
            fresh = Character.objects.these(self.campaign, [self.pk])[0]
            log.change(fresh, hidden=hidden)
            # A fight's own creatures are met only in it, so that unhiding one gives no prepared encounter away.
            if not hidden and not fresh.home_id:
                log.change(fresh, met=True)
            fresh.tell(log, {"kind": "hidden", "hidden": hidden})

    def hand_to(self, seat: Member | None) -> None:
        with self.campaign.changing():
            Character.everyone.filter(pk=self.pk).update(player=seat)

    def claim(self, seat: Member) -> None:
        with self.campaign.changing():
            if not Character.objects.unclaimed(self.campaign).filter(pk=self.pk).update(player=seat):
                raise Refusal(f"Someone has just taken {self}.")
            # An invitation that was out for this hero has nothing left to give.
            self.campaign.members.filter(pk=self.player_id or 0, user=None, characters=None).delete()

    def write(self, **prose: str) -> None:
        with self.campaign.changing():
            Character.everyone.filter(pk=self.pk).update(**prose)

    def seat(self) -> Member:
        """The seat of this hero's player, made if there is none."""
        with self.campaign.changing():
            seat = Character.everyone.get(pk=self.pk).player
            if not seat or seat.is_gm:
                seat = self.campaign.add_seat(f"{self}'s player")
                Character.everyone.filter(pk=self.pk).update(player=seat)
        return seat
