"""A roster in from a spreadsheet, shown before it is stored, and out to one."""

from typing import Any

from django import forms
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat
from campaign.forms import Form
from campaign.models import Campaign
from campaign.pages import actor, form_view
from campaign.spreadsheets import csv_download
from characters.models import Character, Creature
from characters.models.character import LONGEST_LINE
from characters.roster.grids import LARGEST_FILE, BadRoster
from characters.roster.reading import Newcomer, as_values, columns, heading, read_roster
from rulesets.play import Refusal

_DESTINATIONS = [("party", "The party, and the GM's named characters"), ("bestiary", "The bestiary")]


class RosterForm(Form):
    into = forms.ChoiceField(label="Import into", choices=_DESTINATIONS)
    file = forms.FileField(label="A CSV, TSV, XLSX or ODS file", required=False, allow_empty_file=True)
    cells = forms.CharField(
        label="Or paste cells, with their header", required=False, strip=False, widget=forms.Textarea({"rows": 6})
    )

    def source(self) -> bytes | str:
        file, cells = self.cleaned_data["file"], str(self.cleaned_data["cells"])
        if bool(file) == bool(cells.strip()):
            raise BadRoster("Choose a file or paste cells: one of the two.")
        return bytes(file.read(LARGEST_FILE + 1)) if file else cells


def _salt(campaign: Campaign) -> str:
    return f"roster {campaign.pk} {campaign.ruleset.game}"


def preview(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign, ruleset = viewer.campaign, viewer.campaign.ruleset
    form = RosterForm(request, initial=request.GET.dict())
    context: dict[str, Any] = {"viewer": viewer, "form": form, "title": "Import a roster", "stacked": True}
    if form.is_valid():
        bestiary = form.cleaned_data["into"] == "bestiary"
        taken = campaign.bestiary.values_list("name", flat=True) if bestiary else Character.objects.names(campaign)
        try:
            roster = read_roster(form.source(), ruleset, bestiary=bestiary, taken=taken)
        except BadRoster as bad:
            context["errors"] = bad.errors
        else:
            values = [as_values(each, ruleset) for each in roster.newcomers]
            shown = [column for column in columns(ruleset) if any(row[column.name] for row in values)]
            context |= {
                "bestiary": bestiary,
                "ignored": roster.ignored,
                "headings": map(heading, shown),
                "rows": [[dict(each.choices).get(row[each.name], row[each.name]) for each in shown] for row in values],
                "understood": signing.dumps([bestiary, values], salt=_salt(campaign), compress=True),
            }
    failed = form.errors or "errors" in context
    return render(request, "characters/roster.html", context, status=422 if failed else 200)


@require_POST
def store(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign

    def enter() -> str:
        try:
            bestiary, rows = signing.loads(request.POST.get("understood", ""), salt=_salt(campaign))
        except signing.BadSignature:
            raise Refusal("That preview is out of date. Import the file again.") from None
        notes = [row.pop("notes") for row in rows]
        sheets = list(zip(map(campaign.ruleset.from_roster, rows), notes, strict=True))
        by = actor(request, viewer)
        if not bestiary:
            Character.objects.enter_all(campaign, [(sheet, {"notes": text}) for sheet, text in sheets], by=by)
            return campaign.get_absolute_url()
        Creature.keep(campaign, [(sheet, _creatures_notes(text)) for sheet, text in sheets], by=by)
        return reverse("bestiary", args=[campaign.pk])

    return form_view(request, Form(request), enter, viewer, title="Import a roster")


def _creatures_notes(text: str) -> dict[str, str]:
    """On its row if they fit there."""
    return {"gm_note" if len(text) <= LONGEST_LINE and "\n" not in text else "secrets": text}


@require_safe
def export(request: Request, campaign_id: int) -> HttpResponse:
    campaign = gm_seat(request, campaign_id).campaign
    ruleset, which = campaign.ruleset, request.GET.get("of")
    if which == "bestiary":
        cast = [Newcomer(each.sheet, f"{each.gm_note}\n{each.secrets}".strip()) for each in campaign.bestiary.all()]
    elif which == "template":
        cast = []
    else:
        which, cast = "roster", [Newcomer(each.sheet, each.notes) for each in Character.objects.of(campaign)]
    values = (as_values(each, ruleset) for each in cast)
    rows = [map(heading, columns(ruleset)), *([row[column.name] for column in columns(ruleset)] for row in values)]
    return csv_download(f"{campaign} {which}", rows)
