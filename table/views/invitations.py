"""A link that gives one seat, or the right to run games, and works once."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.newcomers import known_visitor, open_to_newcomers, visitor_or_new_guest
from campaign.access import Request
from campaign.models import Invitation
from campaign.not_found import CampaignRetired
from campaign.responses import respond
from table.seats.arriving import YOUR_NAME, heroes_of, landing_page, seat_of
from table.seats.seating import redeem_invitation
from web.forms.form import Form


@open_to_newcomers
def invitation(request: Request, token: str) -> HttpResponse:
    found, visitor = Invitation.find(token), known_visitor(request)
    if not found and visitor and not request.user.is_authenticated:
        # This browser has just used the link, and has yet to hear so.
        seat = visitor.seats.last()
        return redirect(landing_page(seat) if seat else "home")
    if not found:
        return render(request, "accounts/spent.html", status=404)
    seat = found.seat
    if seat and seat.campaign.retired:
        raise CampaignRetired
    own = seat_of(visitor, seat.campaign) if seat else None
    # A GM who tries out a link must not use it up.
    is_gm = bool(own and own.is_gm)
    form = Form(request, [YOUR_NAME.but(required=False)] if seat else [])
    title = seat.campaign.name if seat else "Welcome to Scarbook"
    page: dict[str, Any] = {"template": "table/seats/invitation.html", "title": title, "is_gm": is_gm, "once": True}
    page |= {"seat": bool(seat), "for_gm": seat and seat.is_gm, "heroes": [hero.name for hero in heroes_of(seat)]}
    if is_gm:
        return render(request, page["template"], page)
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            if seat:
                seat.campaign.lock()
            user = visitor_or_new_guest(request)
            if taken := redeem_invitation(found, user, form.values.get("player", "")):
                return redirect(landing_page(taken))
            return redirect("account" if user.is_guest else "home")
    return respond(request, form, **page)
