"""The address at which other devices reach this server."""

import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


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
