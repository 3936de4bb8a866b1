"""Works out from a campaign's log what the first release did not store: who is met, who is done, how fights ended.

A migration and the import of version 1 archives share it. It reads that release's data, so it takes plain values and
must not follow later changes to the rules or the models.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

# These were secret in a prepared encounter, so one that players could read happened in a fight that had begun.
_KINDS_IN_A_FIGHT = ("joined", "initiative", "turn", "delayed", "moved", "left")


@dataclass(frozen=True)
class OldCombatant:
    character: int
    place: int
    role: str
    status: str

    @property
    def takes_turns(self) -> bool:
        if self.role in ("npc", "minion"):
            return self.status in ("standing", "vulnerable")
        return self.status != "dead"


class OldLog:
    """Give `read` each entry that is not undone, oldest first. Then ask for the new columns."""

    def __init__(self, heroes: Collection[int], casts: Mapping[int, Sequence[OldCombatant]]) -> None:
        """`casts` has the combatants of each encounter, by its chapter."""
        self.heroes, self.casts = set(heroes), casts
        self.met: set[int] = set()
        self._statuses: dict[int, str] = {}
        # By chapter, for its latest round: who had a turn, and who joined or got up and so may have been passed.
        self._had_a_turn: dict[int, set[int]] = defaultdict(set)
        self._came_late: dict[int, set[int]] = {}
        self._ended_days: dict[int, int] = {}
        self._final_columns: dict[tuple[int, int], dict[str, Any]] = defaultdict(dict)

    def read(self, chapter: int, day: int, events: Sequence[dict[str, Any]]) -> bool:
        """Marks as secret the events about anyone not yet met. Returns whether it marked any."""
        marked = False
        for event in events:
            self._follow_meetings(chapter, event)
            self._follow_fights(chapter, day, event)
            involved = {event[key] for key in ("who", "with") if key in event}
            if not event.get("secret") and involved - self.heroes - self.met:
                event["secret"] = marked = True
        return marked

    def done_places(self, chapter: int, acting: int | None) -> list[int]:
        """For a round that is under way. `acting` is the character who has the turn."""
        cast = sorted(self.casts[chapter], key=lambda each: each.place)
        if acting is None:
            return [each.place for each in cast]
        acting_place = next((each.place for each in cast if each.character == acting), 0)
        places = []
        for each in cast:
            had_a_turn = each.character == acting or each.character in self._had_a_turn[chapter]
            # Anyone else before the acting combatant is there through a change of order, and keeps their turn.
            could_not_act = each.character in self._came_late.get(chapter, ()) or not each.takes_turns
            if had_a_turn or (each.place < acting_place and could_not_act):
                places.append(each.place)
        return places

    def ended_day(self, chapter: int) -> int | None:
        return self._ended_days.get(chapter)

    def final_columns(self, chapter: int, character: int) -> dict[str, Any]:
        """Returns what the log holds of how they stood at the end: all for the party, at most a status for others."""
        return self._final_columns[chapter, character]

    def _follow_meetings(self, chapter: int, event: Mapping[str, Any]) -> None:
        if event["kind"] == "encounter" and event["state"] == "started":
            self.met.update(each.character for each in self.casts.get(chapter, ()))
        elif "who" in event and not event.get("secret"):
            was_a_hero = not event.get("veiled")
            revealed = event["kind"] == "hidden"
            if was_a_hero or revealed or event["kind"] in _KINDS_IN_A_FIGHT:
                self.met.add(event["who"])

    def _follow_fights(self, chapter: int, day: int, event: Mapping[str, Any]) -> None:
        match event:
            case {"kind": "round"}:
                self._had_a_turn[chapter], self._came_late[chapter] = set(), set()
            case {"kind": "turn", "who": who}:
                self._had_a_turn[chapter].add(who)
            case {"kind": "joined", "who": who}:
                self._note_latecomer(who)
            case {"kind": "status", "who": who, "status": status, "was": was}:
                self._statuses[who] = status
                if was in ("dead", "unconscious"):
                    self._note_latecomer(who)
            case {"kind": "encounter", "state": "ended"}:
                self._note_ending(chapter, day, event.get("party", ()))

    def _note_latecomer(self, who: int) -> None:
        # In every open fight, since what happens to a paused one is logged in another chapter.
        for latecomers in self._came_late.values():
            latecomers.add(who)

    def _note_ending(self, chapter: int, day: int, party: Sequence[Sequence[Any]]) -> None:
        self._ended_days[chapter] = day
        self._came_late.pop(chapter, None)
        for each in self.casts.get(chapter, ()):
            if each.character in self._statuses:
                self._final_columns[chapter, each.character] = {"final_status": self._statuses[each.character]}
        for who, hp, max_hp, status in party:
            self._final_columns[chapter, who] = {"final_hp": hp, "final_max_hp": max_hp, "final_status": status}
