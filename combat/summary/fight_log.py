"""Finds the parts of the log that belong to one fight.

Its chapter is not quite that. The chapter also has what happened elsewhere while the fight ran, and it lacks what
happened to the combatants while it was paused, and the rescues, deaths and rolls that came after its end.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass

from campaign.models import Entry, Mention
from campaign.viewers import Viewer
from characters.cards.log import PAGE, in_order, newest_of
from combat.models import Combatant, Encounter, State
from combat.models.combatant import SECRET_AT_THE_END
from engine.fight.aftermath import Aftermath
from engine.outcome import Event
from engine.sheet.sheet import Status

BATCH = 50


@dataclass(frozen=True)
class FightLog:
    # Its chapter, and entries from outside it cut down to the fight's events. They are for reading: never save one.
    entries: list[Entry]
    # Of each entry: what happened to its combatants, and the events that say how the party stood. Some may be secret.
    actions: list[list[Event]]


def read_fight_log(viewer: Viewer, encounter: Encounter) -> FightLog:
    chapter = list(in_order(Entry.objects.filter(chapter_id=encounter.chapter_id, undone=False)))
    collector = _Collector(viewer, encounter)
    state, stopped_at = "", 0
    for entry in chapter:
        new_state = _new_state(entry)
        if new_state and state == State.PAUSED:
            collector.add_outside(after=stopped_at, before=entry.pk)
        collector.add(entry)
        if new_state:
            state, stopped_at = new_state, entry.pk
    if state == State.ENDED:
        collector.present.clear()
    if state in (State.PAUSED, State.ENDED):
        collector.add_outside(after=stopped_at)
    return FightLog(sorted(chapter + collector.outside, key=lambda entry: entry.pk), collector.combatants_actions())


def newest_of_fight(viewer: Viewer, encounter: Encounter) -> list[Entry]:
    """Returns a page of its entries. Only one that has lately stopped or resumed has any outside its chapter."""
    newest = newest_of(Entry.objects.filter(chapter=encounter.chapter_id))
    if encounter.state in (State.PAUSED, State.ENDED) or any(map(_new_state, newest)):
        newest += outside_its_chapter(viewer, encounter)
    return sorted(newest, key=lambda entry: -entry.pk)[:PAGE]


def outside_its_chapter(viewer: Viewer, encounter: Encounter) -> list[Entry]:
    return [entry for entry in read_fight_log(viewer, encounter).entries if entry.chapter_id != encounter.chapter_id]


def _new_state(entry: Entry) -> str:
    """Other encounters can be prepared or discarded in this one's chapter, but not stopped or resumed."""
    states = (event["state"] for event in entry.events if event["kind"] == "encounter")
    return next((state for state in states if state in ("paused", "resumed", "ended")), "")


class _Collector:
    """Is given entries in order, and keeps those of their events that are the fight's."""

    def __init__(self, viewer: Viewer, encounter: Encounter) -> None:
        self.encounter, self.ruleset = encounter, viewer.campaign.ruleset
        places = Combatant.with_retired.filter(encounter=encounter)
        if not viewer.is_gm:
            # What becomes of someone who stayed secret to the end must not show that they were there.
            places = places.exclude(SECRET_AT_THE_END)
        cast = list(places.values_list("character_id", "retired"))
        self.aftermaths = {who: Aftermath(self.ruleset) for who, _ in cast}
        self.stayed = {who for who, retired in cast if not retired}
        self.left: set[int] = set()
        self.present = set(self.aftermaths)
        self.actions: list[list[Event]] = []
        self.outside: list[Entry] = []

    def add(self, entry: Entry) -> None:
        """Adds an entry of the fight's own chapter."""
        ours = self._whose_events_count(entry, self.aftermaths)
        self.actions.append([event for event in entry.events if "party" in event or event.get("who") in ours])
        for event in entry.events:
            # Only this tells of a hero who was dying already when they entered.
            for who, _, _, status in event.get("party", ()):
                if status == Status.DYING and who in self.aftermaths:
                    self.aftermaths[who].status = status

    def add_outside(self, after: int, before: int | None = None) -> None:
        """Follows each combatant through a pause, or past the end, until another fight takes them."""
        followed = self._still_to_follow(set(self.aftermaths))
        while followed and (batch := _entries_about(followed, after, before)):
            elsewhere = self._in_other_fights(batch)
            for entry in batch:
                for who in followed & elsewhere[entry.chapter_id]:
                    followed.remove(who)
                    # If this fight is resumed, what it had left unsettled may have been settled there.
                    self.aftermaths[who] = Aftermath(self.ruleset)
                ours = self._whose_events_count(entry, followed)
                entry.events = [event for event in entry.events if event.get("who") in ours]
                if entry.events:
                    self.actions.append(entry.events)
                    self.outside.append(entry)
            followed, after = self._still_to_follow(followed), batch[-1].pk

    def combatants_actions(self) -> list[list[Event]]:
        """A place that is gone, though nobody was seen to leave it, was undone or given up before the start."""
        fought = self.stayed | self.left
        return [[event for event in events if "party" in event or event["who"] in fought] for events in self.actions]

    def _whose_events_count(self, entry: Entry, followed: Container[int]) -> set[int]:
        by_character = defaultdict(list)
        for event in entry.events:
            if event.get("who") in followed:
                by_character[event["who"]].append(event)
        ours = set()
        for who, events in by_character.items():
            kinds = {event["kind"] for event in events}
            if "joined" in kinds and entry.chapter_id == self.encounter.chapter_id:
                self.present.add(who)
            if who in self.present or self.aftermaths[who].includes(events):
                ours.add(who)
            self.aftermaths[who].follow(events, of_the_fight=who in ours)
            if "left" in kinds and who in self.present and who not in self.stayed:
                self.present.remove(who)
                self.left.add(who)
        return ours

    def _still_to_follow(self, characters: set[int]) -> set[int]:
        return {who for who in characters if who in self.present or not self.aftermaths[who].settled}

    def _in_other_fights(self, entries: list[Entry]) -> defaultdict[int, set[int]]:
        """Returns the combatants of the other fights that these entries are in, by chapter."""
        chapters = {entry.chapter_id for entry in entries} - {self.encounter.chapter_id}
        places = Combatant.with_retired.filter(encounter__chapter_id__in=chapters)
        combatants = defaultdict(set)
        for chapter_id, who in places.values_list("encounter__chapter_id", "character_id"):
            combatants[chapter_id].add(who)
        return combatants


def _entries_about(characters: set[int], after: int, before: int | None) -> list[Entry]:
    """Returns the next few. Going by mentions skips all of the log that is about others."""
    mentions = Mention.objects.filter(
        who__in=characters, entry_id__gt=after, entry__undone=False, entry__superseded=False
    )
    if before:
        mentions = mentions.filter(entry_id__lt=before)
    ids = list(mentions.order_by("entry_id").values_list("entry_id", flat=True).distinct()[:BATCH])
    return list(Entry.objects.filter(pk__in=ids).defer("changes", "words").order_by("pk"))
