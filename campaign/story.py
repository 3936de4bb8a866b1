"""The log as one viewer may read it. Templates get these lines, never the events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q, QuerySet

from campaign.models import Entry, Member
from characters.models import Character
from rulesets.play import Event
from rulesets.telling import tell
from rulesets.words import listed

PAGE = 30


@dataclass(frozen=True)
class Sentence:
    text: str
    working: str = ""
    tone: str = ""
    # Whom it is about, and how it ends when it is about several.
    name: str = ""
    plural: str = ""


@dataclass(frozen=True)
class Passage:
    id: int
    chapter: int
    day: int
    author: str
    undone: bool
    sentences: tuple[Sentence, ...]

    @property
    def note(self) -> bool:
        return self.sentences[0].tone == "note"

    @property
    def words(self) -> str:
        return " ".join(f"{sentence.text} {sentence.working}".strip() for sentence in self.sentences)


@dataclass(frozen=True)
class Log:
    passages: list[Passage]
    undo: int | None
    redo: int | None


def recent_log(viewer: Member, entries: QuerySet[Entry], *, with_next_undo: bool = True) -> Log:
    """The newest of these entries. What Undo would take back is shown too, wherever it happened."""
    campaign = viewer.campaign
    stack = campaign.entries.filter(depth__in=[campaign.depth, campaign.depth + 1]).defer("changes", "words")
    own = {entry.undone: entry for entry in stack if viewer.is_gm or (viewer.may_act and entry.member_id == viewer.pk)}
    shown = {entry.pk: entry for entry in entries.defer("changes", "words").order_by("-pk")[:PAGE]}
    if with_next_undo:
        shown |= {entry.pk: entry for entry in own.values()}
    undo, redo = (own[undone].pk if undone in own and own[undone].pk in shown else None for undone in (False, True))
    return Log(passages(viewer, (shown[pk] for pk in sorted(shown, reverse=True))), undo, redo)


def in_order(entries: QuerySet[Entry], *, rising: bool = True) -> Iterator[Entry]:
    """Read in growing batches, so that whoever stops early has not paid for the whole log."""
    entries = entries.defer("changes", "words").order_by("pk" if rising else "-pk")
    size, rest = PAGE + 1, entries
    while batch := list(rest[:size]):
        yield from batch
        size, rest = min(size * 4, 2000), entries.filter(**{"pk__gt" if rising else "pk__lt": batch[-1].pk})


def passages(viewer: Member, entries: Iterable[Entry]) -> list[Passage]:
    return list(filter(None, map(Reader(viewer).passage, entries)))


class Reader:
    """Decides what one viewer is told of each event."""

    def __init__(self, viewer: Member) -> None:
        self.is_gm = viewer.is_gm
        self.ruleset = viewer.campaign.ruleset
        self.own: set[int] = set()
        self.hidden: set[int] = set()
        if not viewer.is_gm:
            everyone = Character.everyone.filter(campaign=viewer.campaign)
            for pk, hidden in everyone.filter(Q(hidden=True) | Q(player_id=viewer.pk or 0)).values_list("pk", "hidden"):
                (self.hidden if hidden else self.own).add(pk)

    def passage(self, entry: Entry) -> Passage | None:
        heard = filter(None, (self.sentence(event, entry.undone) for event in entry.events))
        sentences = tuple(_together(heard))
        return (
            Passage(entry.pk, entry.chapter_id, entry.day, entry.author, entry.undone, sentences) if sentences else None
        )

    def knows_of(self, event: Event) -> bool:
        """Not what was hidden when it happened, nor anything of someone who is hidden now."""
        return self.is_gm or not (event.get("secret") or self.hidden & {event.get("who"), event.get("with")})

    def sentence(self, event: Event, undone: bool = False) -> Sentence | None:
        line = tell(event, self.ruleset)
        text, notes = line.text, [line.working, line.confided, line.aside]
        if not self.is_gm:
            # What the GM took back may have been shown by mistake.
            if undone and (event.get("veiled") or event["kind"] == "encounter"):
                return None
            if not self.knows_of(event):
                return Sentence(line.masked) if line.masked else None
            confided = line.confided if event.get("who") in self.own and not undone else ""
            text, notes = (line.veiled, []) if event.get("veiled") else (text, [line.working, confided])
        working = " ".join(filter(None, notes))
        return Sentence(text, working, line.tone, event.get("name", ""), line.plural) if text else None


def _together(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Six goblins join in one sentence."""
    for (plural, working), run in groupby(sentences, key=lambda each: (each.plural, each.working)):
        alike = list(run)
        if plural and len(alike) > 1:
            alike = [Sentence(f"{listed([each.name for each in alike])} {plural}", working)]
        yield from alike
