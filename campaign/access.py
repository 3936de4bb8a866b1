"""Loaders that fetch and authorise together. What a viewer may not know is a 404."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from accounts.models import User
from campaign.models import Member
from campaign.not_found import CampaignRetired
from web.live.pages import PageRequest
from web.prepared import first_or_404, prepared


class Request(PageRequest):
    """A signed-in request, for the type checker."""

    user: User


@prepared
def _seats(campaign_id: int, user_id: int) -> QuerySet[Member]:
    seats = Member.objects.select_related("campaign__genre", "campaign__chapter")
    return seats.filter(campaign_id=campaign_id, user_id=user_id)


def seat(request: Request, campaign_id: int, *, retired_too: bool = False) -> Member:
    member = first_or_404(_seats(campaign_id, request.user.pk))
    if member.campaign.retired and not (retired_too and member.is_gm):
        raise CampaignRetired
    return member


def gm_seat(request: Request, campaign_id: int, *, retired_too: bool = False) -> Member:
    member = seat(request, campaign_id, retired_too=retired_too)
    require(member.is_gm)
    return member


def host(request: Request) -> User:
    """Someone who may start campaigns."""
    require(request.user.is_staff)
    return request.user


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied
