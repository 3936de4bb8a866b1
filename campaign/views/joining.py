"""A newcomer's way in: an invitation to one seat, or the table's own link."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from accounts.newcomers import known_visitor, open_to_newcomers, visitor_or_new_guest
from campaign.access import Request
from campaign.forms import Form
from campaign.links import linked_campaign
from campaign.models import Campaign, Claim, Invitation, Member
from campaign.pages import actor, form_view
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


def _seat_of(user: User | None, campaign: Campaign) -> Member | None:
    return campaign.members.filter(user=user).first() if user else None


def _go_to_seat(request: Request, seat: Member) -> HttpResponse:
    # The waiting page asks with HTMX, and must be left rather than updated.
    return HttpResponseClientRedirect(landing(seat)) if request.htmx else redirect(landing(seat))


@open_to_newcomers
def invitation(request: Request, token: str) -> HttpResponse:
    found, visitor = Invitation.find(token), known_visitor(request)
    if not found and visitor and not request.user.is_authenticated:
        # This browser has just used the link, and has yet to hear so.
        seat = visitor.seats.last()
        return redirect(landing(seat) if seat else "home")
    if not found or (found.seat and found.seat.campaign.retired):
        return render(request, "accounts/spent.html", status=404)
    seat = found.seat
    own = _seat_of(visitor, seat.campaign) if seat else None
    # A GM who tries out a link must not use it up.
    is_gm = bool(own and own.is_gm)
    form = Form(request, [YOUR_NAME.but(required=False)] if seat else [])
    title = seat.campaign.name if seat else "Welcome to Scarbook"
    page: dict[str, Any] = {"template": "campaign/invitation.html", "title": title, "is_gm": is_gm, "once": True}
    page |= {"seat": bool(seat), "for_gm": seat and seat.is_gm, "heroes": [hero.name for hero in _heroes(seat)]}
    if is_gm:
        return render(request, page["template"], page)

    @transaction.atomic
    def redeem() -> str:
        if seat:
            seat.campaign.lock()
        user = visitor_or_new_guest(request)
        taken = found.redeem(user, form.values.get("player", ""))
        return landing(taken) if taken else reverse("account" if user.is_guest else "home")

    return form_view(request, form, redeem, **page)


@open_to_newcomers
def join(request: Request, token: str) -> HttpResponse:
    campaign, visitor = linked_campaign(token, "join"), known_visitor(request)
    own = _seat_of(visitor, campaign)
    claim = Claim.objects.filter(seat__campaign=campaign, user=visitor).first() if visitor else None
    if own and (_settled(own) or ("waiting" in request.GET and _heroes(own) and not claim)):
        return _go_to_seat(request, own)
    if "withdraw" in request.POST:
        if visitor:
            campaign.withdraw_claim(visitor)
        return redirect(request.path)
    if request.method != "POST" and "waiting" in request.GET:
        request.is_page = True
        context = {"viewer": Member(campaign=campaign), "title": campaign.name, "claim": claim}
        return render(request, "campaign/waiting.html", context)

    free = {str(hero.pk): hero for hero in Character.objects.unclaimed(campaign)}
    played = campaign.characters.filter(IN_THE_PARTY, player__is_gm=False, player__user__isnull=False)
    taken = {str(hero.pk): hero for hero in played}
    if "make" in request.POST:
        return redirect(reverse("make-hero", args=[token], query={"player": request.POST.get("player", "")[:80]}))
    form = Form(request, [YOUR_NAME.but(required="claim" not in request.POST)], {"player": own and own.name})

    @transaction.atomic
    def sit() -> str:
        user, seat = _visitor_and_seat(request, campaign)
        if seat and _settled(seat):
            return landing(seat)
        name = form.values["player"]
        if (hero := taken.get(request.POST.get("claim", ""))) and hero.player:
            hero.player.claim(user, name)
            return f"{request.path}?waiting"
        if not (hero := free.get(request.POST.get("hero", ""))):
            raise Refusal("That hero is not free any more. Reload the page to see who is.")
        campaign.withdraw_claim(user)
        hero.claim(seat or campaign.add_seat(name, user))
        return hero.get_absolute_url()

    names = {"free": [(pk, str(hero)) for pk, hero in free.items()], "taken": [(pk, str(h)) for pk, h in taken.items()]}
    page: dict[str, Any] = {"title": campaign.name, "template": "campaign/join.html", **names}
    return form_view(request, form, sit, **page)


@open_to_newcomers
def make_hero(request: Request, token: str) -> HttpResponse:
    campaign = linked_campaign(token, "join")
    own = _seat_of(known_visitor(request), campaign)
    if own and _settled(own):
        return _go_to_seat(request, own)
    sheet = [
        NAME.but(label="Your hero's name"),
        *(f for f in campaign.ruleset.character_fields if f not in (NAME, ROLE)),
    ]
    form = CharacterForm(request, campaign.ruleset, sheet if own else [YOUR_NAME, *sheet])
    form.initial["player"] = request.GET.get("player")

    @transaction.atomic
    def make() -> str:
        user, seat = _visitor_and_seat(request, campaign)
        if seat and _settled(seat):
            return landing(seat)
        values = form.values
        player = values.pop("player", "")
        campaign.withdraw_claim(user)
        seat = seat or campaign.add_seat(player, user)
        return Character.objects.enter(campaign, values, player=seat, by=actor(request, seat)).get_absolute_url()

    page: dict[str, Any] = {"title": "Make a hero", "submit": "Join the table", "previews": True, "leaves": True}
    return form_view(request, form, make, **page)


def _visitor_and_seat(request: Request, campaign: Campaign) -> tuple[User, Member | None]:
    """Read under the campaign's lock, since an earlier tap may have seated them a moment ago."""
    campaign.lock()
    user = visitor_or_new_guest(request)
    return user, _seat_of(user, campaign)
