from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models, transaction
from django.urls import reverse

from campaign.models import Campaign, Chapter, Member, NotRetiredManager, Retirable
from campaign.models.chapters import keep_out_of_the_fight
from characters.models import Character, with_sheets
from characters.models.stored_fight import StoredFight
from combat.models.cast import Cast, Entrants
from combat.models.combatant import Combatant, State
from combat.models.creatures import by_group, close_gaps_in_numbers, create_twin
from combat.models.stored_encounter import StoredEncounter
from combat.models.turn_order import TurnOrder
from engine.common_fields import NAME
from engine.fight import turns
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal


class Encounter(Retirable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    chapter = models.OneToOneField(Chapter, models.CASCADE)
    name = models.CharField(max_length=LONGEST_NAME)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    round = models.IntegerField(default=0)
    turn = models.ForeignKey(Combatant, models.SET_NULL, null=True, related_name="+")
    # The campaign's version when the turn last changed, by which "Next turn" names the one that its page showed.
    turn_version = models.BigIntegerField(default=0)
    # The places of those who are done for this round. One list, so that passing the turn writes one row.
    done_places = models.JSONField(default=list)
    awaits_initiative = models.BooleanField(default=False)
    # The initiative die that those who join later share.
    enemies_die = models.IntegerField(null=True)
    ended_day = models.IntegerField(null=True)
    # The last number given to each kind of creature, so that none comes back.
    numbered = models.JSONField(default=dict)
    # The GM's own, and off the undo stack.
    notes = models.TextField(blank=True)

    objects = NotRetiredManager()
    with_retired = models.Manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("console", args=[self.campaign_id, self.pk])

    @property
    def cast(self) -> Cast:
        return Cast(self)

    @property
    def turn_order(self) -> TurnOrder:
        return TurnOrder(self)

    @property
    def shown_round(self) -> int:
        """Once it has ended, leaves out a last round in which nobody had a turn."""
        never_began = self.state == State.ENDED and self.round and not self.turn_id
        return self.round - 1 if never_began else self.round

    @classmethod
    def running(cls, campaign: Campaign) -> "Encounter | None":
        return campaign.encounters.filter(state=State.RUNNING).first()

    @classmethod
    def find(cls, campaign: Campaign, pk: int) -> "Encounter | None":
        return campaign.encounters.filter(pk=pk).first()

    @classmethod
    def running_fight(cls, campaign: Campaign) -> StoredFight:
        encounter = cls.running(campaign)
        return StoredEncounter(encounter) if encounter else StoredFight(campaign)

    @classmethod
    def prepare(cls, campaign: Campaign, name: str, entrants: Entrants, *, by: Member | None) -> "Encounter":
        with campaign.record(by) as log:
            name = name or f"The fight on day {campaign.day}"
            encounter = log.create(cls(campaign=campaign, name=name, chapter=campaign.chapters.create(is_fight=True)))
            encounter.cast.join(entrants, by=by)
            log.add_event("encounter", state="prepared", title=name, secret=True)
        return encounter

    @classmethod
    def begin(cls, campaign: Campaign, name: str, entrants: Entrants, *, by: Member | None) -> "Encounter":
        """Prepares and starts one in a single action. The app rolls any initiative that is not given."""
        with campaign.record(by) as log:
            encounter = cls.prepare(campaign, name, entrants, by=by)
            log.events.clear()
            encounter.start(by=by)
            if encounter.awaits_initiative:
                encounter.turn_order.roll_initiative({}, by=by)
        return encounter

    @classmethod
    def retire_character(cls, character: Character, *, by: Member | None) -> None:
        """One of an adventure's party first leaves the fights that it has prepared."""
        with character.campaign.record(by) as log:
            waiting = Combatant.in_open_encounters(character).filter(encounter__state=State.PREPARED)
            for each in waiting.select_related("encounter"):
                if any(stage.adventure.includes(character) for stage in each.encounter.stages.all()):
                    log.change(each, retired=True)
            if place := Combatant.in_open_encounters(character).first():
                raise Refusal(f"{character} is in {place.encounter}: take them out of it first.")
            character.retire(by=by)

    def order(self) -> list[Combatant]:
        """An ended fight keeps those who have retired since."""
        places = self.combatants.select_related("character").order_by("place")
        order = [each for each in places if self.state == State.ENDED or not each.character.retired]
        characters = with_sheets(self.campaign, (combatant.character for combatant in order))
        for combatant, character in zip(order, characters, strict=True):
            combatant.encounter, combatant.character = self, character
        return order

    def copy(self, *, by: Member | None) -> "Encounter":
        """Prepares one with the same cast, fled or not: the roster's living as they are, its own creatures unhurt."""
        campaign = self.campaign
        with self.playing(by, *State) as stored:
            places = {each.character_id: each for each in self.cast.with_those_who_left(self.order())}
            cast = [each.character for each in places.values() if not each.character.retired]
            roster = dict.fromkeys(each.pk for each in cast if not each.home_id and not each.sheet.dead)
            copy = self.prepare(campaign, f"{self.name[: LONGEST_NAME - 7]}, again", roster, by=by)
            copied = StoredEncounter(copy)
            stored.log.change(copy, numbered=self.numbered)
            own = [each for each in cast if each.home_id]
            for group, members in by_group(own, {who: each.group for who, each in places.items() if each.group}):
                twins = [create_twin(copied, each, hidden=each.hidden or places[each.pk].in_ambush) for each in members]
                copied.admit([(twin, None) for twin in twins], together=group is not None)
            Encounter.objects.filter(pk=copy.pk).update(notes=self.notes)
        return copy

    def start(self, *, by: Member | None) -> None:
        """Starts a prepared encounter, or goes on with a paused one."""
        with self.playing(by, State.PREPARED, State.PAUSED) as stored:
            if self.campaign.fighting:
                raise Refusal(f"{self.running(self.campaign)} is still running: end or pause it first.", "turns")
            close_gaps_in_numbers(stored)
            if is_new := self.state == State.PREPARED:
                turns.require_anyone(stored.fight)
            stored.log.change(self, state=State.RUNNING)
            stored.log.change(self.campaign, chapter_id=self.chapter_id)
            stored.log.add_event("encounter", state="started" if is_new else "resumed", title=self.name)
            if is_new:
                stored.land_held_attacks()
                stored.store(turns.start(stored.fight))
            else:
                stored.meet_everyone()

    def pause(self, *, by: Member | None) -> None:
        with self.playing(by, State.RUNNING) as stored:
            self._stop(stored, State.PAUSED)

    def end(self, *, by: Member | None) -> None:
        with self.playing(by, State.RUNNING, State.PAUSED) as stored:
            stored.land_held_attacks(None if self.state == State.RUNNING else stored.fight.order)
            stored.store(turns.end(stored.fight))
            self._stop(stored, State.ENDED)
            stored.log.change(self, ended_day=self.campaign.day)
            for combatant in stored.combatants.values():
                combatant.store_final_state(stored.log)

    def discard(self, *, by: Member | None) -> None:
        with self.playing(by, State.PREPARED) as stored:
            stored.log.change(self, retired=True)
            for stage in self.stages.all():
                stored.log.change(stage, retired=True)
            stored.log.add_event("encounter", state="discarded", title=self.name, secret=True)

    def bring_back(self, *, by: Member | None) -> None:
        """One that was discarded, or whose making was undone."""
        with self.campaign.record(by) as log:
            self.refresh_from_db()
            keep_out_of_the_fight(self.campaign, log)
            log.change(self, retired=False)
            for combatant in self.combatants.filter(character__retired=True):
                log.change(combatant, retired=True)
            log.add_event("encounter", state="prepared", title=self.name, secret=True)

    def next_turn(self, *, by: Member | None, seen: int | None = None) -> None:
        with self.playing(by, State.RUNNING) as stored:
            if seen not in (None, self.turn_version):
                raise Refusal("The turn has moved on already.")
            stored.land_held_attacks()
            stored.store(turns.next_turn(stored.fight))

    @transaction.atomic
    def end_turn_of(self, character: Character, *, by: Member | None, seen: int | None = None) -> None:
        """Passes the turn only if it is theirs. What is held lands first, in an entry that a player cannot undo."""
        self.campaign.lock()
        if holders := list(self.campaign.characters.holding().values_list("pk", flat=True)):
            with self.playing(None, State.RUNNING) as stored:
                self._require_turn_of(character, stored, seen)
                stored.include(holders)
                stored.land_held_attacks()
        with self.playing(by, State.RUNNING) as stored:
            self._require_turn_of(character, stored, seen)
            stored.store(turns.next_turn(stored.fight))

    def _require_turn_of(self, character: Character, stored: StoredEncounter, seen: int | None) -> None:
        if seen not in (None, self.turn_version):
            raise Refusal("The turn has moved on already.")
        if character.pk not in stored.fight.acting:
            raise Refusal(f"It is not {character}'s turn.", "turns")

    def save_text(self, *, name: str, notes: str) -> None:
        with self.campaign.new_version():
            Encounter.objects.filter(pk=self.pk).update(notes=notes, name=NAME.clean(name))

    @contextmanager
    def playing(self, by: Member | None, *states: State) -> Iterator[StoredEncounter]:
        """Records an action on the encounter as it is now, and refuses unless it is in one of these states."""
        campaign = self.campaign
        with campaign.record(by) as log:
            self.refresh_from_db()
            self.campaign = campaign
            if self.retired or self.state not in states:
                raise Refusal(f"{self} is {'gone' if self.retired else self.state}.", "turns")
            if self.state != State.RUNNING:
                keep_out_of_the_fight(campaign, log)
            stored = StoredEncounter(self)
            yield stored
        stored.land_what_waits_no_longer()

    def _stop(self, stored: StoredEncounter, state: State) -> None:
        if self.state == State.RUNNING:
            stored.log.change(self.campaign, chapter_id=self.campaign.chapters.create().pk)
        stored.log.chapter_id = self.chapter_id
        stored.log.change(self, state=state)
        stored.log.add_event("encounter", state=state.value, title=self.name, **stored.party_facts())
