"""What an encounter came to, read from its log: for its page, and as Markdown."""

import re
from collections import Counter
from dataclasses import dataclass, field

from campaign.models import Entry, Member
from campaign.story import Reader, in_order, passages
from combat.models import Encounter
from rulesets.play import Event
from rulesets.sheet import Status
from rulesets.telling import tell
from rulesets.words import counted, listed, signed


@dataclass(frozen=True)
class Point:
    when: str
    hp: int
    status: str
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Curve:
    """One hero's health over the rounds, on a canvas of 100 by 100."""

    name: str
    points: list[Point]
    zero: float


@dataclass
class Summary:
    rounds: int
    damage: Counter[str] = field(default_factory=Counter)
    fell: list[str] = field(default_factory=list)
    died: list[str] = field(default_factory=list)
    saved: list[str] = field(default_factory=list)
    scars: list[str] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)

    @property
    def facts(self) -> list[tuple[str, str]]:
        facts = {
            "Damage taken": "; ".join(f"{name}: {amount}" for name, amount in self.damage.most_common() if amount),
            "Fell": listed(list(dict.fromkeys(self.fell))),
            "Saved": "; ".join(self.saved),
            "Died": listed(self.died),
            "Scars won": "; ".join(self.scars),
        }
        return [("Lasted", counted(self.rounds, "round")), *(fact for fact in facts.items() if fact[1])]


def _entries(encounter: Encounter) -> list[Entry]:
    return list(in_order(Entry.objects.filter(chapter_id=encounter.chapter_id, undone=False)))


def summarize(viewer: Member, encounter: Encounter) -> Summary:
    reader, summary = Reader(viewer), Summary(encounter.round)
    health: dict[int, dict[str, tuple[int, int, str]]] = {}
    cause: Event = {}
    for event in (event for entry in _entries(encounter) for event in entry.events):
        for who, hp, max_hp, status in event.get("party", ()) if event.get("state") != "paused" else ():
            health.setdefault(who, {})[str(event.get("round", "End"))] = hp, max_hp, status
        if reader.knows_of(event):
            _count(summary, reader, event, cause)
        cause = event
    names = viewer.campaign.characters(manager="everyone").filter(pk__in=health.keys() - reader.hidden)
    moments = [*map(str, range(1, encounter.round + 1)), "End"]
    summary.curves = [_curve(hero.name, health[hero.pk], moments) for hero in names]
    return summary


def _count(summary: Summary, reader: Reader, event: Event, cause: Event) -> None:
    name, numbers_known = event.get("name", ""), reader.is_gm or not event.get("veiled")
    match event:
        case {"kind": "hit", "amount": amount} if numbers_known:
            summary.damage[name] += amount - event.get("soaked", 0)
        case {"kind": "scar", "place": place} if numbers_known:
            summary.scars.append(f"{name}, {place}")
        case {"kind": "status", "status": Status.DEAD}:
            summary.died.append(name)
        case {"kind": "status", "status": Status.DYING}:
            summary.fell.append(name)
        case {"kind": "status", "was": Status.DYING}:
            rescue = tell(cause, reader.ruleset).rescue if reader.sentence(cause) else ""
            summary.saved.append(f"{name}, by {rescue}" if rescue else name)
        case {"kind": "status", "status": Status.UNCONSCIOUS}:
            summary.fell.append(name)


def _curve(name: str, health: dict[str, tuple[int, int, str]], moments: list[str]) -> Curve:
    top = max(max_hp for _, max_hp, _ in health.values())
    span = top - min(0, *(hp for hp, _, _ in health.values()))
    points = []
    for index, when in enumerate(moments):
        if when in health:
            hp, _, status = health[when]
            points.append(
                Point(when, hp, status, round(100 * index / (len(moments) - 1), 1), round(100 * (top - hp) / span))
            )
    return Curve(name, points, round(100 * top / span))


def as_markdown(viewer: Member, encounter: Encounter) -> str:
    summary = summarize(viewer, encounter)
    lines = [f"# {_plain(encounter.name)}", "", *(f"- **{label}:** {_plain(text)}" for label, text in summary.facts)]
    for curve in summary.curves:
        lines.append(f"- **{_plain(curve.name)}'s HP by round:** {', '.join(signed(each.hp) for each in curve.points)}")
    for passage in passages(viewer, _entries(encounter)):
        for sentence in passage.sentences if encounter.round else ():
            if sentence.tone == "round":
                lines += ["", f"## {sentence.text}", ""]
            elif sentence.tone == "note":
                lines += ["", sentence.text.replace("<", r"\<"), ""]
            else:
                lines.append(f"- {_plain(sentence.text)}" + f" _{_plain(sentence.working)}_" * bool(sentence.working))
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    """So that a name stays text in Markdown."""
    text = re.sub(r"[\\`*_\[\]<>#|~&@]", r"\\\g<0>", text)
    # At the start of a line, these would begin a list.
    return re.sub(r"^(\d+(?=[.)])|(?=[-+]))", r"\1\\", text)
