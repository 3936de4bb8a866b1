"""The undo stack: the newest entries of a campaign's log, numbered by depth."""

from typing import TYPE_CHECKING

from django.db.models import Q

from campaign.models.evening import Evening
from campaign.models.log import Entry, Mention
from campaign.models.recording import Recording
from campaign.models.seats import Member
from campaign.secrecy import was_secret
from engine.outcome import Event
from engine.refusal import Refusal

if TYPE_CHECKING:
    from campaign.models.campaign import Campaign

UNDO_DEPTH = 500


def add_entry(campaign: "Campaign", log: Recording, by: Member | None, *, undoable: bool) -> None:
    """Adds an entry to the log. One that can be undone goes on the stack, in place of all that could be redone."""
    chapter_id = log.chapter_id or campaign.chapter_id
    entry = Entry(campaign=campaign, chapter_id=chapter_id, day=campaign.day, events=log.events)
    if by:
        entry.member, entry.author = by, by.name
    if undoable:
        campaign.depth += 1
        gone = Q(campaign=campaign, depth__gte=campaign.depth) | Q(campaign=campaign, depth=campaign.depth - UNDO_DEPTH)
        Entry.objects.filter(gone).update(depth=None, changes=None)
        entry.depth, entry.changes = campaign.depth, log.changes
    mentions = entry.index(campaign.ruleset)
    entry.save()
    Mention.objects.bulk_create(mentions)
    # A note that is put into an earlier chapter is no sign that the table is playing.
    if undoable or chapter_id == campaign.chapter_id:
        Evening.follow(campaign, entry)
    if any(map(_needs_the_screen, log.events)):
        campaign.previously_id = None


def _needs_the_screen(event: Event) -> bool:
    """A recap gives way when a fight starts or goes on, and when someone is dying."""
    if event["kind"] == "turn" or event.get("state") in ("started", "resumed"):
        return True
    return event["kind"] == "status" and event["status"] == "dying" and not was_secret(event)


def step(campaign: "Campaign", by: Member | None, seen: int | None, *, undone: bool) -> None:
    """Undoes or redoes one entry. `seen` is the one that the page showed."""
    word = "undo" if undone else "redo"
    with campaign.new_version():
        depth = campaign.depth if undone else campaign.depth + 1
        entry = campaign.entries.filter(depth=depth).first()
        is_the_one_seen = entry and entry.pk == seen
        if seen and not is_the_one_seen and campaign.entries.filter(pk=seen, undone=undone).exists():
            raise Refusal(f"That has been {'undone' if undone else 'redone'} already.")
        if not entry:
            raise Refusal(f"There is nothing to {word}.")
        if seen not in (None, entry.pk):
            raise Refusal(f"The log has moved on. Look again before you {word}.")
        own = not by or entry.member_id == by.pk
        if not own and by and not by.is_gm:
            raise Refusal(f"You can {word} only your own actions.")
        entry.restore(undone=undone, by_its_author=own)
        if any(label == "campaign.campaign" for label, _, _ in entry.changes or ()):
            # It has put back the hour or the chapter.
            campaign.lock()
        campaign.depth += -1 if undone else 1
        if undone:
            Evening.take_back(campaign, entry)
        elif not campaign.played_at or entry.created > campaign.played_at:
            Evening.follow(campaign, entry)
