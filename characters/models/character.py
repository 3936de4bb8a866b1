from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from campaign.models import Campaign, Chapter, Member, Recording, Retirable
from campaign.secrecy import marked
from campaign.viewers import Viewer
from characters.models.counter_taps import continuing_a_run
from characters.models.finding import CharacterManager
from characters.models.loading import load_character
from characters.models.portrait import Portraits
from characters.models.scar import Scar
from characters.models.stored_fight import StoredFight, playing
from engine.action import Shares
from engine.attacks.rules import Swing
from engine.checks.settling import close_check
from engine.counters import spending
from engine.counters.counter import Counter
from engine.dice.amounts import TypedAmount
from engine.fields import Values
from engine.fight.multiattack import multiattack
from engine.fight.turns import part_from
from engine.limits import LONGEST_LINE, LONGEST_NAME
from engine.outcome import Event, Outcome, all_events, happened
from engine.pdf_heroes import ReadHero, renew
from engine.refusal import Refusal
from engine.sheet.advancement import fill_in, level_up
from engine.sheet.helping import HELPER
from engine.sheet.sheet import Role, Sheet
from engine.text.words import folded

_COLUMNS = ("name", "role", "status", "hp", "max_hp")


@lru_cache(maxsize=4096)
def _sheet_address(campaign_id: int, character_id: int) -> str:
    """Every row of every page needs this, and `reverse` is slow."""
    return reverse("sheet", args=[campaign_id, character_id])


class Character(Retirable):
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
    # Lines such as "Class: Thief": those that whoever reads the sheet reads, and those for the GM alone.
    facts = models.TextField(blank=True)
    secret_facts = models.TextField(blank=True)
    gm_note = models.CharField(max_length=LONGEST_LINE, blank=True)
    secrets = models.TextField(blank=True)
    epitaph = models.CharField(max_length=LONGEST_LINE, blank=True)
    # Tells their picture from any earlier one. Empty if they have none.
    portrait_version = models.CharField(max_length=16, blank=True)
    # Deleted for good. Only the name is left, because the log and old fights still point here.
    deleted = models.BooleanField(default=False)

    objects = CharacterManager()
    with_retired: ClassVar[models.Manager["Character"]] = models.Manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _sheet_address(self.campaign_id, self.pk)

    @classmethod
    def from_sheet(cls, campaign: Campaign, sheet: Sheet, **others: Any) -> "Character":
        """Returns one that is not yet saved."""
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

    @property
    def maximum_hp(self) -> int:
        """As it stands, where a game can lower it for a while. Even that of the dead is at least 1."""
        return max(self.campaign.ruleset.sheets.maximum_hp(self.sheet), 1)

    @property
    def portraits(self) -> Portraits:
        return Portraits(self)

    def is_played_by(self, viewer: Viewer) -> bool:
        return isinstance(viewer, Member) and self.player_id == viewer.pk and self.in_the_party

    def is_controlled_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (self.is_played_by(viewer) and viewer.may_act)

    @cached_property
    def scar_list(self) -> list[Scar]:
        return list(self.scars.all())

    @cached_property
    def sheet(self) -> Sheet:
        given = {"key": self.pk, "secret": self.is_secret, "tags": [scar.tag for scar in self.scar_list if scar.tag]}
        values = self.details | {name: getattr(self, name) for name in _COLUMNS} | given
        sheet: Sheet = self.campaign.ruleset.json.validate_python(values)
        return sheet

    def columns(self, sheet: Sheet) -> dict[str, Any]:
        details = self.campaign.ruleset.stored(sheet)
        return {name: details.pop(name) for name in _COLUMNS} | {"details": details}

    def take_damage(
        self,
        amount: TypedAmount,
        options: Values | None = None,
        *,
        by: Member | None,
        others: Sequence[int] = (),
        shares: Shares | None = None,
    ) -> None:
        """Applies a hit by the campaign's rules: armor, wounds, the fall and all. `options` are the game's own.

        The same roll also falls on the `others`, who are given by id.
        """
        self.perform("damage", {"amount": amount, **(options or {})}, by=by, others=others, shares=shares)

    def stabilize(self, helper: "Character", check: Values | None = None, *, by: Member | None) -> None:
        """Lets the helper try to stop this character dying. `check` is what the game asks of the roll."""
        self.perform("stabilize", {**(check or {}), HELPER.name: helper.pk}, by=by)

    def attack(self, name: str, targets: Sequence[int], values: Values, *, by: Member | None, **dice: Any) -> None:
        """Makes one of their attacks. `dice` are any more of `Fight.swing`'s arguments."""
        with self._changing(by) as (stored, _):
            stored.include([*targets, *dict(dice.get("others", ()))])
            stored.store(stored.fight.attack(self.pk, name, targets, values, **dice))

    def multiattack(
        self, target: int, values: Values, *, others: Sequence[int] = (), by: Member | None, **choices: Any
    ) -> None:
        """Makes all their attacks of a turn, and then those of the `others`. `choices` are the rule's."""
        with self._changing(by) as (stored, _):
            stored.include([target, *others])
            stored.store(multiattack(stored.fight, [self.pk, *others], target, values, **choices))

    def swing(self, name: str, targets: Sequence[int], values: Values, **dice: Any) -> Swing:
        """Returns an attack as it would be made, or refuses it. It writes nothing."""
        stored = StoredFight.around(self.campaign, [self.pk, *targets, *dict(dice.get("others", ()))])
        return stored.fight.swing(self.pk, name, targets, values, **dice)

    def perform(
        self, name: str, values: Values, *, by: Member | None, others: Sequence[int] = (), shares: Shares | None = None
    ) -> None:
        """Applies one of the ruleset's actions to this character and any `others`. All others are given by id."""
        with self._changing(by) as (stored, _):
            stored.include([*others, *self.campaign.ruleset.action(name).characters_in(values).values()])
            stored.store(stored.fight.perform(name, [self.pk, *others], values, shares))

    def correct(self, changes: Values, *, by: Member | None) -> None:
        campaign = self.campaign
        with self._changing(by) as (stored, current):
            if current.sheet.name_only and changes.keys() - {"name"}:
                raise Refusal(f"{current} is only a name: give them numbers first.")
            outcome = campaign.ruleset.correct(current.sheet, campaign.rule_context, changes)
            if folded(outcome.sheet.name) != folded(current.name):
                campaign.characters.require_free([outcome.sheet.name], by=by, home_id=current.home_id)
            if current.home_id and outcome.sheet.role is Role.HERO:
                raise Refusal(f"{current} belongs to one fight, and cannot be a hero.", field="role")
            if current.in_the_party and outcome.sheet.role is not Role.HERO:
                # The players already know of a former hero.
                stored.log.change(current, met=True)
            stored.apply([outcome])

    def level_up(self, values: Values, *, by: Member | None) -> None:
        with self._changing(by) as (stored, current):
            stored.apply([level_up(self.campaign.ruleset, current.sheet, self.campaign.rule_context, values)])

    def renew(self, read: ReadHero, *, keep_weapons: bool, by: Member | None) -> None:
        """Brings a hero up to date from a newer PDF."""
        ruleset, context = self.campaign.ruleset, self.campaign.rule_context
        with self._changing(by) as (stored, current):
            stored.apply([renew(ruleset, current.sheet, context, read, keep_weapons=keep_weapons)])

    def fill_in(self, values: Values, *, by: Member | None) -> None:
        with self._changing(by) as (stored, current):
            stored.apply([fill_in(self.campaign.ruleset, current.sheet, values)])

    def give_numbers(self, values: Values, *, by: Member | None) -> None:
        """Gives a whole sheet to someone who was only a name."""
        with self._changing(by) as (stored, current):
            if not current.sheet.name_only:
                raise Refusal(f"{current} has numbers already.")
            sheet = self.campaign.ruleset.new_sheet({**values, "name": current.name})
            stored.apply([happened(sheet.but(key=self.pk, secret=current.is_secret), "given_numbers")])

    def count(self, name: str, change: int, *, secret: bool = False, by: Member | None) -> None:
        """Spends from one of their counters, or adds to it."""
        with self._changing(by) as (stored, current):
            outcome = spending.count(current.sheet, spending.require_counter(current.sheet, name, secret), change)
            stored.apply([continuing_a_run(stored.log, current, outcome, by)])

    def write_counter(self, new: Counter | None, *, was: str = "", secret: bool = False, by: Member | None) -> None:
        """Adds a counter, or rewrites the one that `was` names. With no `new`, removes that one."""
        with self._changing(by) as (stored, current):
            old = spending.require_counter(current.sheet, was, secret) if was else None
            if new:
                stored.apply([spending.write_counter(current.sheet, old, new)])
            elif old:
                stored.apply([spending.remove_counter(current.sheet, old)])

    def retire(self, *, by: Member | None) -> None:
        """Pages call `Encounter.retire_character`, which first checks that they are in no fight."""
        with self._changing(by) as (stored, current):
            # First, since that is how the evenings' clock tells bookkeeping from play.
            current.add_event(stored.log, {"kind": "retired", "retired": True})
            stored.withdraw_from_held_attacks(self.pk)
            stored.apply([self.campaign.ruleset.sheets.retire(close_check(current.sheet).sheet)])
            stored.store(part_from(stored.fight, current.sheet))
            stored.log.change(current, retired=True)

    def remove_scar(self, scar_id: int, *, by: Member | None) -> None:
        with self._changing(by) as (stored, current):
            if not (scar := next((each for each in current.scar_list if each.pk == scar_id), None)):
                raise Refusal("That scar is gone already.")
            stored.log.change(scar, retired=True)
            later = [each.place for each in current.scar_list if each.pk > scar.pk]
            current.scar_list.remove(scar)
            sheet = self.campaign.ruleset.sheets.without_scar(current.sheet, scar.place, later)
            stored.apply([happened(sheet, "scar_removed", place=scar.place)])

    def hide(self, hidden: bool, *, by: Member | None) -> None:
        with self._changing(by) as (stored, current):
            current.store_hidden(stored.log, hidden)

    def store_hidden(self, log: Recording, hidden: bool) -> None:
        log.change(self, hidden=hidden)
        # A fight's own creatures are met only in it, so that unhiding one gives no prepared encounter away.
        if not hidden and not self.home_id:
            log.change(self, met=True)
        self.sheet = self.sheet.but(secret=self.is_secret)
        self.add_event(log, {"kind": "hidden", "hidden": hidden})

    @contextmanager
    def _changing(self, by: Member | None) -> Iterator[tuple[StoredFight, "Character"]]:
        """Records an action on this character as they are now, read under the lock. Then brings `self` up to date."""
        with playing(self.campaign, [self.pk], by) as stored:
            current = stored.characters[self.pk]
            yield stored, current
        for name in (*_COLUMNS, "details", "hidden", "met", "retired", "sheet", "scar_list"):
            setattr(self, name, getattr(current, name))

    def store(self, log: Recording, outcome: Outcome[Any]) -> None:
        """Stores what a rule decided for this one character, with its events."""
        before = self.sheet
        if outcome.sheet != before:
            log.change(self, **self.columns(outcome.sheet))
            self.sheet = outcome.sheet
        if outcome.scar:
            # A scar dates from the fall, which may be days before its roll.
            facts = next((event for event in outcome.events if event["kind"] == "scar"), {})
            scar = Scar(character=self, place=outcome.scar, day=facts.get("day", self.campaign.day))
            scar.source, scar.source_secret = facts.get("source", ""), facts.get("source_secret", False)
            self.scar_list.append(log.create(scar))
        for event in all_events(before, outcome):
            self.add_event(log, event)

    def add_event(self, log: Recording, event: Event) -> None:
        involved = [self]
        if "with" in event:
            involved.append(load_character(self.campaign, event["with"]))
        event = marked(
            {**event, "who": self.pk, "name": self.name},
            secret=any(each.is_secret for each in involved),
            gms_character=not all(each.is_hero for each in involved),
        )
        log.involved |= {each.pk: each.is_hero for each in involved}
        log.add_event(**event)

    def set_player(self, seat: Member | None) -> None:
        with self.campaign.new_version():
            Character.with_retired.filter(pk=self.pk).update(player=seat)

    def claim(self, seat: Member) -> None:
        with self.campaign.new_version():
            if not self.campaign.characters.unclaimed().filter(pk=self.pk).update(player=seat):
                raise Refusal(f"Someone has just taken {self}.")
            # An invitation that was out for this hero has nothing left to give.
            self.campaign.members.filter(pk=self.player_id or 0, user=None, characters=None).delete()

    def save_text(self, **prose: str) -> None:
        with self.campaign.new_version():
            Character.with_retired.filter(pk=self.pk, deleted=False).update(**prose)

    def get_or_create_seat(self) -> Member:
        """Returns the seat of this hero's player."""
        with self.campaign.new_version():
            seat = Character.with_retired.get(pk=self.pk).player
            if not seat or seat.is_gm:
                seat = self.campaign.add_seat(f"{self}'s player")
                Character.with_retired.filter(pk=self.pk).update(player=seat)
        return seat
