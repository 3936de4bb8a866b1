"""The application: Django for pages, and the live stream beside it."""

import gc
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connections
from django.template.loader import render_to_string
from django.urls import reverse

from scarbook.archive import LARGEST_FILE
from scarbook.database.secret_key import load_secret_key
from scarbook.serving.render_slots import RenderSlots
from web.live.stream import stream

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")
_django = get_asgi_application()


def _start() -> None:
    from scarbook.archive.unfinished import discard_abandoned

    load_secret_key()
    discard_abandoned()
    connections.close_all()


# Each worker imports this inside its event loop, where Django allows no query.
with ThreadPoolExecutor(1) as _thread:
    _thread.submit(_start).result()

# A little over the largest archive, to leave room for the form around it.
_LARGEST_BODY = {reverse("import-campaign"): LARGEST_FILE + 10**6}
_SLOTS = RenderSlots()

# What has been loaded stays for good, so the collector need not keep walking it, nor run several times a request.
gc.freeze()
gc.set_threshold(10_000)
# A hit gives up the interpreter hundreds of times, and beside a long import would wait the usual 5 ms each time.
# A club's busy workers would lose more by switching so often.
if connections["default"].vendor == "sqlite":
    sys.setswitchinterval(0.001)


async def _in_turn(scope: Any, receive: Any, send: Any) -> None:
    """Many tables fetching their pages all at once would slow each other, and leave actions without a connection."""
    async with AsyncExitStack() as turn:
        await turn.enter_async_context(_SLOTS.take(scope["path"]))

        async def answer(message: Any) -> None:
            # Nobody waits for a phone that is slow to take its answer.
            await turn.aclose()
            await send(message)

        await _django(scope, receive, answer)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        return await stream(scope, receive, send, apps.get_model("campaign.Campaign").versions_and_epochs)
    # Django would first write a body of any size to disk, whoever sent it.
    headers = dict(scope["headers"])
    size = int(headers.get(b"content-length", 0))
    if (
        size <= _LARGEST_BODY.get(scope["path"], settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        and b"transfer-encoding" not in headers
    ):
        catching_up = scope["method"] == "GET" and b"hx-request" in headers and not size
        return await (_in_turn if catching_up else _django)(scope, receive, send)
    page = [(b"content-type", b"text/html; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413 if size else 411, "headers": page})
    await send({"type": "http.response.body", "body": render_to_string("413.html").encode()})
    return None
