"""The whole log: an evening at a time as a story, or line by line as a search finds it. And the GM's own notes."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.access import Request, gm_seat, seat
from campaign.models import Member
from campaign.responses import respond
from characters.cards.log import PAGE, EntryText, in_order
from combat.access import known_encounters
from combat.summary.fight_log import outside_its_chapter
from engine.outcome import Event
from table.chronicle.recap import recap_of
from table.chronicle.search import LogSearch
from table.chronicle.story import read_story
from web.forms.editing import EditForm
from web.forms.fields import LongTextField
from web.live.pages import page

# The list of evenings shows so many on each side of the open one, and the first and the last.
NEARBY = 6

# By chapter: a fight's name and address.
Fights = Mapping[int, tuple[str, str]]


class SearchForm(forms.Form):
    """A page is named by the entry next to it, so that the last page costs no more than the first."""

    q = forms.CharField(required=False, max_length=200)
    who = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    chapter = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    before = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    after = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    # Every line, with nothing searched for.
    lines = forms.CharField(required=False, max_length=3)
    # These two are the story's: the evening, and the entry that its page starts with.
    evening = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    start = forms.IntegerField(required=False, min_value=0, max_value=2**62)


@dataclass(frozen=True)
class EveningLink:
    id: int
    number: int
    title: str
    began: datetime
    after_entry: int

    @property
    def name(self) -> str:
        return self.title or f"Evening {self.number}"


def _asked(request: Request) -> dict[str, Any]:
    query = SearchForm(request.GET)
    query.is_valid()
    return {name: value for name, value in query.cleaned_data.items() if value not in (None, "")}


@page
def chronicle(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    asked = _asked(request)
    cast = {
        each.pk: each.name for each in viewer.campaign.characters.filter(home=None) if viewer.is_gm or each.in_the_party
    }
    if "who" in asked and asked["who"] not in cast:
        raise Http404
    fights = {each.chapter_id: (each.name, each.get_absolute_url()) for each in known_encounters(viewer).defer("notes")}
    rows = viewer.campaign.evenings.values_list("pk", "title", "began", "after_entry")
    evenings = [
        EveningLink(pk, number, title, began, after) for number, (pk, title, began, after) in enumerate(rows, 1)
    ]
    writing = reverse("write", args=[campaign_id])
    context = {
        "viewer": viewer,
        "asked": asked,
        "editable_in": campaign_id if viewer.is_gm else None,
        "cast": cast.items(),
        "fights": fights.items(),
        "path": reverse("chronicle", args=[campaign_id]),
        "writing": f"{writing}?chapter={asked['chapter']}" if "chapter" in asked else writing,
    }
    if asked.keys() - {"evening", "start"}:
        return render(request, "table/chronicle/lines.html", context | _lines(viewer, asked, fights, evenings))
    return render(request, "table/chronicle/story.html", context | _story(viewer, asked, fights, evenings))


def _story(viewer: Member, asked: Mapping[str, Any], fights: Fights, evenings: list[EveningLink]) -> dict[str, Any]:
    """Returns the evening that was asked for, or else the latest. Before the first, the log is one story."""
    entries, context = viewer.campaign.entries.all(), dict[str, Any]()
    if evenings:
        shown = next((each for each in evenings if each.id == asked.get("evening")), evenings[-1])
        evening = get_object_or_404(viewer.campaign.evenings, pk=shown.id)
        entries, ends = evening.entries(), (evenings[0], evenings[-1])
        context = {
            "evening": evening,
            "shown": shown,
            "recap": "" if "start" in asked else recap_of(evening),
            "contents": [each for each in evenings if abs(each.number - shown.number) <= NEARBY or each in ends],
            "earlier": evenings[shown.number - 2] if shown.number > 1 else None,
            "later": evenings[shown.number] if shown.number < len(evenings) else None,
        }
    story = read_story(viewer, entries.filter(pk__gte=asked["start"]) if "start" in asked else entries)
    chapters = [(fights.get(chapter_id), passages) for chapter_id, passages in story.chapters]
    return context | {"chapters": chapters, "goes_on_at": story.goes_on_at}


def _lines(viewer: Member, asked: Mapping[str, Any], fights: Fights, evenings: list[EveningLink]) -> dict[str, Any]:
    """Returns a page of what was searched for, newest first."""
    lookups = {"who": "mentions__who", "before": "pk__lt", "after": "pk__gt"}
    entries = viewer.campaign.entries.filter(**{lookups[name]: asked[name] for name in lookups.keys() & asked.keys()})
    if "chapter" in asked:
        entries = entries.filter(_of_the_chapter(viewer, asked["chapter"]))
    search, rising = LogSearch(viewer, asked.get("q", "")), "after" in asked
    matches = filter(None, map(search.read, in_order(search.narrow(entries), rising=rising)))
    found = list(islice(matches, PAGE + 1))
    shown = sorted(found[:PAGE], key=lambda entry: -entry.id)
    runs = groupby(shown, key=lambda entry: (_evening_of(entry, evenings), entry.chapter))
    kept = {name: value for name, value in asked.items() if name not in ("before", "after")}
    return {
        # An evening is about no one character or chapter, and comes before the first page of lines.
        "evenings_found": _evenings_found(viewer, search, evenings) if asked.keys() <= {"q", "lines"} else [],
        "chapters": [(evening, fights.get(chapter_id), list(run)) for (evening, chapter_id), run in runs],
        "query": urlencode(kept or {"lines": "all"}),
        "newer": shown and (len(found) > PAGE if rising else "before" in asked) and shown[0].id,
        "older": shown and (asked["after"] if rising else len(found) > PAGE) and shown[-1].id,
    }


def _of_the_chapter(viewer: Member, chapter_id: int) -> Q:
    """A fight also has what happened to its combatants while it was paused, and what it left unsettled."""
    fight = known_encounters(viewer).filter(chapter=chapter_id).first()
    outside = outside_its_chapter(viewer, fight) if fight else []
    return Q(chapter_id=chapter_id) | Q(pk__in=[entry.pk for entry in outside])


def _evenings_found(
    viewer: Member, search: LogSearch, evenings: list[EveningLink]
) -> list[tuple[EveningLink, list[str]]]:
    """Returns them newest first, each with the matching paragraphs of its edited recap."""
    recaps = dict(viewer.campaign.evenings.exclude(recap="").values_list("pk", "recap"))
    found = ((each, search.read_evening(each.title, recaps.get(each.id, ""))) for each in reversed(evenings))
    return [(evening, paragraphs) for evening, paragraphs in found if paragraphs is not None]


def _evening_of(entry: EntryText, evenings: list[EveningLink]) -> EveningLink | None:
    begun = bisect_left(evenings, entry.id, key=lambda evening: evening.after_entry)
    return evenings[begun - 1] if begun else None


class NoteForm(EditForm):
    text = LongTextField(
        "A line, or the evening's notes", help_text="Markdown works: **bold**, lists, # headings and links."
    )
    secret = forms.BooleanField(label="Private: for GMs only", required=False)

    def __init__(self, request: Request, initial: Event | None) -> None:
        super().__init__(request, initial=initial)
        self.ticked = "secret" in request.POST

    def merged_with(self, stored: Mapping[str, Any]) -> Event:
        """What was typed under a ticked box stays private, even if another GM has just published the rest."""
        note = super().merged_with(stored)
        return {"kind": "note", **note, "secret": note["secret"] or self.ticked}


def _chapter(request: Request, viewer: Member) -> int | None:
    """A note goes into the chapter that is chosen in the chronicle, or the fight on whose page it is written."""
    if (chosen := _asked(request).get("chapter")) is not None:
        return get_object_or_404(viewer.campaign.chapters, pk=chosen).pk
    fights = known_encounters(viewer).values_list("pk", "chapter_id")
    return {str(pk): chapter for pk, chapter in fights}.get(request.GET.get("encounter", ""))


def write_note(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = NoteForm(request, initial=None)
    form.fields["text"].required = True
    chapter_id = _chapter(request, viewer)
    if form.should_save():
        with form.showing_refusals():
            note = {"kind": "note", **form.cleaned_data}
            viewer.campaign.note(note, by=viewer, chapter_id=chapter_id)
    fight = known_encounters(viewer).filter(chapter=chapter_id).first() if chapter_id else None
    lead = f"It goes into {fight}." if fight else ""
    if fight and not fight.round:
        lead += " Players read nothing of it before that starts."
    return respond(request, form, viewer, title="Write in the chronicle", lead=lead)


def edit_note(request: Request, campaign_id: int, entry_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    entry = get_object_or_404(viewer.campaign.entries, pk=entry_id, events__0__kind="note")
    form = NoteForm(request, initial=entry.events[0])
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(entry):
            note = form.merged_with(entry.events[0])
            entry.rewrite(note if note["text"] else None)
    return respond(request, form, viewer, title="Write in the chronicle", lead="Save it empty to delete it.")
