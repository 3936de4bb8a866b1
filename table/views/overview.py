"""A campaign's home page."""

from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import Request, seat
from campaign.models import Campaign, Member
from characters.cards.builder import CardBuilder
from characters.cards.checks import check_cards
from characters.cards.log import recent_log
from characters.models import CampaignRoster
from combat.access import known_encounters
from combat.adventures.cards import encounters_by_adventure, next_offers
from combat.adventures.loading import itineraries
from combat.models import Encounter
from web.live.pages import page


@page
def overview(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    campaign = viewer.campaign
    known = [each for each in campaign.characters.roster().with_sheets() if viewer.is_gm or each.in_the_party]
    cards = CardBuilder(viewer, known)
    adventures = itineraries(campaign) if viewer.is_gm else {}
    context = {
        "viewer": viewer,
        "cards": cards,
        "party": [cards.card(each) for each in known if each.is_hero],
        "others": [cards.card(each) for each in known if not each.is_hero],
        "in_hiding": not viewer.is_gm and viewer.characters.filter(hidden=True).exists(),
        "rounds_matter": any(each.sheet.dying or each.sheet.effects or each.sheet.conditions for each in known),
        "checks": check_cards(viewer),
        "rests": _rests(campaign),
        "retired": _retired(viewer) if viewer.is_gm else (),
        "encounters": encounters_by_adventure(known_encounters(viewer), adventures),
        "offers": () if campaign.fighting else next_offers(adventures),
        "log": recent_log(viewer),
    }
    return render(request, "table/overview.html", context)


def _rests(campaign: Campaign) -> list[tuple[str, str]]:
    """Returns each kind of rest: its label, and the address of its form."""
    address = reverse("rest", args=[campaign.pk])
    return [
        (rest.label, address if rest.name == "rest" else f"{address}?kind={rest.name}")
        for rest in campaign.ruleset.time.rests
    ]


def _retired(viewer: Member) -> list[tuple[str, str, str]]:
    """Returns what can be brought back: its name, the address that does it, and the one that deletes it, if any."""
    campaign = viewer.campaign

    def address(view: str, row: Model) -> str:
        return reverse(view, args=[campaign.pk, row.pk])

    characters = CampaignRoster(campaign).retired()
    encounters = Encounter.with_retired.filter(campaign=campaign, retired=True).exclude(notes="")
    may_delete = bool(characters) and CampaignRoster.may_delete(viewer)
    return [
        *(
            (each.name, address("bring-back", each), address("delete-character", each) if may_delete else "")
            for each in characters
        ),
        *((each.name, address("encounter-back", each), "") for each in encounters),
    ]
