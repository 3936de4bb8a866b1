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
from campaign.links import linked_campaign
from campaign.models import Campaign, Claim, Invitation, Member
from campaign.not_found import CampaignRetired
from campaign.responses import respond
from campaign.viewers import Onlooker
from characters.forms.creating import CharacterForm
from characters.models import IN_THE_PARTY, CampaignRoster, Character
from combat.models import Encounter
from engine.common_fields import NAME, ROLE
from engine.refusal import Refusal
from table.seats.seating import redeem_invitation
from web.forms.form import Form

YOUR_NAME = NAME.but(name="player", label="Your name")
# In place of a hero's id, in a request for a seat whose hero the page may not name.
UNLISTED = "unlisted"


def landing_page(member: Member) -> str:
    """Returns where someone most wants to be: the GM at the fight, a player at their sheet."""
    if member.is_gm:
        return (Encounter.running(member.campaign) or member.campaign).get_absolute_url()
    return (next(iter(_heroes(member)), None) or member.campaign).get_absolute_url()


def _heroes(member: Member | None) -> list[Character]:
    """Returns the living first."""
    heroes = [each for each in member.characters.all() if each.is_played_by(member)] if member else []
    return sorted(heroes, key=lambda hero: hero.sheet.dead)


def _needs_no_hero(member: Member) -> bool:
    return member.is_gm or any(not hero.sheet.dead for hero in _heroes(member))


def _seat_of(user: User | None, campaign: Campaign) -> Member | None:
    return campaign.members.filter(user=user).first() if user else None


def _table_at(request: Request, token: str) -> Campaign:
    """For someone with a seat, the campaign's id stands for its link, which is the GM's to give out."""
    visitor = known_visitor(request)
    if visitor and token.isdecimal() and (seat := visitor.seats.filter(campaign_id=int(token[:18])).first()):
        if seat.campaign.retired:
            raise CampaignRetired
        return seat.campaign
    return linked_campaign(token, "join")


def _go_to_seat(request: Request, seat: Member) -> HttpResponse:
    # The waiting page asks with HTMX, and must be left rather than updated.
    return HttpResponseClientRedirect(landing_page(seat)) if request.htmx else redirect(landing_page(seat))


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
    own = _seat_of(visitor, seat.campaign) if seat else None
    # A GM who tries out a link must not use it up.
    is_gm = bool(own and own.is_gm)
    form = Form(request, [YOUR_NAME.but(required=False)] if seat else [])
    title = seat.campaign.name if seat else "Welcome to Scarbook"
    page: dict[str, Any] = {"template": "table/seats/invitation.html", "title": title, "is_gm": is_gm, "once": True}
    page |= {"seat": bool(seat), "for_gm": seat and seat.is_gm, "heroes": [hero.name for hero in _heroes(seat)]}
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


@open_to_newcomers
def join(request: Request, token: str) -> HttpResponse:
    campaign, visitor = _table_at(request, token), known_visitor(request)
    own = _seat_of(visitor, campaign)
    claim = Claim.objects.filter(seat__campaign=campaign, user=visitor).first() if visitor else None
    if own and (_needs_no_hero(own) or ("waiting" in request.GET and own.characters.exists() and not claim)):
        return _go_to_seat(request, own)
    if "withdraw" in request.POST:
        if visitor:
            campaign.withdraw_claim(visitor)
        return redirect(request.path)
    if request.method != "POST" and "waiting" in request.GET:
        request.is_page = True
        context = {"viewer": Onlooker(campaign), "title": campaign.name, "claim": claim}
        return render(request, "table/seats/waiting.html", context)

    free = {str(hero.pk): hero for hero in campaign.characters.unclaimed()}
    played = campaign.characters.filter(IN_THE_PARTY, player__is_gm=False, player__user__isnull=False)
    taken = {str(hero.pk): hero for hero in played if not (own and hero.player_id == own.pk)}
    if "make" in request.POST:
        return redirect(reverse("make-hero", args=[token], query={"player": request.POST.get("player", "")[:80]}))
    asked = request.POST.get("claim", "")
    form = Form(request, [] if own else [YOUR_NAME.but(required=asked in ("", UNLISTED))])
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            user, seat = _visitor_and_seat(request, campaign)
            if seat and _needs_no_hero(seat):
                return redirect(landing_page(seat))
            name = own.name if own else form.values["player"]
            if asked == UNLISTED:
                Claim.for_any_seat(campaign, user, name)
                return redirect(f"{request.path}?waiting")
            if (hero := taken.get(asked)) and hero.player:
                hero.player.claim(user, name)
                return redirect(f"{request.path}?waiting")
            if not (hero := free.get(request.POST.get("hero", ""))):
                raise Refusal("That hero is not free any more. Reload the page to see who is.")
            campaign.withdraw_claim(user)
            hero.claim(seat or campaign.add_seat(name, user))
            return redirect(hero)
    page: dict[str, Any] = {"title": campaign.name, "free": _names(free), "taken": _names(taken)}
    # Whether or not anyone is hidden, so that the offer tells nothing.
    page["unlisted"] = UNLISTED if campaign.members.filter(is_gm=False).exclude(user=None).exists() else ""
    return respond(request, form, own, template="table/seats/join.html", **page)


def _names(heroes: dict[str, Character]) -> list[tuple[str, str]]:
    return [(pk, hero.name) for pk, hero in heroes.items()]


@open_to_newcomers
def make_hero(request: Request, token: str) -> HttpResponse:
    campaign = _table_at(request, token)
    own = _seat_of(known_visitor(request), campaign)
    if own and _needs_no_hero(own):
        return _go_to_seat(request, own)
    sheet = [
        NAME.but(label="Your hero's name"),
        *(f for f in campaign.ruleset.sheets.character_fields if f not in (NAME, ROLE) and not f.gm_only),
    ]
    form = CharacterForm(request, campaign.ruleset, sheet if own else [YOUR_NAME, *sheet])
    form.initial["player"] = request.GET.get("player")
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            user, seat = _visitor_and_seat(request, campaign)
            if seat and _needs_no_hero(seat):
                return redirect(landing_page(seat))
            values = form.values
            player = values.pop("player", "")
            campaign.withdraw_claim(user)
            seat = seat or campaign.add_seat(player, user)
            return redirect(CampaignRoster(campaign).add_one(values, player=seat, by=seat))
    return respond(request, form, own, title="Make a hero", submit="Join the table", previews=True, leaves=True)


def _visitor_and_seat(request: Request, campaign: Campaign) -> tuple[User, Member | None]:
    """Reads under the campaign's lock, since an earlier tap may have seated them a moment ago."""
    campaign.lock()
    user = visitor_or_new_guest(request)
    return user, _seat_of(user, campaign)
