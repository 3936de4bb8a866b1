from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import models
from django.urls import reverse

from campaign.models import Actor, Campaign, Chapter, InPlay, Played, Recording
from characters.models import Character, with_scars
from rulesets import turns
from rulesets.fields import INITIATIVE, LONGEST_NAME
from rulesets.play import Outcome, Refusal

MOST_COMBATANTS = 200


class State(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Combatant(Played):
    """A character's place in one encounter. Their harm is on the character, and outlasts it."""

    encounter = models.ForeignKey("Encounter", models.CASCADE, related_name="combatants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="combatants")
    # None until it is typed, or rolled when the encounter starts.
    initiative = models.IntegerField(null=True)
    place = models.IntegerField(default=0)

    objects = InPlay()

    def __str__(self) -> str:
        return self.character.name

    @property
    def rank(self) -> tuple[int, bool, int]:
        return turns.rank(self.character.sheet, self.initiative or 0, self.pk)


Order = list[Combatant]


class Encounter(Played):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    chapter = models.OneToOneField(Chapter, models.CASCADE)
    name = models.CharField(max_length=LONGEST_NAME)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    round = models.IntegerField(default=0)
    turn = models.ForeignKey(Combatant, models.SET_NULL, null=True, related_name="+")
    # Counts every change of turn, so that "Next turn" can name the one that its page showed.
    beat = models.IntegerField(default=0)
    awaits_initiative = models.BooleanField(default=False)
    # The GM's own, and off the undo stack.
    notes = models.TextField(blank=True)

    objects = InPlay()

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
            encounter._announce(log, "prepared")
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
            for character in Character.objects.of(campaign):
                if character.pk not in fighting and not character.sheet.dead:
                    character.apply(log, campaign.ruleset.start_turn(character.sheet, campaign.table))
                    character.apply(log, campaign.ruleset.end_round(character.sheet))

    def order(self) -> Order:
        order = list(self.combatants.filter(character__retired=False).select_related("character").order_by("place"))
        with_scars(self.campaign, (combatant.character for combatant in order))
        return order

    def start(self, *, by: Actor) -> None:
        """Start a prepared encounter, or go on with a paused one."""
        with self._acting(by, State.PREPARED, State.PAUSED) as (log, order):
            if self.campaign.fighting:
                raise Refusal(f"{self.running(self.campaign)} is still running: end or pause it first.", "turns")
            fresh = self.state == State.PREPARED
            if fresh and not order:
                raise Refusal("An encounter cannot start empty: choose who is in it.", "turns")
            log.change(self, state=State.RUNNING)
            log.change(self.campaign, chapter_id=self.chapter_id)
            self._announce(log, "started" if fresh else "resumed")
            if fresh:
                unrolled = [combatant for combatant in order if combatant.initiative is None]
                self._enter(log, order, unrolled)
                order = [combatant for combatant in order if combatant not in unrolled]
                for combatant in unrolled:
                    _slot(order, combatant)
                self._arrange(log, order)
                self._new_round(log)
                self._give(log, _next(order))

    def pause(self, *, by: Actor) -> None:
        with self._acting(by, State.RUNNING) as (log, _):
            self._stop(log, State.PAUSED)

    def end(self, *, by: Actor) -> None:
        with self._acting(by, State.RUNNING, State.PAUSED) as (log, _):
            self._stop(log, State.ENDED)

    def discard(self, *, by: Actor) -> None:
        with self._acting(by, State.PREPARED) as (log, _):
            self._announce(log, "discarded")
            log.change(self, retired=True)

    def next_turn(self, *, by: Actor, seen: int | None = None) -> None:
        with self._acting(by, State.RUNNING) as (log, order):
            if seen not in (None, self.beat):
                raise Refusal("The turn has moved on already.")
            if self.awaits_initiative:
                raise Refusal("This round's initiative comes first.", "turns")
            self._pass(log, order, order[self._index(order, self.turn_id) + 1 :] if self.turn_id else [])

    def roll_initiative(self, typed: Mapping[str, int | None], *, by: Actor) -> None:
        """The dice that a new round asks for. The app rolls those that are not typed."""
        with self._acting(by, State.RUNNING) as (log, order):
            if not self.awaits_initiative:
                raise Refusal("This round has its initiative already.", "turns")
            self._roll(log, [combatant for combatant in order if not combatant.character.sheet.dead], typed)
            order.sort(key=lambda combatant: combatant.rank)
            self._arrange(log, order)
            self._give(log, _next(order))

    def join(self, entrants: Mapping[int, int | None], *, by: Actor) -> None:
        """Characters by id, each with an initiative or None for the app's. Nobody loses the turn to them."""
        with self._acting(by, State.PREPARED, State.RUNNING, State.PAUSED) as (log, order):
            if len(order) + len(entrants) > MOST_COMBATANTS:
                raise Refusal(f"An encounter holds at most {MOST_COMBATANTS} combatants.")
            inside = {combatant.character_id for combatant in order}
            new = []
            for character in Character.objects.these(self.campaign, entrants):
                if character.pk in inside:
                    raise Refusal(f"{character} is in this encounter already.", "turns")
                initiative = INITIATIVE.clean(entrants[character.pk])
                new.append(log.create(Combatant(encounter=self, character=character, initiative=initiative)))
                self._tell(log, new[-1], "joined")
            if self.state != State.PREPARED:
                self._enter(log, new, [combatant for combatant in new if combatant.initiative is None])
            for combatant in new:
                _slot(order, combatant)
            self._arrange(log, order)

    def leave(self, combatant_id: int, *, by: Actor) -> None:
        with self._acting(by, State.PREPARED, State.RUNNING, State.PAUSED) as (log, order):
            index = self._index(order, combatant_id)
            combatant = order.pop(index)
            if self.turn_id == combatant.pk and self.state == State.PAUSED:
                raise Refusal(f"It is {combatant}'s turn, which cannot pass while paused: resume first.", "turns")
            log.change(combatant, retired=True)
            self._tell(log, combatant, "left")
            if self.turn_id == combatant.pk:
                self._pass(log, order, order[index:])

    def move(self, combatant_id: int, *, earlier: bool, by: Actor) -> None:
        with self._acting(by, State.PREPARED, State.RUNNING, State.PAUSED) as (log, order):
            index = self._index(order, combatant_id)
            if not 0 <= (to := index + (-1 if earlier else 1)) < len(order):
                raise Refusal(f"{order[index]} is {'first' if earlier else 'last'} already.")
            self._tell(log, order[index], "moved", earlier=earlier)
            order.insert(to, order.pop(index))
            self._arrange(log, order)

    def set_initiative(self, combatant_id: int, initiative: int, *, by: Actor) -> None:
        with self._acting(by, State.PREPARED, State.RUNNING, State.PAUSED) as (log, order):
            combatant = order[self._index(order, combatant_id)]
            log.change(combatant, initiative=INITIATIVE.clean(initiative))
            self._tell(log, combatant, "initiative", initiative=initiative, die=0)
            _slot(order, combatant)
            self._arrange(log, order)

    def give_turn(self, combatant_id: int, *, by: Actor) -> None:
        """The GM's word: it starts no effects and ends no round."""
        with self._acting(by, State.RUNNING) as (log, order):
            self._give(log, order[self._index(order, combatant_id)], starting=False)

    def write(self, notes: str) -> None:
        with self.campaign.changing():
            Encounter.objects.filter(pk=self.pk).update(notes=notes)

    @contextmanager
    def _acting(self, by: Actor, *states: State) -> Iterator[tuple[Recording, Order]]:
        campaign = self.campaign
        with campaign.record(by) as log:
            self.refresh_from_db()
            self.campaign = campaign
            if self.retired or self.state not in states:
                raise Refusal(f"{self} is {'gone' if self.retired else self.state}.", "turns")
            yield log, self.order()

    def _index(self, order: Order, combatant_id: int | None) -> int:
        for index, combatant in enumerate(order):
            if combatant.pk == combatant_id:
                return index
        raise Refusal("They are not in this encounter.", "turns")

    def _stop(self, log: Recording, state: State) -> None:
        if self.state == State.RUNNING:
            log.change(self.campaign, chapter_id=self.campaign.chapters.create().pk)
        log.change(self, state=state)
        self._announce(log, state.value)

    def _enter(self, log: Recording, entering: Order, unrolled: Order) -> None:
        self._roll(log, unrolled, {})
        for combatant in entering:
            combatant.character.apply(log, Outcome(self.campaign.ruleset.enter(combatant.character.sheet)))

    def _roll(self, log: Recording, rolling: Order, typed: Mapping[str, int | None]) -> None:
        sheets = [combatant.character.sheet for combatant in rolling]
        dice = turns.initiative_dice(sheets, self.campaign.ruleset.initiative_die, self.campaign.table.dice, typed)
        for combatant, sheet, die in zip(rolling, sheets, dice, strict=True):
            log.change(combatant, initiative=die + sheet.initiative_bonus)
            was_typed = typed.get(turns.roller(sheet)) is not None
            self._tell(log, combatant, "initiative", initiative=combatant.initiative, die=die, typed=was_typed)

    def _arrange(self, log: Recording, order: Order) -> None:
        for place, combatant in enumerate(order):
            log.change(combatant, place=place)

    def _pass(self, log: Recording, order: Order, still_to_act: Order) -> None:
        if following := _next(still_to_act):
            return self._give(log, following)
        for combatant in order:
            combatant.character.apply(log, self.campaign.ruleset.end_round(combatant.character.sheet))
        self._new_round(log)
        if self.campaign.settings.get("reroll_initiative") and _next(order):
            return log.change(self, turn_id=None, beat=self.beat + 1, awaits_initiative=True)
        return self._give(log, _next(order))

    def _new_round(self, log: Recording) -> None:
        log.change(self, round=self.round + 1)
        log.tell("round", round=self.round)

    def _give(self, log: Recording, combatant: Combatant | None, *, starting: bool = True) -> None:
        log.change(self, turn_id=combatant and combatant.pk, beat=self.beat + 1, awaits_initiative=False)
        if combatant:
            self._tell(log, combatant, "turn")
            if starting:
                character = combatant.character
                character.apply(log, self.campaign.ruleset.start_turn(character.sheet, self.campaign.table))

    def _announce(self, log: Recording, state: str) -> None:
        log.tell("encounter", state=state, title=self.name, secret=self.state == State.PREPARED)

    def _tell(self, log: Recording, combatant: Combatant, kind: str, **facts: object) -> None:
        secret = {"secret": True} if self.state == State.PREPARED else {}
        combatant.character.tell(log, {"kind": kind, **facts, **secret})


def _next(combatants: Sequence[Combatant]) -> Combatant | None:
    return next((each for each in combatants if turns.takes_turns(each.character.sheet)), None)


def _slot(order: Order, combatant: Combatant) -> None:
    """Put one combatant where their initiative belongs, and leave the GM's own moves as they are."""
    order[:] = (other for other in order if other is not combatant)
    later = (index for index, other in enumerate(order) if other.rank > combatant.rank)
    order.insert(next(later, len(order)), combatant)
