from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from campaign.access import Request, gm_seat
from campaign.forms import Form
from campaign.models import Invitation, Member
from campaign.models.seats import INVITATION_DAYS
from combat.models import Encounter
from rulesets.fields import NAME
from rulesets.sheet import Role


def landing(member: Member) -> str:
    """Where someone most wants to be: the GM at the fight, a player at their sheet."""
    if member.is_gm:
        return (Encounter.running(member.campaign) or member.campaign).get_absolute_url()
    own = (character for character in member.characters.all() if member.plays(character))
    return (next(own, None) or member.campaign).get_absolute_url()


@require_POST
def invite(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    hero = get_object_or_404(viewer.campaign.characters, pk=character_id, role=Role.HERO)
    link = request.build_absolute_uri(hero.seat().invite())
    context = {"viewer": viewer, "name": hero.name, "link": link, "days": INVITATION_DAYS}
    return render(request, "campaign/invite.html", context)


@login_not_required
@transaction.atomic
def invitation(request: Request, token: str) -> HttpResponse:
    if not (found := Invitation.find(token)):
        return render(request, "accounts/spent.html", status=404)
    seat = found.seat
    # A GM who tries out a player's link must not use it up.
    is_gm = not seat.is_gm and seat.campaign.members.filter(user_id=request.user.pk or 0, is_gm=True).exists()
    form = Form(request, [NAME.but(label="Your name", required=False)])
    if form.is_valid() and not is_gm:
        if not request.user.is_authenticated:
            login(request, User.new_guest())
        return redirect(landing(found.redeem(request.user, form.values["name"])))
    heroes = [character.name for character in seat.characters.all() if seat.plays(character)]
    context = {"form": form, "title": seat.campaign.name, "heroes": heroes, "for_gm": seat.is_gm, "is_gm": is_gm}
    return render(request, "campaign/invitation.html", context)
