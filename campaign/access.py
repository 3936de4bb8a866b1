"""Loaders that fetch and authorise together. What a viewer may not know is a 404."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaign.models import Member
from campaign.not_found import CampaignRetired
from web.live.pages import PageRequest


class Request(PageRequest):
    """A signed-in request, for the type checker."""

    user: User


def seat(request: Request, campaign_id: int, *, retired_too: bool = False) -> Member:
    seats = Member.objects.select_related("campaign__genre", "campaign__chapter")
    # With `campaign_id=`, a number too large for the column would be an error.
    member = get_object_or_404(seats, campaign__pk=campaign_id, user=request.user)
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
