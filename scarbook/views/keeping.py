"""Taking a campaign out and bringing one in; retiring it, and deleting it for good."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat, host
from campaign.forms import Form
from campaign.pages import form_view, page
from campaign.spreadsheets import csv_download, download
from campaign.story import Reader, in_order
from rulesets.fields import NAME, switch
from scarbook.archive import LARGEST_FILE
from scarbook.archive.reading import read_archive, store_archive
from scarbook.archive.writing import write_archive


@page
def keeping(request: Request, campaign_id: int) -> HttpResponse:
    return render(request, "campaign/keeping.html", {"viewer": gm_seat(request, campaign_id)})


@require_safe
def archive(request: Request, campaign_id: int) -> HttpResponse:
    campaign = gm_seat(request, campaign_id, retired_too=True).campaign
    return download(write_archive(campaign), "application/json", campaign.name, "scarbook.json")


@require_safe
def log(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign, reader = viewer.campaign, Reader(viewer)
    fights = dict(campaign.encounters.values_list("chapter_id", "name"))
    rows: list[list[object]] = [["Time (UTC)", "Day", "Encounter", "Entered by", "What happened", "Working", "Undone"]]
    for entry in in_order(campaign.entries.all()):
        where = [f"{entry.created:%Y-%m-%d %H:%M:%S}", entry.day, fights.get(entry.chapter_id, ""), entry.author]
        told = filter(None, map(reader.sentence, entry.events))
        rows += ([*where, sentence.text, sentence.working, "yes" * entry.undone] for sentence in told)
    return csv_download(f"{campaign} log", rows)


class ArchiveForm(Form):
    file = forms.FileField(label="Archive", widget=forms.FileInput({"accept": ".json"}))


def bring_in(request: Request) -> HttpResponse:
    user, form = host(request), ArchiveForm(request)

    def store() -> str:
        archive = read_archive(form.cleaned_data["file"].read(LARGEST_FILE + 1))
        return store_archive(archive, user).campaign.get_absolute_url()

    return form_view(request, form, store, title="Import a campaign", template="campaign/import.html", stacked=True)


@require_POST
def retire(request: Request, campaign_id: int) -> HttpResponse:
    campaign = gm_seat(request, campaign_id, retired_too=True).campaign
    form = Form(request, [switch("retired", "Retired")])

    def shelve() -> str:
        campaign.retire(**form.values)
        return reverse("home") if campaign.retired else campaign.get_absolute_url()

    return form_view(request, form, shelve, title=campaign.name)


def delete(request: Request, campaign_id: int) -> HttpResponse:
    campaign = gm_seat(request, campaign_id, retired_too=True).campaign
    form = Form(request, [NAME.but(label="Type its name to be sure")])
    lead = "This cannot be undone. Its characters, its encounters and its whole log go with it."
    title = f"Delete {campaign} for good?"
    return form_view(request, form, lambda: campaign.destroy(**form.values), title=title, lead=lead, submit="Delete")
