"""Reading the text of stored creatures again: one of them, or the whole bestiary."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaign.access import Request, gm_seat
from campaign.responses import respond
from characters.bestiary.rereading import Rereader, planned
from characters.models import Creature
from web.forms.form import Form
from web.live.pages import previous_page
from web.live.receipts import saves_last, saving


@saves_last
def read_again(request: Request, campaign_id: int, creature_id: int | None = None) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    rereader, title = Rereader(campaign), "Read the stat blocks again"
    creatures = rereader.outdated()
    if creature_id is not None:
        title = f"Read {get_object_or_404(campaign.bestiary, pk=creature_id)} again"
        creatures = creatures.filter(pk=creature_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            plan = planned(rereader.read(creatures), request.POST.getlist("take"))
            address = previous_page(request) or reverse("bestiary", args=[campaign.pk])
            with saving(request, leads_to=address):
                Creature.store_rereadings(campaign, plan, by=viewer)
            return redirect(address)
    # HTMX shows only the errors of a refused form.
    preview = {} if form.errors and request.htmx else _preview(rereader, creatures)
    return respond(request, form, viewer, title=title, template="characters/bestiary/read_again.html", **preview)


def _preview(rereader: Rereader, creatures: QuerySet[Creature]) -> dict[str, Any]:
    rows = [(each.creature.name, each.sure, each.kept) for each in rereader.read(creatures) if each.comparison.changes]
    return {
        "rows": sorted(rows, key=lambda row: not row[2]),
        "changing": sum(bool(sure) for _, sure, _ in rows),
        "with_choices": sum(bool(kept) for _, _, kept in rows),
    }
