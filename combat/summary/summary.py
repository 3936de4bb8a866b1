"""What an encounter came to, read from its log."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from campaign.secrecy import involves_gms_character, was_secret
from campaign.viewers import Viewer
from characters.cards.log import LogReader
from combat.models import Encounter, State
from combat.summary.chart import Curve, HealthChart
from combat.summary.falls import ATTACKS, FALLEN, Transition, cause_of, change_of, rescuer
from combat.summary.fight_log import FightLog, read_fight_log
from engine.outcome import Event
from engine.sheet.sheet import Sheet, Status
from engine.text.describing import describe
from engine.text.words import counted, listed

_ON_THE_CHART = (Status.DYING, Status.UNCONSCIOUS, Status.DEAD)


def summarize(viewer: Viewer, encounter: Encounter) -> "FightSummary":
    return FightSummary(viewer, encounter, read_fight_log(viewer, encounter))


class FightSummary:
    """A fight as one viewer knows it. Characters are kept by id, since they can be renamed in the middle of it."""

    def __init__(self, viewer: Viewer, encounter: Encounter, log: FightLog) -> None:
        self._last_round = encounter.round
        # The last round counts once someone has had a turn in it.
        self.rounds = encounter.round
        self._reader = LogReader(viewer)
        self._chart = HealthChart()
        self._names: dict[int, str] = {}
        self._damage: Counter[int] = Counter()
        # By the dealer's id, or else by the name of the source.
        self._dealt: Counter[int | str] = Counter()
        self._sources: dict[int | str, str] = {}
        # Who gave each ongoing effect, as the facts of a source, by its bearer and its name.
        self._givers: dict[tuple[int, str], Event] = {}
        self._fell: list[int] = []
        # Those whose fall a correction could still take back.
        self._down: set[int] = set()
        self._died: list[int] = []
        self._saved: list[tuple[int, str]] = []
        self._scars: list[tuple[int, str]] = []
        for events in log.actions:
            for index, event in enumerate(events):
                self._count_rounds(event)
                if event["kind"] == "effect":
                    self._note_giver(event, events[:index])
                if "party" not in event and self._reader.knows_of(event):
                    self._count(event, earlier=events[:index] if event["kind"] == "status" else ())
        self.curves: list[Curve] = self._chart.curves(viewer.campaign, self._reader.secret)
        # It would tell players of their enemies' challenge.
        self._experience = self._count_experience(encounter) if viewer.is_gm else ""

    @property
    def facts(self) -> list[tuple[str, str]]:
        names = self._names
        facts = {
            "Lasted": counted(self.rounds, "round") if self.rounds else "",
            "Damage taken": "; ".join(f"{names[who]}: {total}" for who, total in self._damage.most_common() if total),
            "Damage dealt": "; ".join(f"{self._sources[who]}: {total}" for who, total in self._dealt.most_common()),
            "Fell": listed([names[who] for who in dict.fromkeys(self._fell)]),
            "Saved": "; ".join(f"{names[who]}, by {how}" if how else names[who] for who, how in self._saved),
            "Died": listed([names[who] for who in dict.fromkeys(self._died)]),
            "Scars won": "; ".join(f"{names[who]}, {place}" for who, place in self._scars),
            "XP": self._experience,
        }
        return [fact for fact in facts.items() if fact[1]]

    def _count_rounds(self, event: Event) -> None:
        if "party" in event and event.get("state") != State.PAUSED:
            number = event.get("round", self._last_round + 1)
            self._chart.begin_round(number, event["party"], event.get("party_ap", ()))
        if event["kind"] == "round":
            self.rounds = event["round"] - 1
        elif event["kind"] == "turn":
            self.rounds = min(self._chart.round, self._last_round)

    def _count(self, event: Event, earlier: Sequence[Event]) -> None:
        who = event["who"]
        self._names[who] = event.get("name", "")
        if event["kind"] == "status":
            self._count_status(event, cause_of(self._reader, event, earlier))
        elif self._reader.is_gm or not involves_gms_character(event):
            self._count_harm(event)

    def _count_harm(self, event: Event) -> None:
        who = event["who"]
        match event:
            case {"kind": "scar", "place": place}:
                self._scars.append((who, place))
            case {"kind": "scar_removed", "place": place} if (who, place) in self._scars:
                self._scars.remove((who, place))
            case _:
                if damage := describe(event, self._reader.ruleset).damage:
                    self._damage[who] += damage
                    self._count_dealt(self._reader.as_known(self._credited(event)), damage)

    def _note_giver(self, effect: Event, earlier: Sequence[Event]) -> None:
        """An attack's effect has its name, and follows it in one action. One that the GM added is nobody's."""
        key = effect["who"], str(effect["effect"])
        self._givers.pop(key, None)
        for each in earlier:
            if each["kind"] in ATTACKS and "with" in each and (each["who"], each["attack"]) == key:
                source = {"source": str(each["attacker"]), "source_secret": was_secret(each)}
                self._givers[key] = source | {"dealer": each["with"]}

    def _credited(self, hit: Event) -> Event:
        """Returns what says who dealt it: the hit, unless it is that of an effect which someone gave."""
        return hit if "dealer" in hit else self._givers.get((hit["who"], hit.get("source", "")), hit)

    def _count_experience(self, encounter: Encounter) -> str:
        if not (experience := self._reader.ruleset.display.experience):
            return ""
        cast = encounter.cast.with_those_who_left(encounter.order())
        # How they stood at the end is not stored for those who left, nor by every earlier release.
        went_down = {*self._down, *self._died}
        fell, others = list[Sheet](), list[Sheet]()
        for each in cast:
            if not each.character.sheet.of_the_party:
                is_beaten = each.final_status in FALLEN or each.character_id in went_down
                (fell if is_beaten else others).append(each.character.sheet)
        return experience(fell, others, sum(each.character.is_hero for each in cast))

    def _count_dealt(self, event: Event, damage: int) -> None:
        if "source" in event:
            key: Any = event.get("dealer", event["source"])
            self._sources[key] = event["source"]
            self._dealt[key] += damage

    def _count_status(self, event: Event, cause: Event) -> None:
        who, status = event["who"], event["status"]
        match change_of(event, cause):
            case Transition.FALL | Transition.RELAPSE if who not in self._down:
                self._fell.append(who)
                self._down.add(who)
            case Transition.NO_FALL if who in self._down:
                _remove_last(self._fell, who)
                self._chart.take_back(who, event["was"])
            case Transition.RESCUE:
                self._saved.append((who, rescuer(self._reader, cause)))
            case Transition.DEATH:
                self._died.append(who)
            case Transition.NO_DEATH | Transition.RAISING as change:
                if change is Transition.NO_DEATH and who in self._died:
                    self._died.remove(who)
                    self._chart.take_back(who, Status.DEAD)
                if status in FALLEN:
                    self._fell.append(who)
        if status not in FALLEN or event["was"] == Status.DYING:
            self._down.discard(who)
        # After the end, no next round will show that they got up.
        ended = self._chart.round > self._last_round
        if (status in _ON_THE_CHART or ended) and not involves_gms_character(event):
            self._chart.add(who, event["hp"], status)


def _remove_last(ids: list[int], who: int) -> None:
    del ids[len(ids) - 1 - ids[::-1].index(who)]
