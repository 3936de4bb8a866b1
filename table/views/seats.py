"""The GM's side of who sits at the table."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, require
from campaign.links import standing_link
from campaign.models import Claim, Invitation, Member
from campaign.models.seats import INVITATION_DAYS
from campaign.responses import respond
from characters.models import Character
from engine.fields import Field, Kind, choices, switch
from engine.sheet.sheet import Role
from table.seats.seating import decide_claim
from web.forms.form import Form
from web.live.pages import page
from web.network import shareable

_SEAT = Field("seat", "Their seat", high=2**63 - 1, hidden=True)


def _hero(viewer: Member, character_id: int) -> Character:
    return get_object_or_404(viewer.campaign.characters, pk=character_id, role=Role.HERO)


def _other_seat(viewer: Member, member_id: int) -> Member:
    return get_object_or_404(viewer.campaign.members.exclude(pk=viewer.pk), pk=member_id)


def _show_link(
    request: Request, viewer: Member | None, path: str, title: str, gives: str, *, replaces: bool = False
) -> HttpResponse:
    context = {"viewer": viewer, "title": title, "gives": gives, "days": INVITATION_DAYS, "replaces": replaces}
    return render(request, "table/seats/invite.html", context | {"share": shareable(request, path)})


def _invite_to(request: Request, viewer: Member, seat: Member, title: str, gives: str) -> HttpResponse:
    replaces = seat.is_invited
    return _show_link(request, viewer, seat.invite(), title, gives, replaces=replaces)


@page
def players(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    heroes = list(campaign.characters.filter(role=Role.HERO).select_related("player"))
    context = {
        "viewer": viewer,
        "join": shareable(request, standing_link(campaign, "join")),
        "screen": shareable(request, standing_link(campaign, "screen")),
        "heroes": heroes,
        "invited": set(Invitation.unexpired().filter(seat__campaign=campaign).values_list("seat_id", flat=True)),
        "seats": [(seat, [hero.name for hero in heroes if hero.player == seat]) for seat in campaign.members.all()],
    }
    return render(request, "table/seats/players.html", context)


@require_POST
def invite(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    hero = _hero(viewer, character_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            gives = f"takes {hero}'s seat, in place of anyone who has it now"
            return _invite_to(request, viewer, hero.get_or_create_seat(), f"Invite {hero}'s player", gives)
    return respond(request, form, viewer, title="Invitation")


@require_POST
def relink(request: Request, campaign_id: int, member_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    seat = _other_seat(viewer, member_id)
    form, title = Form(request), f"A new link for {seat}"
    if form.should_save():
        with form.showing_refusals():
            gives = f"takes {seat}'s seat, and the device that has it now loses it"
            return _invite_to(request, viewer, seat, title, gives)
    return respond(request, form, viewer, title=title)


@require_POST
def invite_gm(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    campaign = viewer.campaign
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            seat = campaign.members.filter(is_gm=True, user=None).first() or campaign.add_seat("Second GM", is_gm=True)
            gives = "becomes a GM of this campaign, and sees all its secrets"
            return _invite_to(request, viewer, seat, "Add a second GM", gives)
    return respond(request, form, viewer, title="Add a second GM")


@require_POST
def invite_host(request: Request) -> HttpResponse:
    require(request.user.is_superuser)
    gives = "can start campaigns of their own on this server"
    return _show_link(request, None, Invitation.issue(None, hosts=True), "Invite another GM", gives)


def remove(request: Request, campaign_id: int, member_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    seat = _other_seat(viewer, member_id)
    form = Form(request)
    if form.should_save():
        with form.showing_refusals():
            seat.remove(by=viewer)
    lead = "They lose access at once, and their heroes stay. To keep them out, replace the table's link too."
    return respond(request, form, viewer, title=f"Remove {seat}?", lead=lead, submit="Remove")


def hand_over(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    hero = _hero(viewer, character_id)
    seats = {str(seat.pk): seat for seat in viewer.campaign.members.all()}
    names = tuple((pk, seat.name) for pk, seat in seats.items())
    player = Field("player", "Player", Kind.CHOICE, "", choices=names, placeholder="Nobody")
    form = Form(request, [player], {"player": hero.player_id})
    if form.should_save():
        with form.showing_refusals():
            hero.set_player(seats.get(form.values["player"]))
    return respond(request, form, viewer, title=f"Who plays {hero}?")


def replace_link(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    kind = Field("kind", "Which link", Kind.CHOICE, required=True, choices=choices("join", "screen"), hidden=True)
    form = Form(request, [kind], request.GET.dict())
    if form.should_save():
        with form.showing_refusals():
            viewer.campaign.replace_link(form.values["kind"])
    lead = "The old one stops working at once, with any request for a seat made by it. Players keep their seats."
    return respond(request, form, viewer, title="Replace this link?", lead=lead, submit="Replace")


@require_POST
def decide(request: Request, campaign_id: int, claim_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    claim = get_object_or_404(Claim, seat__campaign=viewer.campaign, pk=claim_id)
    form = Form(request, [switch("approved", "Approved"), _SEAT])
    if form.should_save():
        with form.showing_refusals():
            decide_claim(claim, approved=form.values["approved"], seat_id=form.values["seat"])
    return respond(request, form, viewer, title=str(claim))
