"""Reads the text of stored creatures again, with today's readers."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import QuerySet

from campaign.models import Campaign
from characters.bestiary.comparing import Certainty, Comparison, Difference, History
from characters.bestiary.parts import field_of, without_blanks
from characters.bestiary.reading import BookEntry, checked
from characters.models import Creature
from characters.models.creature import READERS_REVISION
from engine.fields import Values
from engine.limits import MOST_CHARACTERS
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.text.words import folded


@dataclass(frozen=True)
class ShownChange:
    # For one that the GM can choose, what its box sends.
    choice: str
    # The name of the attack or counter, or else the field's label.
    name: str
    is_item: bool
    old: str
    new: str
    is_known_edit: bool


@dataclass(frozen=True)
class Rereading:
    creature: Creature
    comparison: Comparison
    hp_dice: str

    @property
    def changes_something(self) -> bool:
        return any(change.is_sure for change in self.comparison.changes)

    @property
    def sure(self) -> list[ShownChange]:
        return [self._shown(change) for change in self.comparison.changes if change.is_sure]

    @property
    def kept(self) -> list[ShownChange]:
        return [self._shown(change) for change in self.comparison.changes if not change.is_sure]

    def _shown(self, change: Difference) -> ShownChange:
        field = field_of(change.part, self.creature.campaign.ruleset)
        return ShownChange(
            choice=f"{self.creature.pk} {change.part.key}",
            name=(change.new or change.old)["name"] if change.part.item else field.label,
            is_item=bool(change.part.item),
            old=field.as_text(change.old),
            new=field.as_text(change.new),
            is_known_edit=change.certainty is Certainty.EDITED,
        )

    def columns(self, chosen: Collection[str]) -> dict[str, Any]:
        """Returns what to store. `chosen` has the keys of the parts in which the GM takes the text's value."""
        creature, ruleset = self.creature, self.creature.campaign.ruleset
        columns: dict[str, Any] = {"read_by": READERS_REVISION, "edited": self.comparison.kept(chosen)}
        if self.changes_something or any(change.part.key in chosen for change in self.comparison.changes):
            try:
                sheet = ruleset.new_sheet(self.comparison.merged(chosen))
            except Refusal as refusal:
                raise Refusal(f"{creature}: {refusal}") from None
            columns["values"] = without_blanks(ruleset.creation_values(sheet))
            if columns["values"]["max_hp"] != creature.values["max_hp"]:
                columns["hp_dice"] = self.hp_dice
        return columns


class Rereader:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def outdated(self) -> QuerySet[Creature]:
        """Those whose text today's readers have not seen."""
        return self.campaign.bestiary.filter(read_by__lt=READERS_REVISION).exclude(secrets="")

    def read(self, creatures: QuerySet[Creature]) -> Iterator[Rereading]:
        """Passes over those whose notes are no stat block."""
        return filter(None, map(self._read, creatures.iterator(chunk_size=100)))

    def would_change(self, creatures: QuerySet[Creature]) -> bool:
        return any(map(self._would_change, creatures.iterator(chunk_size=20)))

    def _all_that_decides(self, creature: Creature) -> int:
        facts = (creature.secrets, str(creature.values), *creature.edited)
        return hash((self.campaign.ruleset_id, self._history(creature), *facts))

    # Otherwise a large bestiary with nothing to gain would be read whole for every view of its page.
    @cached(LRUCache(2 * MOST_CHARACTERS), key=_all_that_decides, lock=Lock())
    def _would_change(self, creature: Creature) -> bool:
        rereading = self._read(creature)
        return bool(rereading and rereading.changes_something)

    def _read(self, creature: Creature) -> Rereading | None:
        ruleset = self.campaign.ruleset
        if not (entry := _entry_in(creature.secrets, creature.name, ruleset)):
            return None
        stored, read = ruleset.creation_values(creature.sheet), ruleset.creation_values(entry.sheet)
        comparison = Comparison(ruleset, stored, read, self._history(creature), creature.edited)
        return Rereading(creature, comparison, entry.hp_dice)

    def _history(self, creature: Creature) -> History:
        if creature.read_by:
            return History.RECORDED
        return History.UNTOUCHED if creature.name in self._untouched else History.UNKNOWN

    @cached_property
    def _untouched(self) -> set[str]:
        """The names whose last line in the log adds them among several. One added alone may be an edited copy."""
        names: set[str] = set()
        entries = self.campaign.entries.filter(undone=False, words__icontains="bestiary").order_by("pk")
        for events in entries.values_list("events", flat=True):
            for event in (each for each in events if each["kind"] == "bestiary"):
                if event["change"] == "added" and len(event["creatures"]) > 1:
                    names.update(event["creatures"])
                else:
                    names.difference_update(event["creatures"])
        return names


def _entry_in(text: str, name: str, ruleset: Ruleset[Any]) -> BookEntry | None:
    """The text of a creature that came from JSON has no name in it."""
    for reader in ruleset.bestiary.readers:
        try:
            blocks = list(reader(text))
        except Refusal:
            continue
        if blocks:
            block = next((each for each in blocks if folded(each.values["name"]) == folded(name)), blocks[0])
            named = replace(block, values={**block.values, "name": name, "role": "npc"})
            return next(iter(checked([named], ruleset).entries), None)
    return None


def planned(rereadings: Iterable[Rereading], choices: Iterable[str]) -> list[tuple[Creature, Values]]:
    """Returns each creature with its new columns. `choices` are what the ticked boxes sent."""
    chosen: dict[str, set[str]] = {}
    for choice in choices:
        pk, _, key = choice.partition(" ")
        chosen.setdefault(pk, set()).add(key)
    plan: list[tuple[Creature, Values]] = []
    for each in rereadings:
        # One entry of the log will hold all their values, from before and after.
        each.creature.values = without_blanks(each.creature.values)
        plan.append((each.creature, each.columns(chosen.get(str(each.creature.pk), ()))))
    return plan
