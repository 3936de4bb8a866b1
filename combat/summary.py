"""What an encounter came to, read from its log."""

from collections import Counter
from dataclasses import dataclass, field

from campaign.models import Entry, Member
from campaign.story import Reader, in_order
from combat.models import Combatant, Encounter
from rulesets.play import Event
from rulesets.sheet import Status
from rulesets.telling import tell
from rulesets.words import counted, listed

Standing = tuple[int, int, str]

_FALLEN = (Status.DYING, Status.UNCONSCIOUS, Status.DEAD)


@dataclass(frozen=True)
class Point:
    hp: int
    status: str
    x: float
    y: float


@dataclass(frozen=True)
class Curve:
    """One hero's health over the rounds, on a canvas of 100 by 100."""

    name: str
    points: list[Point]
    zero: float


@dataclass
class Recap:
    rounds: int
    # By id, since someone can be renamed in the middle of a fight.
    names: dict[int, str] = field(default_factory=dict)
    damage: Counter[int] = field(default_factory=Counter)
    fell: list[int] = field(default_factory=list)
    died: list[int] = field(default_factory=list)
    saved: list[str] = field(default_factory=list)
    scars: list[str] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)

    @property
    def facts(self) -> list[tuple[str, str]]:
        facts = {
            "Damage taken": "; ".join(f"{self.names[who]}: {hp}" for who, hp in self.damage.most_common() if hp),
            "Fell": listed([self.names[who] for who in dict.fromkeys(self.fell)]),
            "Saved": "; ".join(self.saved),
            "Died": listed([self.names[who] for who in self.died]),
            "Scars won": "; ".join(self.scars),
        }
        return [("Lasted", counted(self.rounds, "round")), *(fact for fact in facts.items() if fact[1])]


def standing_entries(encounter: Encounter) -> list[Entry]:
    return list(in_order(Entry.objects.filter(chapter_id=encounter.chapter_id, undone=False)))


def summarize(viewer: Member, encounter: Encounter) -> Recap:
    reader, summary = Reader(viewer), Recap(encounter.round)
    # Each hero's HP, maximum and status, by the moment: a whole number as a round begins, a half for a fall in it.
    health: dict[int, dict[float, Standing]] = {}
    # The log of a fight also has what happened elsewhere while it ran.
    cast = set(Combatant.everyone.filter(encounter=encounter).values_list("character_id", flat=True))
    cause: Event = {}
    now = 0
    for event in (event for entry in standing_entries(encounter) for event in entry.events):
        if "party" in event and event.get("state") != "paused":
            now = event.get("round", encounter.round + 1)
            for who, hp, max_hp, status in event["party"]:
                health.setdefault(who, {})[now] = hp, max_hp, status
        if event.get("who") in cast and reader.knows_of(event):
            _count(summary, reader, event, cause)
            if event["kind"] == "status" and event["status"] in _FALLEN and now in health.get(event["who"], ()):
                health[event["who"]][now + 0.5] = event["hp"], health[event["who"]][now][1], event["status"]
        cause = event
    heroes = viewer.campaign.characters(manager="everyone").filter(pk__in=health.keys() - reader.hidden)
    summary.curves = [_curve(hero.name, health[hero.pk], max(encounter.round, 1)) for hero in heroes]
    return summary


def _count(summary: Recap, reader: Reader, event: Event, cause: Event) -> None:
    who, name, numbers_known = event["who"], event.get("name", ""), reader.is_gm or not event.get("veiled")
    summary.names[who] = name
    match event:
        case {"kind": "hit", "amount": amount} if numbers_known:
            summary.damage[who] += amount - event.get("soaked", 0)
        case {"kind": "scar", "place": place} if numbers_known:
            summary.scars.append(f"{name}, {place}")
        case {"kind": "scar_removed", "place": place} if f"{name}, {place}" in summary.scars:
            summary.scars.remove(f"{name}, {place}")
        case {"kind": "status", "status": Status.DEAD}:
            summary.died.append(who)
        case {"kind": "status", "status": Status.DYING}:
            summary.fell.append(who)
        case {"kind": "status", "was": Status.DYING}:
            rescue = tell(cause, reader.ruleset).rescue if reader.sentence(cause) else ""
            summary.saved.append(f"{name}, by {rescue}" if rescue else name)
        case {"kind": "status", "status": Status.UNCONSCIOUS}:
            summary.fell.append(who)


def _curve(name: str, health: dict[float, Standing], rounds: int) -> Curve:
    top = max(max_hp for _, max_hp, _ in health.values())
    span = top - min(0, *(hp for hp, _, _ in health.values()))
    points = [
        Point(hp, status, round(100 * (moment - 1) / rounds, 1), round(100 * (top - hp) / span))
        for moment, (hp, _, status) in sorted(health.items())
    ]
    return Curve(name, points, round(100 * top / span))
