from typing import Any

from django.apps import apps
from django.db import models
from django.utils import timezone

from campaign.search_words import as_typed, keywords
from engine.limits import LONGEST_NAME
from engine.outcome import Event
from engine.ruleset import Ruleset
from engine.text.describing import describe
from web.markdown import plain_text


class Chapter(models.Model):
    """A stretch of the log: one encounter, or the time between two."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="chapters")
    is_fight = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Chapter {self.pk}"


class Entry(models.Model):
    """One action. Its events are kept for ever, and its changes for as long as it can be undone or redone."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="entries")
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="entries")
    member = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=LONGEST_NAME, blank=True)
    created = models.DateTimeField(default=timezone.now)
    day = models.IntegerField()
    events = models.JSONField()
    # All that any viewer can read of the events, to narrow a search. What a viewer finds is checked against their own.
    words = models.TextField(blank=True)
    undone = models.BooleanField(default=False)
    # A later entry tells of this one too, as the last of a run of taps on a counter does. No page shows it.
    superseded = models.BooleanField(default=False)
    # Its place on the undo stack, and [model, id, {field: [before, after]}] for each row that it changed.
    depth = models.IntegerField(null=True)
    changes = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "depth"], name="one_entry_at_each_depth")]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    def index(self, ruleset: Ruleset[Any]) -> list["Mention"]:
        """Fills in its words, and returns the mentions to store with it."""
        lines = [describe(event, ruleset) for event in self.events]
        texts = (text for line in lines for text in (*line.texts, line.for_players, line.for_players_if_secret))
        notes = (plain_text(line.text) for line in lines if line.tone == "note")
        self.words = as_typed(" ".join(dict.fromkeys([*texts, *notes, *map(keywords, self.events)])))
        subjects = {event[key] for event in self.events for key in ("who", "with") if key in event}
        return [Mention(entry=self, who=who) for who in subjects]

    def rewrite(self, note: Event | None) -> None:
        """Changes one of the GM's own notes, or deletes it."""
        with self.campaign.new_version():
            if note:
                self.events = [note]
                self.index(self.campaign.ruleset)
                Entry.objects.filter(pk=self.pk).update(events=self.events, words=self.words)
            else:
                self.delete()

    def restore(self, *, undone: bool, by_its_author: bool) -> None:
        """Puts back the stored values from before or after. No reverse is ever computed."""
        changes = self.changes or []
        for label, pk, fields in reversed(changes) if undone else changes:
            values = {name: before if undone else after for name, (before, after) in fields.items()}
            apps.get_model(label)._base_manager.filter(pk=pk).update(**values)
        # Once the GM has taken it back, it is no longer its player's to redo.
        self.undone, self.member_id = undone, self.member_id if by_its_author else None
        self.save(update_fields=["undone", "member"])


class Mention(models.Model):
    """Finds a character's own history without reading the whole log."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="mentions")
    who = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["who", "entry"])]

    def __str__(self) -> str:
        return f"{self.who} in entry {self.entry_id}"
