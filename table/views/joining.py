"""The table's own link: a newcomer picks a hero, makes one, or asks for the seat that they had."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from accounts.newcomers import View, known_visitor, open_to_newcomers, visitor_or_new_guest
from campaign.access import Request
from campaign.links import linked_campaign
from campaign.models import Campaign, Claim, Member
from campaign.not_found import CampaignRetired
from campaign.responses import respond
from campaign.viewers import Onlooker
from characters.forms.creating import CharacterForm
from characters.forms.pdfs import PreviewForm
from characters.models import IN_THE_PARTY, CampaignRoster, Character
from characters.views.pdfs import PdfPage
from engine.common_fields import NAME, ROLE
from engine.fields import Field, Kind
from engine.refusal import Refusal
from table.seats.arriving import YOUR_NAME, landing_page, needs_no_hero, seat_of
from web.forms.form import Form
from web.live.receipts import saves_last, saving

HERO = Field("hero", "Hero", Kind.TEXT, hidden=True)
NOT_FREE = "That hero is not free any more. Reload the page to see who is."


@dataclass(frozen=True)
class Arrival:
    """Someone at the table's link. They may have a seat already, but no living hero."""

    token: str
    campaign: Campaign
    visitor: User | None
    seat: Member | None

    def free_heroes(self) -> dict[str, Character]:
        return {str(hero.pk): hero for hero in self.campaign.characters.unclaimed()}

    def others_heroes(self) -> dict[str, Character]:
        played = self.campaign.characters.filter(IN_THE_PARTY, player__is_gm=False, player__user__isnull=False)
        return {str(hero.pk): hero for hero in played if not (self.seat and hero.player_id == self.seat.pk)}

    def form(self, request: Request, *fields: Field, name: Field = YOUR_NAME) -> Form:
        return Form(request, fields if self.seat else [name, *fields])

    def name(self, form: Form) -> str:
        return self.seat.name if self.seat else form.values["player"]


def arriving(view: Callable[[Request, Arrival], HttpResponse]) -> View:
    """Finds the link's table. Whoever needs no hero there goes straight to their seat."""

    @wraps(view)
    def at_the_table(request: Request, token: str) -> HttpResponse:
        campaign, visitor = _table_at(request, token), known_visitor(request)
        seat = seat_of(visitor, campaign)
        if seat and needs_no_hero(seat):
            return _go_to_seat(request, seat)
        return view(request, Arrival(token, campaign, visitor, seat))

    return open_to_newcomers(at_the_table)


@require_safe
@arriving
def join(request: Request, arrival: Arrival) -> HttpResponse:
    return _choices(request, arrival, arrival.form(request))


@arriving
def pick_hero(request: Request, arrival: Arrival) -> HttpResponse:
    campaign, form = arrival.campaign, arrival.form(request, HERO)
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            user, seat = _visitor_and_seat(request, campaign)
            if seat and needs_no_hero(seat):
                return redirect(landing_page(seat))
            if not (hero := arrival.free_heroes().get(form.values["hero"])):
                raise Refusal(NOT_FREE)
            campaign.withdraw_claim(user)
            hero.claim(seat or campaign.add_seat(arrival.name(form), user))
            return redirect(hero)
    return _choices(request, arrival, form)


@arriving
def ask_for_seat(request: Request, arrival: Arrival) -> HttpResponse:
    form = arrival.form(request, HERO, name=YOUR_NAME.but(required=False))
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            user, seat = _visitor_and_seat(request, arrival.campaign)
            if seat and needs_no_hero(seat):
                return redirect(landing_page(seat))
            hero = arrival.others_heroes().get(form.values["hero"])
            if not (hero and hero.player):
                raise Refusal(NOT_FREE)
            hero.player.claim(user, arrival.name(form))
            return redirect("wait-for-seat", arrival.token)
    return _choices(request, arrival, form)


@arriving
def ask_for_unlisted_seat(request: Request, arrival: Arrival) -> HttpResponse:
    """For a player whose hero the page may not name."""
    form = arrival.form(request)
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            user, seat = _visitor_and_seat(request, arrival.campaign)
            if seat and needs_no_hero(seat):
                return redirect(landing_page(seat))
            Claim.for_any_seat(arrival.campaign, user, arrival.name(form))
            return redirect("wait-for-seat", arrival.token)
    return _choices(request, arrival, form)


@require_safe
@arriving
def wait_for_seat(request: Request, arrival: Arrival) -> HttpResponse:
    campaign, visitor, seat = arrival.campaign, arrival.visitor, arrival.seat
    claim = Claim.objects.filter(seat__campaign=campaign, user=visitor).first() if visitor else None
    if seat and seat.characters.exists() and not claim:
        return _go_to_seat(request, seat)
    request.is_page = True
    context = {"viewer": Onlooker(campaign), "title": campaign.name, "claim": claim, "link": arrival.token}
    return render(request, "table/seats/waiting.html", context)


@require_POST
@arriving
def stop_waiting(request: Request, arrival: Arrival) -> HttpResponse:
    if arrival.visitor:
        arrival.campaign.withdraw_claim(arrival.visitor)
    return redirect("join-table", arrival.token)


@require_POST
@arriving
def begin_hero(request: Request, arrival: Arrival) -> HttpResponse:
    """Carries the name that was typed over to the form for a new hero."""
    page = "bring-pdf" if "pdf" in request.POST else "make-hero"
    return redirect(reverse(page, args=[arrival.token], query={"player": request.POST.get("player", "")[:80]}))


@arriving
def make_hero(request: Request, arrival: Arrival) -> HttpResponse:
    campaign, own = arrival.campaign, arrival.seat
    sheet = [
        NAME.but(label="Your hero's name"),
        *(f for f in campaign.ruleset.sheets.character_fields if f not in (NAME, ROLE) and not f.gm_only),
    ]
    form = CharacterForm(request, campaign.ruleset, sheet if own else [YOUR_NAME, *sheet])
    form.initial["player"] = request.GET.get("player")
    if form.should_save():
        with form.showing_refusals(), transaction.atomic():
            user, seat = _visitor_and_seat(request, campaign)
            if seat and needs_no_hero(seat):
                return redirect(landing_page(seat))
            values = form.values
            player = values.pop("player", "")
            campaign.withdraw_claim(user)
            seat = seat or campaign.add_seat(player, user)
            return redirect(CampaignRoster(campaign).add_one(values, player=seat, by=seat))
    return respond(request, form, own, title="Make a hero", submit="Join the table", previews=True, leaves=True)


@saves_last
@arriving
def preview_pdf(request: Request, arrival: Arrival) -> HttpResponse:
    return _pdf_page(request, arrival).preview()


@saves_last
@require_POST
@arriving
def store_pdf(request: Request, arrival: Arrival) -> HttpResponse:
    campaign = arrival.campaign

    def join_with(form: PreviewForm) -> HttpResponse:
        # Whoever sends it again is led to the table's link, and from there to their sheet.
        with saving(request, leads_to=reverse("join-table", args=[arrival.token])):
            user, seat = _visitor_and_seat(request, campaign)
            if seat and needs_no_hero(seat):
                return redirect(landing_page(seat))
            campaign.withdraw_claim(user)
            seat = seat or campaign.add_seat(arrival.name(form), user)
            return redirect(form.save(by=seat, player=seat)[0])

    return _pdf_page(request, arrival).store(join_with, fits=lambda previews: not previews[0].hero)


def _pdf_page(request: Request, arrival: Arrival) -> PdfPage:
    return PdfPage(
        request=request,
        campaign=arrival.campaign,
        viewer=arrival.seat,
        title="Bring your PDF",
        submit="Join the table",
        address=reverse("bring-pdf", args=[arrival.token], query={"player": request.GET.get("player", "")[:80]}),
        store_address=reverse("join-with-pdf", args=[arrival.token]),
        asks=() if arrival.seat else (YOUR_NAME,),
    )


def _choices(request: Request, arrival: Arrival, form: Form) -> HttpResponse:
    return respond(
        request,
        form,
        arrival.seat,
        template="table/seats/join.html",
        title=arrival.campaign.name,
        link=arrival.token,
        reads_pdfs=arrival.campaign.ruleset.roster.reads_pdfs,
        free=[(pk, hero.name) for pk, hero in arrival.free_heroes().items()],
        taken=[(pk, hero.name) for pk, hero in arrival.others_heroes().items()],
        # Whether or not anyone is hidden, so that the offer tells nothing.
        unlisted=arrival.campaign.members.filter(is_gm=False).exclude(user=None).exists(),
    )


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


def _visitor_and_seat(request: Request, campaign: Campaign) -> tuple[User, Member | None]:
    """Reads under the campaign's lock, since an earlier tap may have seated them a moment ago."""
    campaign.lock()
    user = visitor_or_new_guest(request)
    return user, seat_of(user, campaign)
