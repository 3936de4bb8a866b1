"""Compares a stored creature with what its text gives today, and tells the GM's edits from an older reader's work."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from characters.bestiary.parts import CreaturePart, differing, field_of, parts_of, with_parts
from engine.attacks.attack import MOST_ATTACKS, Attack
from engine.fields import Values
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.text.words import folded

_NEWLY_READ = ("counters", "left_out")
# Of an attack: the numbers that every release has read alike, and the rest of what those before 0.5.0 read.
_NUMBERS = ("bonus", "damage", "heals", "save", "dc")
_MANNER = ("name", "area", "ranged", "half", "bypass")
_LIMITS = ("times", "uses", "recharge")
_PLAIN_ATTACK = Attack(name="")


class History(Enum):
    # Every edit since its text was read is on record.
    RECORDED = auto()
    # It is older than such records, but the log shows that it came with a book and was never edited.
    UNTOUCHED = auto()
    UNKNOWN = auto()


class Certainty(Enum):
    SURE = auto()
    # The stored value stays, unless the GM chooses the text's.
    MAY_BE_AN_EDIT = auto()
    EDITED = auto()


@dataclass(frozen=True)
class Difference:
    part: CreaturePart
    # None for an attack or a counter that is not there.
    old: Any
    new: Any
    certainty: Certainty

    @property
    def is_sure(self) -> bool:
        return self.certainty is Certainty.SURE


class Comparison:
    """Takes two sets of `Ruleset.creation_values`, and the keys of the parts that are known to have been edited."""

    def __init__(
        self, ruleset: Ruleset[Any], stored: Values, read: Values, history: History, edited: Collection[str]
    ) -> None:
        self.ruleset, self.values, self.history, self.edited = ruleset, stored, history, edited
        self.stored, self.read = parts_of(stored), parts_of(read)
        self.changes = [change for part in differing(self.read, self.stored) for change in self._changes_to(part)]

    def merged(self, chosen: Collection[str]) -> dict[str, Any]:
        """Returns the values after the sure changes, and after the others whose keys are chosen."""
        taken = {each.part: each.new for each in self.changes if each.is_sure or each.part.key in chosen}
        # In the text's order, with the GM's own attacks last.
        return with_parts(self.values, dict.fromkeys(self.read) | self.stored | taken)

    def kept(self, chosen: Collection[str]) -> list[str]:
        """Returns the keys of the parts that are then the GM's own."""
        return [each.part.key for each in self.changes if not each.is_sure and each.part.key not in chosen]

    def _changes_to(self, part: CreaturePart) -> Iterator[Difference]:
        old, new = self.stored.get(part), self.read.get(part)
        if part.key in self.edited:
            yield Difference(part, old, new, Certainty.EDITED)
            return
        safe = self._safe_value(part, old, new)
        if safe != old:
            yield Difference(part, old, safe, Certainty.SURE)
        if safe != new:
            yield Difference(part, safe, new, Certainty.MAY_BE_AN_EDIT)

    def _safe_value(self, part: CreaturePart, old: Any, new: Any) -> Any:
        """Returns as much of the new value as cannot undo an edit."""
        if part.field == "attacks" and not old:
            return new if self._can_add(part, new) else None
        if self.history is History.RECORDED:
            return new
        if part.field == "attacks":
            return self._completed(part, old, new) if new else old
        if self.history is History.UNTOUCHED and part.field in self.ruleset.bestiary.read_otherwise:
            return new
        is_empty = not old or old == field_of(part, self.ruleset).default
        return new if is_empty and part.field in (*_NEWLY_READ, *self.ruleset.bestiary.newly_read) else old

    def _can_add(self, part: CreaturePart, attack: Values) -> bool:
        if sum(each.field == "attacks" for each in self.stored | self.read) > MOST_ATTACKS:
            return False
        bearer = CreaturePart("attacks", folded(attack["after"]))
        if attack["after"] and bearer not in self.stored:
            return bearer in self.read and bearer.key not in self.edited and self._can_add(bearer, self.read[bearer])
        # Any release would have read such an attack, so the GM may have removed or renamed it.
        is_plain = attack["when"] == "action" and (attack["damage"] or attack["heals"]) and not attack["ongoing"]
        return self.history is not History.UNKNOWN or not is_plain

    def _completed(self, part: CreaturePart, old: Values, new: Values) -> Values:
        """Returns the stored attack, with what only today's readers give."""
        kept = {*_NUMBERS}
        if self.history is History.UNKNOWN:
            kept |= {*_MANNER}
            # What was not an action used to be a spare attack with no limit.
            was_spare = old["when"] != new["when"] and not any(old[name] for name in _LIMITS)
            kept |= set() if was_spare else {*_LIMITS}
        never_read = old.keys() - {*_NUMBERS, *_MANNER, *_LIMITS}
        kept |= {name for name in never_read if old[name] and old[name] != getattr(_PLAIN_ATTACK, name)}
        completed = {**new, **{name: old[name] for name in kept}}
        try:
            field_of(part, self.ruleset).clean(completed)
        except Refusal:
            return old
        return completed
