"""The 404s that have advice of their own. 404.html tells them apart by name, so they take no message."""

from django.http import Http404


class CampaignRetired(Http404):
    """Only for someone who has a seat in it, or one of its links."""


class BadJoinLink(Http404):
    """A replaced link and a guess get the same answer."""


class BadScreenLink(Http404):
    """A replaced link and a guess get the same answer."""
