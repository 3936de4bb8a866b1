"""The log as one viewer may read it. Templates get these lines, never the events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from campaign.models import Campaign, Entry, Member
from campaign.sharing import once_per_version
from characters.models import IS_SECRET, Character
from rulesets.play import Event
from rulesets.telling import tell
from rulesets.words import listed

PAGE = 30
HISTORY = 10
_TOLD = ("campaign", "chapter", "day", "author", "member", "undone", "depth", "events")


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


def recent_log(viewer: Member, entries: QuerySet[Entry]) -> Log:
    """The newest of these entries. What Undo or Redo would touch is shown too, wherever it happened."""
    campaign = viewer.campaign
    shown = list(entries.only(*_TOLD).order_by("-pk")[:PAGE])
    stack = campaign.entries.filter(depth__in=[campaign.depth, campaign.depth + 1]).only(*_TOLD)
    shown += (entry for entry in stack if entry not in shown and _may_undo(viewer, entry))
    return _log(viewer, sorted(shown, key=lambda entry: -entry.pk))


def history(viewer: Member, character_id: int) -> Log:
    """The newest entries about one character. The chronicle has the rest."""
    entries = Entry.objects.filter(mentions__who=character_id).only(*_TOLD).order_by("-mentions__entry_id")
    return _log(viewer, list(entries[:HISTORY]))


def _may_undo(viewer: Member, entry: Entry) -> bool:
    return viewer.is_gm or (viewer.may_act and entry.member_id == viewer.pk)


def _log(viewer: Member, entries: list[Entry]) -> Log:
    own = {entry.depth: entry.pk for entry in entries if _may_undo(viewer, entry)}
    return Log(passages(viewer, entries), own.get(viewer.campaign.depth), own.get(viewer.campaign.depth + 1))


def in_order(entries: QuerySet[Entry], *, rising: bool = True) -> Iterator[Entry]:
    """Read in growing batches, so that whoever stops early has not paid for the whole log."""
    entries = entries.defer("changes", "words").order_by("pk" if rising else "-pk")
    size, rest = PAGE + 1, entries
    while batch := list(rest[:size]):
        yield from batch
        size, rest = min(size * 4, 2000), entries.filter(**{"pk__gt" if rising else "pk__lt": batch[-1].pk})


def passages(viewer: Member, entries: Iterable[Entry]) -> list[Passage]:
    return list(filter(None, map(Reader(viewer).passage, entries)))


@once_per_version
def _secret_or_played(campaign: Campaign) -> tuple[tuple[int, bool, int | None], ...]:
    """Returns the id of each such character, whether they are secret, and the id of their player's seat."""
    cast = Character.everyone.filter(IS_SECRET | Q(player__isnull=False), campaign=campaign)
    return tuple(cast.values_list("pk", ExpressionWrapper(IS_SECRET, BooleanField()), "player_id"))


class Reader:
    """Decides what one viewer is told of each event."""

    def __init__(self, viewer: Member) -> None:
        self.is_gm = viewer.is_gm
        self.ruleset = viewer.campaign.ruleset
        cast = () if viewer.is_gm else _secret_or_played(viewer.campaign)
        # Hidden by the GM, or not yet met.
        self.hidden = {pk for pk, secret, _ in cast if secret}
        self.own = {pk for pk, secret, player in cast if not secret and player == viewer.pk}

    def passage(self, entry: Entry) -> Passage | None:
        heard = filter(None, (self.sentence(event, entry.undone) for event in entry.events))
        sentences = tuple(_together(heard))
        return (
            Passage(entry.pk, entry.chapter_id, entry.day, entry.author, entry.undone, sentences) if sentences else None
        )

    def knows_of(self, event: Event) -> bool:
        """Not what was secret when it happened, nor anything of someone who is secret now."""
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
