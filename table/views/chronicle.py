"""The whole log, by chapter, with the GM's own notes."""

from collections.abc import Iterable, Mapping
from itertools import groupby, islice
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.access import Request, gm_seat, seat
from campaign.models import Entry, Member
from campaign.responses import respond
from characters.log_reader import PAGE, EntryText, LogReader, in_order
from combat.access import known_encounters
from engine.outcome import Event
from web.edit_forms import EditForm
from web.form_fields import LongTextField
from web.pages import page


class SearchForm(forms.Form):
    """A page is named by the entry next to it, so that the last page costs no more than the first."""

    q = forms.CharField(required=False, max_length=200)
    who = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    chapter = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    before = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    after = forms.IntegerField(required=False, min_value=0, max_value=2**62)


@page
def chronicle(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    query = SearchForm(request.GET)
    query.is_valid()
    asked = {name: value for name, value in query.cleaned_data.items() if value not in (None, "")}
    cast = {
        each.pk: each.name for each in viewer.campaign.characters.filter(home=None) if viewer.is_gm or each.in_the_party
    }
    if "who" in asked and asked["who"] not in cast:
        raise Http404
    rising = "after" in asked
    found = _find(viewer, in_order(_entries(viewer, asked), rising=rising), asked.get("q", ""))
    shown = sorted(found[:PAGE], key=lambda entry: -entry.id)
    fights = {each.chapter_id: (each.name, each.get_absolute_url()) for each in known_encounters(viewer).defer("notes")}
    kept = urlencode({name: value for name, value in asked.items() if name not in ("before", "after")})
    path = reverse("chronicle", args=[campaign_id])
    context = {
        "viewer": viewer,
        "asked": asked,
        "editable_in": campaign_id if viewer.is_gm else None,
        "cast": cast.items(),
        "fights": fights.items(),
        "chapters": [(fights.get(id), list(run)) for id, run in groupby(shown, key=lambda entry: entry.chapter)],
        "address": f"{path}?{kept}",
        "path": path,
        "newer": shown and (len(found) > PAGE if rising else "before" in asked) and shown[0].id,
        "older": shown and (asked["after"] if rising else len(found) > PAGE) and shown[-1].id,
    }
    return render(request, "table/chronicle.html", context)


def _entries(viewer: Member, asked: dict[str, object]) -> QuerySet[Entry]:
    lookups = {"who": "mentions__who", "chapter": "chapter_id", "before": "pk__lt", "after": "pk__gt"}
    entries = viewer.campaign.entries.filter(**{lookups[name]: asked[name] for name in lookups.keys() & asked.keys()})
    for word in str(asked.get("q", "")).casefold().split():
        entries = entries.filter(words__contains=word)
    return entries


def _find(viewer: Member, entries: Iterable[Entry], search: str) -> list[EntryText]:
    """Returns a page, and one more. A search matches only what this viewer reads, or it would give secrets away."""
    words = search.casefold().split()
    shown = filter(None, map(LogReader(viewer).entry_text, entries))
    return list(islice((each for each in shown if all(word in each.words.casefold() for word in words)), PAGE + 1))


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
    """A line written on the page of a fight that is paused or over goes into that fight's log."""
    begun = known_encounters(viewer).filter(round__gt=0).values_list("pk", "chapter_id")
    return {str(pk): chapter for pk, chapter in begun}.get(request.GET.get("encounter", ""))


def write_note(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = NoteForm(request, initial=None)
    form.fields["text"].required = True
    if form.should_save():
        with form.showing_refusals():
            note = {"kind": "note", **form.cleaned_data}
            viewer.campaign.note(note, by=viewer, chapter_id=_chapter(request, viewer))
    return respond(request, form, viewer, title="Write in the chronicle")


def edit_note(request: Request, campaign_id: int, entry_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    entry = get_object_or_404(viewer.campaign.entries, pk=entry_id, events__0__kind="note")
    form = NoteForm(request, initial=entry.events[0])
    if form.should_save():
        with form.showing_refusals(), viewer.campaign.locked_with(entry):
            note = form.merged_with(entry.events[0])
            entry.rewrite(note if note["text"] else None)
    return respond(request, form, viewer, title="Write in the chronicle", lead="Save it empty to delete it.")
