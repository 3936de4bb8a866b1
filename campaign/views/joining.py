"""A newcomer's way in: an invitation to one seat, or the table's own link."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.models import PASSWORDS, User
from campaign.access import Request
from campaign.forms import Form
from campaign.links import linked_campaign
from campaign.models import Campaign, Claim, Invitation, Member
from campaign.pages import actor, form_view, go
from characters.forms import CharacterForm
from characters.models import IN_THE_PARTY, Character
from combat.models import Encounter
from rulesets.fields import NAME, ROLE
from rulesets.play import Refusal

YOUR_NAME = NAME.but(name="player", label="Your name")


def landing(member: Member) -> str:
    """Where someone most wants to be: the GM at the fight, a player at their sheet."""
    if member.is_gm:
        return (Encounter.running(member.campaign) or member.campaign).get_absolute_url()
    return (next(iter(_heroes(member)), None) or member.campaign).get_absolute_url()


def _heroes(member: Member | None) -> list[Character]:
    """The living first."""
    heroes = [each for each in member.characters.all() if member.plays(each)] if member else []
    return sorted(heroes, key=lambda hero: hero.sheet.dead)


def _settled(member: Member) -> bool:
    """They need no hero."""
    return member.is_gm or any(not hero.sheet.dead for hero in _heroes(member))


def _own_seat(request: Request, campaign: Campaign) -> Member | None:
    return campaign.members.filter(user_id=request.user.pk or 0).first()


def _as_someone(request: Request, do: Callable[[User], str]) -> str:
    """Do it as the signed-in user, or else as a new guest, who is kept only if it works."""
    with transaction.atomic():
        user = request.user if request.user.is_authenticated else User.new_guest()
        place = do(user)
    if not request.user.is_authenticated:
        login(request, user, PASSWORDS)
    return place


@login_not_required
@transaction.atomic
def invitation(request: Request, token: str) -> HttpResponse:
    if not (found := Invitation.find(token)) or (found.seat and found.seat.campaign.retired):
        return render(request, "accounts/spent.html", status=404)
    seat = found.seat
    own = seat and _own_seat(request, seat.campaign)
    # A GM who tries out a link must not use it up.
    is_gm = bool(own and own.is_gm)
    form = Form(request, [YOUR_NAME.but(required=False)] if seat else [])

    def redeem(user: User) -> str:
        taken = found.redeem(user, form.values.get("player", ""))
        return landing(taken) if taken else reverse("account" if user.is_guest else "home")

    if form.is_valid() and not is_gm:
        return redirect(_as_someone(request, redeem))
    context = {"form": form, "title": seat.campaign.name if seat else "Welcome to Scarbook", "is_gm": is_gm}
    context |= {"seat": bool(seat), "for_gm": seat and seat.is_gm, "heroes": [hero.name for hero in _heroes(seat)]}
    return render(request, "campaign/invitation.html", context)


@login_not_required
def join(request: Request, token: str) -> HttpResponse:
    campaign = linked_campaign(token, "join")
    own = _own_seat(request, campaign)
    if own and (_settled(own) or ("waiting" in request.GET and _heroes(own) and not request.user.claims.exists())):
        return go(request, landing(own))
    if request.method != "POST" and "waiting" in request.GET:
        request.is_page = True
        claim = Claim.objects.filter(seat__campaign=campaign, user_id=request.user.pk or 0).exists()
        context = {"viewer": Member(campaign=campaign), "title": campaign.name, "waiting": claim}
        return render(request, "campaign/waiting.html", context)

    free = {str(hero.pk): hero for hero in Character.objects.unclaimed(campaign)}
    played = campaign.characters.filter(IN_THE_PARTY, player__is_gm=False, player__user__isnull=False)
    taken = {str(hero.pk): hero for hero in played}
    if "make" in request.POST:
        return redirect(reverse("make-hero", args=[token], query={"player": request.POST.get("player", "")[:80]}))
    form = Form(request, [YOUR_NAME.but(required="claim" not in request.POST)], {"player": own and own.name})

    def sit(user: User) -> str:
        name = form.values["player"]
        if (hero := taken.get(request.POST.get("claim", ""))) and hero.player:
            hero.player.claim(user, name)
            return f"{request.path}?waiting"
        if not (hero := free.get(request.POST.get("hero", ""))):
            raise Refusal("That hero is not free any more. Reload the page to see who is.")
        hero.claim(own or campaign.add_seat(name, user))
        return hero.get_absolute_url()

    names = {"free": [(pk, str(hero)) for pk, hero in free.items()], "taken": [(pk, str(h)) for pk, h in taken.items()]}
    page: dict[str, Any] = {"title": campaign.name, "template": "campaign/join.html", **names}
    return form_view(request, form, lambda: _as_someone(request, sit), **page)


@login_not_required
def make_hero(request: Request, token: str) -> HttpResponse:
    campaign = linked_campaign(token, "join")
    own = _own_seat(request, campaign)
    if own and _settled(own):
        return go(request, landing(own))
    sheet = [
        NAME.but(label="Your hero's name"),
        *(f for f in campaign.ruleset.character_fields if f not in (NAME, ROLE)),
    ]
    form = CharacterForm(request, campaign.ruleset, sheet if own else [YOUR_NAME, *sheet])
    form.initial["player"] = request.GET.get("player")

    def make(user: User) -> str:
        values = form.values
        seat = own or campaign.add_seat(values.pop("player"), user)
        return Character.objects.enter(campaign, values, player=seat, by=actor(request, seat)).get_absolute_url()

    page: dict[str, Any] = {"title": "Make a hero", "submit": "Join the table", "previews": True}
    return form_view(request, form, lambda: _as_someone(request, make), **page)
