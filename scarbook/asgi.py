import os
from typing import Any

from django.core.asgi import get_asgi_application

from campaign.live import stream

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scarbook.settings")
_django = get_asgi_application()


async def application(scope: Any, receive: Any, send: Any) -> None:
    await (stream if scope["type"] == "websocket" else _django)(scope, receive, send)
