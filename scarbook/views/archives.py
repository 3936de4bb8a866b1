"""Taking a campaign out and bringing one in; retiring it, and deleting it for good.

Most evenings need no archive, so what reads and writes one is loaded on first use, to save memory.
"""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Request, gm_seat, host, require
from campaign.responses import respond
from characters.cards.log import LogReader, in_order
from engine.common_fields import NAME
from engine.fields import switch
from scarbook.archive import LARGEST_FILE
from scarbook.archive.unfinished import finish
from web.forms.form import Form
from web.live.pages import page
from web.live.receipts import saves_last, saving
from web.spreadsheets import csv_download, download


@page
def export_page(request: Request, campaign_id: int) -> HttpResponse:
    return render(request, "campaign/keeping.html", {"viewer": gm_seat(request, campaign_id)})


@require_safe
def archive(request: Request, campaign_id: int) -> HttpResponse:
    from scarbook.archive.writing import write_archive

    campaign = gm_seat(request, campaign_id, retired_too=True).campaign
    return download(write_archive(campaign), "application/json", campaign.name, "scarbook.json")


@require_safe
def log(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign, reader = viewer.campaign, LogReader(viewer)
    fights = dict(campaign.encounters.values_list("chapter_id", "name"))
    rows: list[list[object]] = [["Time (UTC)", "Day", "Encounter", "Entered by", "What happened", "Working", "Undone"]]
    for entry in in_order(campaign.entries.all()):
        where = [f"{entry.created:%Y-%m-%d %H:%M:%S}", entry.day, fights.get(entry.chapter_id, ""), entry.author]
        told = filter(None, map(reader.event_text, reader.to_tell(entry.chapter_id, entry.events)))
        rows += ([*where, sentence.text, sentence.working, "yes" if entry.undone else ""] for sentence in told)
    return csv_download(f"{campaign} log", rows)


class ArchiveForm(Form):
    file = forms.FileField(label="Archive", widget=forms.FileInput({"accept": ".json"}))


@saves_last
def import_archive(request: Request) -> HttpResponse:
    from scarbook.archive.reading import read_archive
    from scarbook.archive.storing import storing

    user = host(request)
    form = ArchiveForm(request)
    if form.should_save():
        with form.showing_refusals():
            archive = read_archive(form.cleaned_data["file"].read(LARGEST_FILE + 1))
            with storing(archive) as campaign, saving(request, leads_to=campaign.get_absolute_url()):
                finish(campaign, user)
            return redirect(campaign)
    return respond(request, form, title="Import a campaign", template="campaign/import.html", stacked=True)


@require_POST
def retire(request: Request, campaign_id: int) -> HttpResponse:
    campaign = gm_seat(request, campaign_id, retired_too=True).campaign
    form = Form(request, [switch("retired", "Retired")])
    if form.should_save():
        with form.showing_refusals():
            campaign.retire(form.values["retired"])
            return redirect("home" if campaign.retired else campaign)
    return respond(request, form, title=campaign.name)


def delete(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id, retired_too=True)
    require(viewer.is_founder)
    campaign = viewer.campaign
    form = Form(request, [NAME.but(label="Type its name to be sure")])
    if form.should_save():
        with form.showing_refusals():
            campaign.destroy(form.values["name"], by=viewer)
    lead = "This cannot be undone. Its characters, its encounters and its whole log go with it."
    return respond(request, form, title=f"Delete {campaign} for good?", lead=lead, submit="Delete")
