"""The log as one viewer may read it. Templates get these lines, never the events."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Entry, Member
from rulesets.play import Event
from rulesets.telling import tell

PAGE = 30


@dataclass(frozen=True)
class Sentence:
    text: str
    working: str = ""
    tone: str = ""


@dataclass(frozen=True)
class Passage:
    id: int
    day: int
    author: str
    undone: bool
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Log:
    passages: list[Passage]
    undo: int | None
    redo: int | None


def recent_log(viewer: Member, entries: QuerySet[Entry], *, with_next_undo: bool = True) -> Log:
    """The newest of these entries. What Undo would take back is shown too, wherever it happened."""
    campaign = viewer.campaign
    stack = campaign.entries.filter(depth__in=[campaign.depth, campaign.depth + 1]).defer("changes")
    own = {entry.undone: entry for entry in stack if viewer.is_gm or entry.member_id == viewer.pk}
    shown = {entry.pk: entry for entry in entries.defer("changes").order_by("-pk")[:PAGE]}
    if with_next_undo:
        shown |= {entry.pk: entry for entry in own.values()}
    undo, redo = (own[undone].pk if undone in own and own[undone].pk in shown else None for undone in (False, True))
    return Log(passages(viewer, (shown[pk] for pk in sorted(shown, reverse=True))), undo, redo)


def passages(viewer: Member, entries: Iterable[Entry]) -> list[Passage]:
    own = () if viewer.is_gm or not viewer.pk else set(viewer.characters.values_list("pk", flat=True))
    told = []
    for entry in entries:
        heard = (_sentence(event, viewer, () if entry.undone else own) for event in entry.events)
        if sentences := tuple(filter(None, heard)):
            told.append(Passage(entry.pk, entry.day, entry.author, entry.undone, sentences))
    return told


def _sentence(event: Event, viewer: Member, own: Collection[int]) -> Sentence | None:
    line = tell(event, viewer.campaign.ruleset)
    if viewer.is_gm:
        return Sentence(line.text, " ".join(filter(None, [line.working, line.confided, line.aside])), line.tone)
    if event.get("secret"):
        return Sentence(line.masked) if line.masked else None
    if event.get("veiled"):
        return Sentence(line.veiled, tone=line.tone) if line.veiled else None
    confided = line.confided if event.get("who") in own else ""
    return Sentence(line.text, " ".join(filter(None, [line.working, confided])), line.tone)
