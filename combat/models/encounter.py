from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import models
from django.urls import reverse

from campaign.models import Actor, Campaign, Chapter, InPlay, Played
from characters.models import Character, with_scars
from combat.models.combatant import Combatant, State
from combat.models.order import Order, first_able
from rulesets import conditions
from rulesets.fields import INITIATIVE, LONGEST_NAME, NAME
from rulesets.interface import Values
from rulesets.play import Refusal
from rulesets.sheet import Sheet
from rulesets.words import folded, letters

_OPEN = (State.PREPARED, State.RUNNING, State.PAUSED)


class Encounter(Played):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    chapter = models.OneToOneField(Chapter, models.CASCADE)
    name = models.CharField(max_length=LONGEST_NAME)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    round = models.IntegerField(default=0)
    turn = models.ForeignKey(Combatant, models.SET_NULL, null=True, related_name="+")
    # The campaign's version when the turn last changed, by which "Next turn" names the one that its page showed.
    beat = models.BigIntegerField(default=0)
    awaits_initiative = models.BooleanField(default=False)
    enemies_die = models.IntegerField(null=True)
    # The last number given to each kind of creature, so that none comes back.
    numbered = models.JSONField(default=dict)
    # The GM's own, and off the undo stack.
    notes = models.TextField(blank=True)

    objects = InPlay()
    everyone = models.Manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("console", args=[self.campaign_id, self.pk])

    @classmethod
    def running(cls, campaign: Campaign) -> "Encounter | None":
        return campaign.encounters.filter(state=State.RUNNING).first()

    @classmethod
    def prepare(cls, campaign: Campaign, name: str, entrants: Mapping[int, int | None], *, by: Actor) -> "Encounter":
        with campaign.record(by) as log:
            name = name or f"The fight on day {campaign.day}"
            encounter = log.create(cls(campaign=campaign, name=name, chapter=campaign.chapters.create(is_fight=True)))
            encounter.join(entrants, by=by)
            log.tell("encounter", state="prepared", title=name, secret=True)
        return encounter

    @classmethod
    def begin(cls, campaign: Campaign, name: str, entrants: Mapping[int, int | None], *, by: Actor) -> "Encounter":
        with campaign.record(by) as log:
            encounter = cls.prepare(campaign, name, entrants, by=by)
            log.events.clear()
            encounter.start(by=by)
        return encounter

    @classmethod
    def pass_round(cls, campaign: Campaign, *, by: Actor) -> None:
        """A turn's start and a round's end for everyone outside the running encounter."""
        with campaign.record(by) as log:
            fight = cls.running(campaign)
            fighting = set(fight.combatants.values_list("character_id", flat=True)) if fight else ()
            log.tell("round_passed")
            for character in Character.objects.in_time(campaign):
                if character.pk not in fighting:
                    character.apply(log, campaign.ruleset.start_turn(character.sheet, campaign.table))
                    character.apply(log, conditions.turn_ends(character.sheet))
                    character.apply(log, campaign.ruleset.end_round(character.sheet))

    def order(self) -> list[Combatant]:
        order = list(self.combatants.filter(character__retired=False).select_related("character").order_by("place"))
        with_scars(self.campaign, (combatant.character for combatant in order))
        return order

    def copy(self, *, by: Actor) -> "Encounter":
        """A prepared encounter with the same cast: the roster's living as they are, and its own creatures unhurt."""
        campaign = self.campaign
        with self._acting(by, *State) as order:
            cast = [combatant.character for combatant in order.combatants]
            roster = dict.fromkeys(each.pk for each in cast if not each.home_id and not each.sheet.dead)
            copy = self.prepare(campaign, f"{self.name[: LONGEST_NAME - 7]}, again", roster, by=by)
            twins = []
            for each in (each for each in cast if each.home_id):
                sheet = campaign.ruleset.new_sheet(campaign.ruleset.likeness(each.sheet))
                columns = {"hidden": each.hidden, "gm_note": each.gm_note, "secrets": each.secrets}
                twins.append((order.log.create(Character.of(campaign, sheet, home=copy.chapter, **columns)), None))
            Order(copy, order.log).admit(twins)
            order.log.change(copy, numbered=self.numbered)
            Encounter.objects.filter(pk=copy.pk).update(notes=self.notes)
        return copy

    def start(self, *, by: Actor) -> None:
        """Start a prepared encounter, or go on with a paused one."""
        with self._acting(by, State.PREPARED, State.PAUSED) as order:
            if self.campaign.fighting:
                raise Refusal(f"{self.running(self.campaign)} is still running: end or pause it first.", "turns")
            fresh = self.state == State.PREPARED
            if fresh and not order.combatants:
                raise Refusal("An encounter cannot start empty: choose who is in it.", "turns")
            order.log.change(self, state=State.RUNNING)
            order.log.change(self.campaign, chapter_id=self.chapter_id)
            order.log.tell("encounter", state="started" if fresh else "resumed", title=self.name)
            if fresh:
                order.slot(order.enter(order.combatants))
                order.new_round()
                order.give(first_able(order.combatants))

    def pause(self, *, by: Actor) -> None:
        with self._acting(by, State.RUNNING) as order:
            self._stop(order, State.PAUSED)

    def end(self, *, by: Actor) -> None:
        with self._acting(by, State.RUNNING, State.PAUSED) as order:
            self._stop(order, State.ENDED)

    def discard(self, *, by: Actor) -> None:
        with self._acting(by, State.PREPARED) as order:
            order.log.change(self, retired=True)
            order.log.tell("encounter", state="discarded", title=self.name, secret=True)

    def bring_back(self, *, by: Actor) -> None:
        """One that was discarded, or whose making was undone."""
        with self.campaign.record(by) as log:
            self.refresh_from_db()
            log.change(self, retired=False)
            for combatant in self.combatants.filter(character__retired=True):
                log.change(combatant, retired=True)
            log.tell("encounter", state="prepared", title=self.name, secret=True)

    def next_turn(self, *, by: Actor, seen: int | None = None) -> None:
        with self._acting(by, State.RUNNING) as order:
            if seen not in (None, self.beat):
                raise Refusal("The turn has moved on already.")
            if self.awaits_initiative:
                raise Refusal("This round's initiative comes first.", "turns")
            acting = order.find(self.turn_id) if self.turn_id else None
            if acting:
                order.end_turn(acting)
            order.pass_to(order.after(acting) if acting else [])

    def roll_initiative(self, typed: Mapping[str, int | None], *, by: Actor) -> None:
        """The dice that a new round asks for. The app rolls those that are not typed."""
        with self._acting(by, State.RUNNING) as order:
            if not self.awaits_initiative:
                raise Refusal("This round has its initiative already.", "turns")
            order.reroll(typed)
            order.give(first_able(order.combatants))

    def reroll(self, *, by: Actor) -> None:
        """The app rolls for everyone. In a running fight the turn goes to the top, as by the GM's word."""
        with self._acting(by, State.PREPARED, State.RUNNING) as order:
            if not first_able(order.combatants):
                raise Refusal("There is nobody to roll for.", "turns")
            order.reroll({})
            if self.state == State.RUNNING:
                order.give(first_able(order.combatants), starting=self.awaits_initiative)

    def join(self, entrants: Mapping[int, int | None], *, by: Actor) -> None:
        """Characters by id, each with an initiative or None for the app's. Nobody loses the turn to them."""
        with self._acting(by, *_OPEN) as order:
            order.admit([(each, entrants[each.pk]) for each in Character.objects.these(self.campaign, entrants)])

    def spawn(self, sheet: Sheet, count: int, columns: Values, *, by: Actor, initiative: int | None = None) -> None:
        """Creatures that belong to this fight, numbered unless there is only ever one."""
        with self._acting(by, *_OPEN) as order:
            order.require_room(count)
            taken = set(map(folded, Character.objects.names(self.campaign, self.chapter_id)))
            # Hidden ones are lettered: a gap in the numbers would give them away.
            hidden = columns.get("hidden", False)
            kind = folded(sheet.name) + "\n" * hidden
            number, names = self.numbered.get(kind, 0), list[str]()
            while len(names) < count:
                number += 1
                mark = letters(number - 1) if hidden else number
                alone = number == count == 1 and folded(sheet.name) not in taken
                name = sheet.name if alone else f"{sheet.name[: LONGEST_NAME - 6].rstrip()} {mark}"
                names += [name] * (folded(name) not in taken)
            order.log.change(self, numbered=self.numbered | {kind: number})
            born = (Character.of(self.campaign, sheet.but(name=name), home=self.chapter, **columns) for name in names)
            order.admit([(order.log.create(character), initiative) for character in born])

    def leave(self, combatant_id: int, *, by: Actor) -> None:
        with self._acting(by, *_OPEN) as order:
            combatant = order.find(combatant_id)
            if self.turn_id == combatant.pk and self.state == State.PAUSED:
                raise Refusal(f"It is {combatant}'s turn, which cannot pass while paused: resume first.", "turns")
            still_to_act = order.after(combatant)
            order.combatants.remove(combatant)
            order.log.change(combatant, retired=True)
            order.tell(combatant, "left")
            if self.turn_id == combatant.pk:
                order.pass_to(still_to_act)

    def move(self, combatant_id: int, *, earlier: bool, by: Actor) -> None:
        with self._acting(by, *_OPEN) as order:
            combatant = order.find(combatant_id)
            index = order.combatants.index(combatant) + (-1 if earlier else 1)
            if not 0 <= index < len(order.combatants):
                raise Refusal(f"{combatant} is {'first' if earlier else 'last'} already.")
            order.tell(combatant, "moved", earlier=earlier)
            order.put(combatant, index)

    def set_initiative(self, combatant_id: int, initiative: int, *, by: Actor) -> None:
        with self._acting(by, *_OPEN) as order:
            combatant = order.find(combatant_id)
            order.log.change(combatant, initiative=INITIATIVE.but(required=True).clean(initiative))
            order.tell(combatant, "initiative", initiative=initiative, die=0)
            order.slot([combatant])

    def give_turn(self, combatant_id: int, *, by: Actor) -> None:
        """The GM's word: it starts no effects and ends no round."""
        with self._acting(by, State.RUNNING) as order:
            order.give(order.find(combatant_id), starting=False)

    def delay(self, combatant_id: int, *, by: Actor) -> None:
        with self._acting(by, State.RUNNING) as order:
            combatant = order.find(combatant_id)
            if self.turn_id != combatant.pk:
                raise Refusal(f"It is not {combatant}'s turn.", "turns")
            if not first_able(order.after(combatant)):
                raise Refusal(f"{combatant} is the last to act this round, so there is nobody to wait for.", "turns")
            order.log.change(combatant, delaying=True)
            order.tell(combatant, "delayed")
            order.pass_to(order.after(combatant))

    def step_in(self, combatant_id: int, *, by: Actor) -> None:
        """Someone who delayed acts after whoever has the turn, and keeps that place."""
        with self._acting(by, State.RUNNING) as order:
            combatant = order.find(combatant_id)
            if not combatant.delaying:
                raise Refusal(f"{combatant} is not delaying.", "turns")
            acting = order.find(self.turn_id)
            order.end_turn(acting)
            order.put(combatant, [each for each in order.combatants if each is not combatant].index(acting) + 1)
            order.log.change(combatant, initiative=acting.initiative)
            order.give(combatant)

    def write(self, *, name: str, notes: str) -> None:
        with self.campaign.changing():
            Encounter.objects.filter(pk=self.pk).update(notes=notes, name=NAME.clean(name))

    @contextmanager
    def _acting(self, by: Actor, *states: State) -> Iterator[Order]:
        campaign = self.campaign
        with campaign.record(by) as log:
            self.refresh_from_db()
            self.campaign = campaign
            if self.retired or self.state not in states:
                raise Refusal(f"{self} is {'gone' if self.retired else self.state}.", "turns")
            yield Order(self, log)

    def _stop(self, order: Order, state: State) -> None:
        if self.state == State.RUNNING:
            order.log.change(self.campaign, chapter_id=self.campaign.chapters.create().pk)
        order.log.chapter_id = self.chapter_id
        order.log.change(self, state=state)
        for combatant in order.combatants if state == State.ENDED else ():
            order.log.change(combatant, unseen=combatant.character.hidden)
        order.log.tell("encounter", state=state.value, title=self.name, party=order.party())
