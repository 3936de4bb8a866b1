"""The log as one viewer may read it. Templates get these lines, never the events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from itertools import groupby

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.models import Campaign, Entry, Member
from campaign.secrecy import involves_gms_character, marked, was_secret
from campaign.viewers import Viewer
from characters.models import IS_SECRET, Character
from characters.models.secret_names import SecretNames, secret_names
from engine.outcome import Event
from engine.sheet.sources import as_players_know_it
from engine.text.describing import describe
from engine.text.words import in_runs, listed_briefly
from web.live.cache import once_per_version

PAGE = 30
HISTORY = 10
JUST_NOW = timedelta(minutes=5)
_SHOWN_COLUMNS = ("campaign", "chapter", "day", "author", "member", "created", "undone", "depth", "events")


@dataclass(frozen=True)
class EventText:
    text: str
    working: str = ""
    tone: str = ""
    # Whom it is about, and how it ends when it is about several.
    name: str = ""
    plural: str = ""


@dataclass(frozen=True)
class EntryText:
    id: int
    chapter: int
    day: int
    author: str
    undone: bool
    sentences: tuple[EventText, ...]

    @property
    def note(self) -> bool:
        return self.sentences[0].tone == "note"

    @property
    def words(self) -> str:
        return " ".join(f"{sentence.text} {sentence.working}".strip() for sentence in self.sentences)


@dataclass(frozen=True)
class Log:
    entry_texts: list[EntryText]
    undo: int | None
    redo: int | None
    # The newest entry, if a player has just rolled in it. On a phone the log itself is out of sight.
    own_roll: EntryText | None


def newest_of(entries: QuerySet[Entry]) -> list[Entry]:
    return list(entries.only(*_SHOWN_COLUMNS).filter(superseded=False).order_by("-pk")[:PAGE])


def recent_log(viewer: Member, newest: Iterable[Entry] | None = None) -> Log:
    """Returns these entries, or else the campaign's newest. What Undo or Redo would touch is shown in any case."""
    campaign = viewer.campaign
    shown = {entry.pk: entry for entry in (newest_of(campaign.entries.all()) if newest is None else newest)}
    stack = campaign.entries.only(*_SHOWN_COLUMNS).filter(depth__in=(campaign.depth, campaign.depth + 1))
    shown |= {entry.pk: entry for entry in stack if _may_undo(viewer, entry)}
    return _log(viewer, sorted(shown.values(), key=lambda entry: -entry.pk))


def history(viewer: Member, character_id: int) -> Log:
    """Returns the newest entries about one character, less the bare turns. The chronicle has the rest."""
    about = Entry.objects.only(*_SHOWN_COLUMNS).filter(mentions__who=character_id, superseded=False)
    entries = list(about.order_by("-mentions__entry_id")[:PAGE])
    # The newest stays in any case, or the result of an older attack or roll would seem new again.
    entries[1:] = [each for each in entries[1:] if not _only_passes_the_turn(each) or _has_a_button(viewer, each)]
    return _log(viewer, entries[:HISTORY])


def _only_passes_the_turn(entry: Entry) -> bool:
    return all(event["kind"] in ("turn", "round") for event in entry.events)


def _has_a_button(viewer: Member, entry: Entry) -> bool:
    """Whether the viewer's Undo or Redo would touch it."""
    return _may_undo(viewer, entry) and entry.depth in (viewer.campaign.depth, viewer.campaign.depth + 1)


def _may_undo(viewer: Member, entry: Entry) -> bool:
    return viewer.is_gm or (viewer.may_act and entry.member_id == viewer.pk)


def _log(viewer: Member, entries: list[Entry]) -> Log:
    own = {entry.depth: entry.pk for entry in entries if _may_undo(viewer, entry)}
    texts = entry_texts(viewer, entries)
    own_roll = _own_roll(viewer, entries, {text.id: text for text in texts})
    return Log(texts, own.get(viewer.campaign.depth), own.get(viewer.campaign.depth + 1), own_roll)


def _own_roll(viewer: Member, entries: list[Entry], texts: dict[int, EntryText]) -> EntryText | None:
    """If the attack that waited for their save has landed since, what it did to them is told with the roll."""
    match entries:
        case [newest, *_] if _has_just_rolled(viewer, newest):
            return texts.get(newest.pk)
        case [landed, roll, *_] if not (landed.author or landed.undone) and _has_just_rolled(viewer, roll):
            if landed.pk in texts and (told := texts.get(roll.pk)):
                theirs = (each for each in texts[landed.pk].sentences if each.name == told.sentences[0].name)
                return replace(told, sentences=(*told.sentences, *theirs))
    return None


def _has_just_rolled(viewer: Member, entry: Entry) -> bool:
    if viewer.is_gm or entry.member_id != viewer.pk or entry.undone or timezone.now() - entry.created > JUST_NOW:
        return False
    first = entry.events[0]
    # An attack and an initiative die each have a place of their own for the result.
    return first["kind"] == "dice" or ("die" in first and first["kind"] not in ("attack", "initiative_die"))


def in_order(entries: QuerySet[Entry], *, rising: bool = True) -> Iterator[Entry]:
    """Reads in growing batches, so that whoever stops early has not paid for the whole log."""
    entries = entries.filter(superseded=False).defer("changes", "words").order_by("pk" if rising else "-pk")
    size, rest = PAGE + 1, entries
    while batch := list(rest[:size]):
        yield from batch
        size, rest = min(size * 4, 2000), entries.filter(**{"pk__gt" if rising else "pk__lt": batch[-1].pk})


def entry_texts(viewer: Viewer, entries: Iterable[Entry]) -> list[EntryText]:
    return list(filter(None, map(LogReader(viewer).entry_text, entries)))


@once_per_version
def _fights_yet_to_start(campaign: Campaign) -> frozenset[int]:
    """Returns their chapters."""
    # It can be any of an entry's events, and SQLite cannot look inside a JSON list except as text.
    starts_or_stops = '"state": "(started|paused|resumed|ended)"'
    begun = Entry.objects.filter(chapter=OuterRef("pk"), undone=False, events__regex=starts_or_stops)
    chapters = campaign.chapters.filter(~Exists(begun), is_fight=True).exclude(pk=campaign.chapter_id or 0)
    return frozenset(chapters.values_list("pk", flat=True))


class LogReader:
    """Decides what one viewer reads of each event."""

    def __init__(self, viewer: Viewer) -> None:
        self.is_gm = viewer.is_gm
        self._campaign = viewer.campaign
        self.ruleset = viewer.campaign.ruleset
        # The ids of the characters who are secret from this viewer now.
        self.secret: set[int] = set()
        self.own: set[int] = set()
        if not viewer.is_gm:
            cast = Character.with_retired.filter(IS_SECRET | Q(player__isnull=False), campaign=viewer.campaign)
            for pk, secret, player in cast.values_list("pk", ExpressionWrapper(IS_SECRET, BooleanField()), "player"):
                if secret:
                    self.secret.add(pk)
                elif isinstance(viewer, Member) and player == viewer.pk:
                    self.own.add(pk)

    def entry_text(self, entry: Entry) -> EntryText | None:
        events = self._uncounted(self.to_tell(entry.chapter_id, entry.events))
        visible = filter(None, (self.event_text(event, entry.undone) for event in events))
        sentences = tuple(_together(visible))
        return (
            EntryText(entry.pk, entry.chapter_id, entry.day, entry.author, entry.undone, sentences)
            if sentences
            else None
        )

    def to_tell(self, chapter_id: int, events: list[Event]) -> Iterator[Event]:
        """Yields an entry's events, with what only the entry as a whole can say of them."""
        has_paid = set()
        for event in events:
            if event["kind"] == "note" and not was_secret(event) and chapter_id in self._yet_to_start:
                event = marked(event, secret=True) | {"waits": True}
            elif "spent" in event:
                # An area is paid for once, but earlier releases stored its cost with each target.
                if event.get("with") in has_paid:
                    event = {key: value for key, value in event.items() if key != "spent"}
                has_paid.add(event.get("with"))
            yield event

    @cached_property
    def _yet_to_start(self) -> frozenset[int]:
        return _fights_yet_to_start(self._campaign)

    @cached_property
    def _secret_names(self) -> SecretNames:
        return secret_names(self._campaign)

    def _uncounted(self, events: Iterable[Event]) -> Iterator[Event]:
        """Of a group's turn, keeps the members whom the viewer knows of, or else just one, to stand for them all."""
        for is_turn, run in groupby(events, key=lambda event: event["kind"] == "turn"):
            together = list(run)
            yield from (list(filter(self.knows_of, together)) or together[:1]) if is_turn else together

    def knows_of(self, event: Event) -> bool:
        """Players know nothing of what was secret when it happened, or of someone who is secret now."""
        return self.is_gm or not (was_secret(event) or self.secret & {event.get("who"), event.get("with")})

    def as_known(self, event: Event) -> Event:
        return event if self.is_gm else as_players_know_it(event, self.secret, lambda text: text in self._secret_names)

    def event_text(self, event: Event, undone: bool = False) -> EventText | None:
        event = self.as_known(event)
        line = describe(event, self.ruleset)
        text, notes = line.text, [line.working, line.for_own_player, line.for_gm]
        if not self.is_gm:
            # What the GM took back may have been shown by mistake.
            if undone and (involves_gms_character(event) or event["kind"] == "encounter"):
                return None
            if not self.knows_of(event):
                return EventText(line.for_players_if_secret) if line.for_players_if_secret else None
            own_note = line.for_own_player if event.get("who") in self.own and not undone else ""
            text, notes = (line.for_players, []) if involves_gms_character(event) else (text, [line.working, own_note])
        working = " ".join(filter(None, notes))
        return EventText(text, working, line.tone, event.get("name", ""), line.plural) if text else None


def _together(sentences: Iterable[EventText]) -> Iterator[EventText]:
    """Six goblins join in one sentence."""
    for (plural, working), run in groupby(sentences, key=lambda each: (each.plural, each.working)):
        alike = list(run)
        if plural and len(alike) > 1:
            names = list(in_runs([each.name for each in alike]))
            alike = [EventText(f"{listed_briefly(names)} {plural}", working)]
        yield from alike
