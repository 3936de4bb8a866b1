from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, seat
from rulesets import RULESETS
from web.live.pages import page


@page
def home(request: Request) -> HttpResponse:
    seats = request.user.seats.select_related("campaign").order_by("-campaign_id")
    context = {
        "seats": seats.filter(campaign__retired=False),
        "retired": seats.filter(campaign__retired=True),
    }
    return render(request, "campaign/home.html", context | {"rulesets": RULESETS.values()})


@page
def rules(request: Request, campaign_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    campaign = viewer.campaign
    scars = []
    for place, faces in groupby(enumerate(campaign.rule_context.scars, 1), key=lambda face: face[1]):
        rolls = [roll for roll, _ in faces]
        scars.append((f"{rolls[0]}–{rolls[-1]}" if len(rolls) > 1 else rolls[0], place))
    context = {
        "viewer": viewer,
        "campaign": campaign,
        "settings": campaign.settings,
        "chosen": [
            (field, field.as_text(campaign.settings[field.name])) for field in campaign.ruleset.campaigns.settings
        ],
        "scars": scars,
        "scar_die": len(campaign.rule_context.scars),
    }
    return render(request, f"rules/{campaign.ruleset_id}.html", context)
