from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Member, NotRetiredManager, Recording, Retirable
from campaign.models.chapters import keep_out_of_the_fight
from characters.models import Character
from combat.models.combatant import State
from combat.models.encounter import Encounter
from combat.models.itinerary import Itinerary
from combat.models.stage import Progress, Stage
from engine.adventure.adventure import require_few_enough
from engine.common_fields import NAME
from engine.fight import turns
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal
from engine.text.words import listed_briefly


class Adventure(Retirable):
    """Fights, rests and waits in an order, for one party. Only GMs know of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    # The ids of its characters. With none, it is for whoever the campaign's heroes are.
    party = models.JSONField(default=list)
    # Off the undo stack.
    name = models.CharField(max_length=LONGEST_NAME)
    notes = models.TextField(blank=True)

    objects = NotRetiredManager()
    with_retired = models.Manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.campaign_id, self.pk])

    def itinerary(self) -> Itinerary:
        return Itinerary(self.stages.select_related("encounter"))

    def includes(self, character: Character) -> bool:
        """Whoever has changed sides is of its party no more."""
        if not self.party:
            return character.is_hero
        return character.pk in self.party and character.sheet.of_the_party

    def living_party(self) -> list[Character]:
        return [each for each in self.campaign.characters.living() if self.includes(each)]

    @classmethod
    def create(cls, campaign: Campaign, name: str, party: Collection[int], *, by: Member | None) -> "Adventure":
        with campaign.record(by) as log:
            keep_out_of_the_fight(campaign, log)
            adventure = log.create(cls(campaign=campaign, name=NAME.clean(name), party=sorted(party)))
            adventure._tell(log, "a new adventure")
        return adventure

    def save_text(self, *, name: str, notes: str) -> None:
        with self.campaign.new_version():
            Adventure.objects.filter(pk=self.pk).update(name=NAME.clean(name), notes=notes)

    def set_party(self, party: Collection[int], *, by: Member | None) -> None:
        """Takes the living. Its dead stay in it, and may yet be raised. The fights that are still prepared follow."""
        with self._changing(by) as (log, itinerary):
            earlier = [each for each in self.campaign.characters.roster().with_sheets() if self.includes(each)]
            dead = [each.pk for each in earlier if each.sheet.dead]
            log.change(self, party=sorted({*party, *dead}) if party else [])
            for encounter in self._prepared(itinerary):
                self._gather(encounter, without={each.pk for each in earlier}, by=by)
            self._tell(log, f"its party is {listed_briefly([each.name for each in self.living_party()]) or 'to come'}")

    def delete_with_its_fights(self, *, by: Member | None) -> None:
        """Discards those that are still prepared. The others stay in the campaign."""
        with self._changing(by) as (log, itinerary):
            for stage in itinerary.stages:
                log.change(stage, retired=True)
            log.change(self, retired=True)
            self._tell(log, "it is deleted")
            for encounter in self._prepared(itinerary):
                encounter.discard(by=by)

    def bring_back(self, *, by: Member | None) -> None:
        """For the sake of its notes. Only Undo brings back its stages too."""
        with self.campaign.record(by) as log:
            self.refresh_from_db(fields=["retired"])
            keep_out_of_the_fight(self.campaign, log)
            log.change(self, retired=False)
            self._tell(log, "it is back")

    def add_fight(self, name: str, *, by: Member | None) -> Encounter:
        """Prepares a new encounter with the party in it, as the last stage."""
        with self._changing(by) as (log, itinerary):
            told = len(log.events)
            encounter = Encounter.prepare(self.campaign, name, {each.pk: None for each in self.living_party()}, by=by)
            del log.events[told:]
            self._append(log, itinerary, encounter=encounter)
        return encounter

    def add_encounter(self, encounter: Encounter, *, by: Member | None) -> None:
        """Makes a prepared encounter the last stage. The party takes the place of any other heroes in it."""
        with self._changing(by) as (log, itinerary):
            if stage := encounter.stages.first():
                raise Refusal(f"{encounter} is a stage of {stage.adventure} already.")
            encounter.campaign = self.campaign
            self._gather(
                encounter, without={each.pk for each in self.campaign.characters.roster() if each.is_hero}, by=by
            )
            self._append(log, itinerary, encounter=encounter)

    def add_rest(self, rest: str, nights: int = 1, *, repair: bool = False, by: Member | None) -> Stage:
        with self._changing(by) as (log, itinerary):
            return self._append(
                log, itinerary, rest=self.campaign.ruleset.rest(rest).name, nights=nights, repair=repair
            )

    def add_wait(self, hours: int, *, by: Member | None) -> Stage:
        with self._changing(by) as (log, itinerary):
            return self._append(log, itinerary, hours=hours)

    def change_stage(self, stage_id: int, *, by: Member | None, **columns: Any) -> None:
        """Takes a rest's `rest`, `nights` or `repair`, or a wait's `hours`."""
        with self._changing(by) as (log, itinerary):
            stage = _not_begun(itinerary.stage(stage_id))
            was = str(stage)
            log.change(stage, **columns)
            self._tell(log, f"“{was}” is now “{stage}”")

    def move(self, stage_id: int, other_id: int, *, after: bool, by: Member | None) -> None:
        """Puts a stage just before or after another. Saying where, and not how far, makes a repeat harmless."""
        with self._changing(by) as (log, itinerary):
            stage, other = _not_begun(itinerary.stage(stage_id)), itinerary.stage(other_id)
            order = [each for each in itinerary.stages if each != stage]
            place = itinerary.stages.index(stage) if other == stage else order.index(other) + after
            order.insert(place, stage)
            if order == itinerary.stages:
                raise Refusal(f"“{stage}” is there already.")
            if place < itinerary.reached and itinerary.progress[stage.pk] is Progress.AHEAD:
                raise Refusal(f"“{stage}” cannot go before a stage that has been played.")
            _store_order(log, order)
            self._tell(log, f"“{stage}” is moved")

    def remove(self, stage_id: int, *, by: Member | None) -> None:
        """A fight's encounter stays in the campaign."""
        with self._changing(by) as (log, itinerary):
            stage = itinerary.stage(stage_id)
            log.change(stage, retired=True)
            self._tell(log, f"“{stage}” is taken out{', and stays among the encounters' if stage.encounter else ''}")

    def skip(self, stage_id: int, *, by: Member | None) -> None:
        with self._changing(by) as (log, itinerary):
            stage = _not_begun(itinerary.stage(stage_id))
            if stage.skipped:
                raise Refusal(f"“{stage}” is skipped already.")
            log.change(stage, skipped=True)
            self._tell(log, f"“{stage}” is skipped")

    def put_back(self, stage_id: int, *, by: Member | None) -> None:
        """A skipped stage is to be played after all. If play has passed it by, it comes next."""
        with self._changing(by) as (log, itinerary):
            stage = itinerary.stage(stage_id)
            if not stage.is_playable:
                raise Refusal("This game does not have that rest: edit it first.")
            if itinerary.progress[stage.pk] is not Progress.SKIPPED:
                raise Refusal(f"“{stage}” is not skipped.")
            log.change(stage, skipped=False)
            if itinerary.stages.index(stage) < itinerary.reached:
                order = [each for each in itinerary.stages if each != stage]
                order.insert(itinerary.reached - 1, stage)
                _store_order(log, order)
            self._tell(log, f"“{stage}” is to be played after all")

    def start_fight(self, stage_id: int, *, by: Member | None) -> Encounter:
        """Starts a stage's encounter with those of the party who live."""
        with self._changing(by) as (_, itinerary):
            stage = _not_begun(itinerary.stage(stage_id))
            if not (encounter := stage.encounter):
                raise Refusal(f"“{stage}” is not a fight.")
            encounter.campaign = self.campaign
            self._gather(encounter, by=by)
            sheets = (each.character.sheet for each in encounter.order())
            if not any(each.of_the_party and not each.dead for each in sheets):
                raise Refusal(f"Nobody of the party is alive to fight “{stage}”: choose who goes on {self} first.")
            encounter.start(by=by)
        return encounter

    @contextmanager
    def playing(self, stage_id: int, *, repair: bool = False, by: Member | None) -> Iterator[None]:
        """The time that passes in the block is this rest or wait, and one Undo takes back both."""
        campaign = self.campaign
        with self._changing(by) as (log, itinerary):
            stage, day, hour = _not_begun(itinerary.stage(stage_id)), campaign.day, campaign.hour
            yield
            log.change(stage, played_day=day, repair=repair)
            # The GM may have made it longer or shorter.
            if not stage.rest:
                log.change(stage, hours=campaign.hour - hour)
            elif stage.kind_of_rest and not stage.kind_of_rest.hours:
                log.change(stage, nights=(campaign.hour - hour) // 24)

    @contextmanager
    def _changing(self, by: Member | None) -> Iterator[tuple[Recording, Itinerary]]:
        """Records an action on the adventure as it is now."""
        with self.campaign.record(by) as log:
            self.refresh_from_db(fields=["retired", "name", "party"])
            if self.retired:
                raise Refusal(f"{self} has been deleted.")
            keep_out_of_the_fight(self.campaign, log)
            yield log, self.itinerary()

    def _tell(self, log: Recording, change: str) -> None:
        log.add_event("adventure", title=self.name, change=change, secret=True)

    def _append(self, log: Recording, itinerary: Itinerary, **columns: Any) -> Stage:
        require_few_enough(len(itinerary.stages) + 1)
        place = itinerary.stages[-1].place + 1 if itinerary.stages else 0
        stage = log.create(Stage(adventure=self, place=place, **columns))
        self._tell(log, f"“{stage}” is added")
        return stage

    def _prepared(self, itinerary: Itinerary) -> Iterator[Encounter]:
        for stage in itinerary.stages:
            if stage.encounter and not stage.has_begun:
                stage.encounter.campaign = self.campaign
                yield stage.encounter

    def _gather(self, encounter: Encounter, *, without: Collection[int] = (), by: Member | None) -> None:
        """Brings the party into a prepared fight, and takes out its dead and any others of `without`."""
        party = {each.pk: each for each in self.living_party()}
        with encounter.playing(by, State.PREPARED) as stored:
            told = len(stored.log.events)
            for key in stored.fight.order:
                if key not in party and (key in without or self.includes(stored.characters[key])):
                    stored.store(turns.leave(stored.fight, key))
            stored.admit([(each, None) for key, each in party.items() if key not in stored.fight.order])
            # The entry tells of the adventure's own change, and not of each who comes or goes.
            del stored.log.events[told:]


def _not_begun(stage: Stage) -> Stage:
    if stage.has_begun:
        raise Refusal(f"“{stage}” has {'begun' if stage.encounter else 'been played'} already.")
    return stage


def _store_order(log: Recording, stages: Sequence[Stage]) -> None:
    for place, stage in enumerate(stages):
        log.change(stage, place=place)
