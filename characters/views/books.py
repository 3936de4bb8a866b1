"""Stat blocks in from a file or the clipboard, shown before they are stored, and the starter creatures."""

from collections import Counter
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat
from campaign.models import Campaign
from campaign.responses import respond
from characters.bestiary.listing import Listing
from characters.bestiary.reading import Book, book_text, in_words, read_book
from characters.bestiary.storing import missing_starters, names_taken, store_entries
from characters.roster.decoding import LEGACY
from characters.roster.upload import Upload
from engine.limits import LARGEST_BOOK
from engine.refusal import Refusal
from engine.text.words import listed
from web.forms.form import Form
from web.live.receipts import saves_last, saving

_TITLE = "Import stat blocks"
# A short import is shown with its text.
_MOST_WITH_TEXT = 20


class BookForm(Form):
    text = forms.CharField(label="Paste stat blocks", required=False, strip=False, widget=forms.Textarea({"rows": 10}))
    file = forms.FileField(label="Or choose a text, Markdown or JSON file", required=False, allow_empty_file=True)
    # A preview sends these to have its file read again in another encoding.
    understood = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(required=False, choices=LEGACY, widget=forms.HiddenInput)

    def upload(self, campaign: Campaign) -> tuple[bytes, str | None]:
        """Returns the bytes, and their encoding if it is known."""
        file, text, encoding = (self.cleaned_data[name] for name in ("file", "text", "encoding"))
        if understood := self.cleaned_data["understood"]:
            return Upload.from_signed(understood, campaign).data, encoding
        if bool(file) == bool(text.strip()):
            raise Refusal("Paste stat blocks or choose a file: one of the two.")
        return (file.read(LARGEST_BOOK + 1), None) if file else (text.encode(), "utf-8")


@saves_last
def preview(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    form = BookForm(request)
    form.fields["text"].widget.attrs["placeholder"] = campaign.ruleset.bestiary.example
    context: dict[str, Any] = {"viewer": viewer, "form": form, "title": _TITLE, "stacked": True}
    if form.is_valid():
        try:
            data, encoding = form.upload(campaign)
            text, encoding = book_text(data, encoding)
            context |= _preview_of(read_book(text, campaign.ruleset), campaign)
            upload = Upload(data, encoding, bestiary=True)
            context |= {"understood": upload.signed(campaign), **upload.about_encoding()}
        except Refusal as refusal:
            context["errors"] = str(refusal).splitlines()
    failed = form.errors or "errors" in context
    return render(request, "characters/bestiary/book.html", context, status=422 if failed else 200)


def _preview_of(book: Book, campaign: Campaign) -> dict[str, Any]:
    ruleset, rule_context = campaign.ruleset, campaign.rule_context
    entries = sorted(book.entries, key=lambda entry: not entry.doubts)
    listings = [Listing.of(entry.sheet, ruleset, rule_context) for entry in entries]
    gains = Counter(label for listing in listings for label in listing.highlights)
    return {
        "entries": list(zip(entries, listings, strict=True)),
        "gains": listed([f"{label} for {count:,}" for label, count in gains.most_common()]) if len(entries) > 1 else "",
        "with_left_out": sum(bool(entry.sheet.left_out) for entry in entries),
        "in_words": in_words(entries),
        "doubted": sum(bool(entry.doubts) for entry in entries),
        "faults": book.faults,
        "heroes": [entry.sheet.name for entry in entries if entry.is_hero],
        "taken": names_taken(campaign, entries),
        "with_text": len(entries) <= _MOST_WITH_TEXT,
    }


@saves_last
@require_POST
def store(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            upload = Upload.from_signed(request.POST.get("understood", ""), campaign)
            text, _ = book_text(upload.data, upload.encoding)
            entries = read_book(text, campaign.ruleset).entries
            address = reverse("bestiary", args=[campaign.pk])
            with saving(request, leads_to=address):
                store_entries(campaign, entries, by=viewer, keep_both="keep_both" in request.POST)
            return redirect(address)
    return respond(request, form, viewer, title=_TITLE)


@require_POST
def add_starters(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            store_entries(viewer.campaign, missing_starters(viewer.campaign), by=viewer)
    return respond(request, form, viewer, title="Starter creatures")
