"""The log as a story: oldest first, with the turn-by-turn lines set apart so that a page can fold them away."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from django.db.models import QuerySet

from campaign.models import Entry, Member
from campaign.secrecy import was_secret
from characters.cards.log import EntryText, LogReader, in_order
from combat.summary.falls import FALLEN
from engine.outcome import Event

# Enough for most evenings. A longer one goes on over the page.
MOST_ENTRIES = 400

_TOLD = {"founded", "note", "encounter", "created", "retired", "scar", "level_up", "rest", "wait"}


@dataclass(frozen=True)
class Passage:
    folded: bool
    entries: list[EntryText]


@dataclass(frozen=True)
class StoryPage:
    # Each chapter's id, with its passages.
    chapters: list[tuple[int, list[Passage]]]
    # The id of the entry that the next page starts with.
    goes_on_at: int | None


def read_story(viewer: Member, entries: QuerySet[Entry]) -> StoryPage:
    lines = list(islice(_lines(LogReader(viewer), entries), MOST_ENTRIES + 1))
    chapters = []
    for chapter_id, chapter in groupby(lines[:MOST_ENTRIES], key=lambda line: line[0].chapter):
        runs = groupby(chapter, key=lambda line: line[1])
        chapters.append((chapter_id, [Passage(not told, [text for text, _ in run]) for told, run in runs]))
    return StoryPage(chapters, lines[-1][0].id if len(lines) > MOST_ENTRIES else None)


def _lines(reader: LogReader, entries: QuerySet[Entry]) -> Iterator[tuple[EntryText, bool]]:
    """Yields each entry that the reader can read, and whether what they can read of it is part of the story."""
    for entry in in_order(entries):
        if text := reader.entry_text(entry):
            told = (event for event in entry.events if _is_told(event) and reader.knows_of(event))
            yield text, not entry.undone and any(map(reader.event_text, told))


def _is_told(event: Event) -> bool:
    if event["kind"] == "status":
        return event["status"] in FALLEN or event["was"] in FALLEN
    # The GM's preparations are no part of the story, but their private notes are.
    return event["kind"] in _TOLD and (event["kind"] == "note" or not was_secret(event))
