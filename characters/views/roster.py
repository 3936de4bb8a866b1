"""A roster in from a spreadsheet, shown before it is stored, and out to one."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat
from campaign.models import Campaign
from campaign.responses import respond
from characters.roster.columns import columns, heading
from characters.roster.decoding import LEGACY, detect_encoding
from characters.roster.errors import BadRoster
from characters.roster.exporting import bestiary_cells, roster_cells, template_cells
from characters.roster.reading import Roster
from characters.roster.storing import names_in_use, rows_to_store, store_rows
from characters.roster.upload import LARGEST_UPLOAD, TOO_LARGE, Upload
from engine.fields import Field
from engine.sheet.sheet import Role
from web.forms.form import Form
from web.live.receipts import saves_last, saving
from web.spreadsheets import csv_download

_DESTINATIONS = [("party", "The campaign's characters"), ("bestiary", "The bestiary")]


class RosterForm(Form):
    into = forms.ChoiceField(label="Import into", choices=_DESTINATIONS)
    file = forms.FileField(label="A CSV, TSV, XLSX or ODS file", required=False, allow_empty_file=True)
    cells = forms.CharField(
        label="Or paste cells, with their header", required=False, strip=False, widget=forms.Textarea({"rows": 6})
    )
    # A preview sends these to have its file read again in another encoding.
    understood = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(required=False, choices=LEGACY, widget=forms.HiddenInput)

    def upload(self, campaign: Campaign) -> Upload:
        file, cells, encoding = (self.cleaned_data[name] for name in ("file", "cells", "encoding"))
        if understood := self.cleaned_data["understood"]:
            upload = Upload.from_signed(understood, campaign)
            return replace(upload, encoding=encoding or upload.encoding)
        if bool(file) == bool(cells.strip()):
            raise BadRoster("Choose a file or paste cells: one of the two.")
        data = file.read(LARGEST_UPLOAD + 1) if file else cells.encode()
        if len(data) > LARGEST_UPLOAD:
            raise BadRoster(TOO_LARGE)
        encoding = (encoding or detect_encoding(data)) if file else "utf-8"
        return Upload(data, encoding, bestiary=self.cleaned_data["into"] == "bestiary")


@saves_last
def preview(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    form = RosterForm(request, initial=request.GET.dict())
    context: dict[str, Any] = {"viewer": viewer, "form": form, "title": "Import a roster", "stacked": True}
    if form.is_valid():
        try:
            upload = form.upload(campaign)
            context |= {"bestiary": upload.bestiary, "understood": upload.signed(campaign)}
            context |= upload.about_encoding()
            roster = _read_for_preview(upload, campaign)
            ticked = roster.given
            if form.is_preview:
                ticked = set(request.POST.getlist("played"))
                try:
                    roster = upload.read_roster(campaign, names_in_use(campaign, bestiary=upload.bestiary), ticked)
                except BadRoster as bad:
                    context["errors_of_ticks"] = bad.errors
            context["to_tick"] = [(column, column.name in ticked) for column in roster.to_tick]
            context |= _preview_of(roster, columns(campaign.ruleset, bestiary=upload.bestiary))
        except BadRoster as bad:
            context["errors"] = bad.errors
    failed = form.errors or "errors" in context
    return render(request, "characters/roster/page.html", context, status=422 if failed else 200)


def _read_for_preview(upload: Upload, campaign: Campaign) -> Roster:
    """A roster that has too few numbers to do without its column of classes is shown with that ticked."""
    taken = list(names_in_use(campaign, bestiary=upload.bestiary))
    try:
        return upload.read_roster(campaign, taken)
    except BadRoster:
        if ready_made := campaign.ruleset.ready_made:
            with suppress(BadRoster):
                return upload.read_roster(campaign, taken, ticked=[ready_made.choice.name])
        raise


def _preview_of(roster: Roster, known: list[Field]) -> dict[str, Any]:
    shown = [each for each in known if each.name in roster.given or any(row.value(each) for row in roster.rows)]
    examples: dict[int, str] = {}
    for row in reversed(roster.rows):
        examples.update(row.other_cells)
    return {
        "headings": [heading(column) for column in shown],
        "rows": [[_in_words(row.value(column), column) for column in shown] for row in roster.rows],
        "party": [row.sheet.name for row in roster.rows if row.sheet.role is Role.HERO and not row.hidden],
        "other_columns": [(index, column, examples.get(index, "")) for index, column in roster.other_columns.items()],
        "ignored": roster.ignored,
        "skipped_sheets": roster.skipped_sheets,
    }


def _in_words(value: Any, column: Field) -> Any:
    if isinstance(value, bool):
        return "Yes" if value else ""
    if column.is_compound:
        return column.as_text(value)
    return dict(column.choices).get(value, value)


@saves_last
@require_POST
def store(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            upload = Upload.from_signed(request.POST.get("understood", ""), campaign)
            roster = upload.read_roster(campaign, ticked=request.POST.getlist("played"))
            ticked = request.POST.getlist("public")
            public_columns = {index for index in roster.other_columns if str(index) in ticked}
            rows = rows_to_store(roster, None if upload.bestiary else public_columns)
            address = reverse("bestiary" if upload.bestiary else "campaign", args=[campaign.pk])
            with saving(request, leads_to=address):
                store_rows(campaign, rows, bestiary=upload.bestiary, by=viewer)
            return redirect(address)
    return respond(request, form, viewer, title="Import a roster")


@require_safe
def export(request: Request, campaign_id: int) -> HttpResponse:
    campaign = gm_seat(request, campaign_id).campaign
    match request.GET.get("of"):
        case "bestiary":
            return csv_download(f"{campaign} bestiary", bestiary_cells(campaign))
        case "template":
            return csv_download(f"{campaign} template", template_cells(campaign))
        case _:
            return csv_download(f"{campaign} roster", roster_cells(campaign))
