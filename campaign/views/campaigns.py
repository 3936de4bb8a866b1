from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.access import Request, host, seat
from campaign.forms import Form
from campaign.models import Actor, Campaign
from campaign.pages import form_view, page
from campaign.story import recent_log
from characters.cards import Dealer
from characters.models import Character
from combat.access import known_encounters
from combat.models import Encounter
from rulesets import DEFAULT_RULESET, RULESETS
from rulesets.fields import NAME, Field, Kind, switch
from rulesets.tables import DEFAULT_GENRE, GENRES, rate_in_words, read_rate


@page
def home(request: Request) -> HttpResponse:
    seats = request.user.seats.select_related("campaign").order_by("-campaign_id")
    context = {
        "seats": seats.filter(campaign__retired=False),
        "retired": seats.filter(campaign__retired=True, is_gm=True),
    }
    return render(request, "campaign/home.html", context | {"rulesets": RULESETS.values()})


def new(request: Request) -> HttpResponse:
    user = host(request)
    form = Form(request, _founding_fields())

    def found() -> str:
        values = form.values
        options = {"scars": values["scars"]} if RULESETS[values["ruleset"]].uses_scars else {}
        gm = Campaign.found(values["name"], values["ruleset"], options, values["genre"], user, by=Actor())
        return gm.campaign.get_absolute_url()

    return form_view(request, form, found, title="Start a campaign", submit="Start the campaign", stacked=True)


def _founding_fields() -> list[Field]:
    def where(feature: str) -> tuple[str, str]:
        return "ruleset", " ".join(id for id, ruleset in RULESETS.items() if getattr(ruleset, feature))

    rulesets = tuple((id, ruleset.label) for id, ruleset in RULESETS.items())
    genres = tuple(
        (id, f"{name}: wounds {rate_in_words(read_rate(wounds, slow))}, HP {rate_in_words(read_rate(hp, quick))}")
        for id, (name, wounds, slow, hp, quick) in GENRES.items()
    )
    return [
        NAME,
        Field("ruleset", "Ruleset", Kind.CHOICE, DEFAULT_RULESET, required=True, choices=rulesets),
        Field("genre", "Genre", Kind.CHOICE, DEFAULT_GENRE, choices=genres, only_with=where("uses_genres")),
        switch("scars", "Scars", help="Every fall to death's door leaves a mark.", only_with=where("uses_scars")),
    ]


@page
def overview(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    campaign = viewer.campaign
    known = [each for each in Character.objects.of(campaign) if viewer.is_gm or each.in_the_party]
    dealer = Dealer(viewer, known)
    context = {
        "viewer": viewer,
        "dealer": dealer,
        "party": [dealer.card(each) for each in known if each.is_hero],
        "others": [dealer.card(each) for each in known if not each.is_hero],
        "in_hiding": not viewer.is_gm and viewer.characters.filter(hidden=True).exists(),
        "pressed": any(each.sheet.dying or each.sheet.effects or each.sheet.conditions for each in known),
        "retired": _retired(campaign) if viewer.is_gm else (),
        "encounters": known_encounters(viewer),
        "log": recent_log(viewer, campaign.entries.all()),
    }
    return render(request, "campaign/campaign.html", context)


def _retired(campaign: Campaign) -> list[tuple[str, str]]:
    """What can be brought back: its name, and the address that does it."""
    characters = Character.objects.retired(campaign)
    encounters = Encounter.everyone.filter(campaign=campaign, retired=True).exclude(notes="")
    kinds = {"bring-back": characters, "encounter-back": encounters}
    return [(str(each), reverse(view, args=[campaign.pk, each.pk])) for view, rows in kinds.items() for each in rows]


@page
def rules(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    campaign = viewer.campaign
    scars = []
    for place, faces in groupby(enumerate(campaign.table.scars, 1), key=lambda face: face[1]):
        rolls = [roll for roll, _ in faces]
        scars.append((f"{rolls[0]}–{rolls[-1]}" if len(rolls) > 1 else rolls[0], place))
    context = {
        "viewer": viewer,
        "campaign": campaign,
        "settings": campaign.settings,
        "chosen": [(field, campaign.settings[field.name]) for field in campaign.ruleset.settings],
        "scars": scars,
        "scar_die": len(campaign.table.scars),
    }
    return render(request, f"rules/{campaign.ruleset_id}.html", context)
