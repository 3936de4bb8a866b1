"""The table's standing links, for joining and for the shared screen, and the address at which others reach them."""

import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.models import Campaign

_VIEWS = {"join": "join-table", "screen": "screen"}


def _token(campaign: Campaign, kind: str) -> str:
    """Worked out, not stored, so that the GM can show it every week and the database alone does not hold it."""
    facts = f"{campaign.salt} {getattr(campaign, f'{kind}_serial')}"
    return f"{campaign.pk}-{salted_hmac(f'scarbook.{kind}', facts, algorithm='sha256').hexdigest()[:32]}"


def standing_link(campaign: Campaign, kind: str) -> str:
    return reverse(_VIEWS[kind], args=[_token(campaign, kind)])


def linked_campaign(token: str, kind: str) -> Campaign:
    with suppress(ValueError, Campaign.DoesNotExist):
        campaign = Campaign.objects.select_related("genre", "chapter").get(pk=int(token.partition("-")[0][:18]))
        if constant_time_compare(token, _token(campaign, kind)) and not campaign.retired:
            return campaign
    raise Http404


def lan_address() -> str:
    """This computer's address on its network, if it has one."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        # Sends nothing: it only asks which of our addresses leads outward.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return ""


def shareable(request: HttpRequest, path: str) -> dict[str, Any]:
    """A link as another device would need it, and whether one can connect at all."""
    if settings.PUBLIC_URL:
        return {"link": settings.PUBLIC_URL + path, "reachable": True}
    host, port = split_domain_port(request.get_host())
    local = host in ("127.0.0.1", "[::1]", "localhost")
    if settings.LAN and local and (lan := lan_address()):
        return {"link": f"http://{lan}:{port or 80}{path}", "reachable": True}
    return {"link": request.build_absolute_uri(path), "reachable": settings.LAN and not local}
