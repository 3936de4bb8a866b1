"""Tells open pages that their campaign has a new version. They fetch the rest through ordinary views.

The stream is a WebSocket served beside Django, so it holds no thread and no database connection. It is not an event
stream because browsers allow only six of those to one host, however many windows are open.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signing
from django.db import DatabaseError, connection, transaction

PREFIX = "/live/"
CHANNEL = "scarbook"
# Pages count on hearing something this often, to notice a dead connection.
HEARTBEAT_SECONDS = 15

Message = Mapping[str, Any]
# A campaign's version and epoch, or None to end the stream.
News = tuple[int, int] | None

_listeners: defaultdict[int, set[asyncio.Queue[News]]] = defaultdict(set)
_loop: asyncio.AbstractEventLoop | None = None
# With PostgreSQL: this worker's one listening connection, and whether it has started to listen.
_relay: tuple[asyncio.Task[None], asyncio.Event] | None = None


def address(campaign_id: int, epoch: int) -> str:
    """Works until someone loses access to the campaign. Those who still have it get a new one with their page."""
    return PREFIX + signing.Signer(salt=PREFIX).sign(f"{campaign_id}.{epoch}")


def announce(campaign_id: int, version: int, epoch: int) -> None:
    """Call this in the transaction that makes the version. Pages hear of it only if that commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {version} {epoch}"])
    elif loop := _loop:
        transaction.on_commit(lambda: loop.call_soon_threadsafe(_notify, campaign_id, (version, epoch)), robust=True)


def _notify(campaign_id: int, news: News) -> None:
    for queue in _listeners.get(campaign_id, ()):
        queue.put_nowait(news)


async def _relay_notifications(listening: asyncio.Event) -> None:
    """Passes on what every worker announces. If that is cut off, so is every stream, and pages start afresh."""
    import psycopg

    params = connection.get_connection_params()
    params = {name: value for name, value in params.items() if name not in ("cursor_factory", "context")}
    try:
        with suppress(psycopg.Error):
            async with await psycopg.AsyncConnection.connect(autocommit=True, **params) as database:
                await database.execute(f"LISTEN {CHANNEL}")
                listening.set()
                async for notice in database.notifies():
                    campaign_id, version, epoch = map(int, notice.payload.split())
                    _notify(campaign_id, (version, epoch))
    finally:
        listening.set()
        for campaign_id in _listeners:
            _notify(campaign_id, None)


async def _hear_other_workers() -> None:
    global _relay
    if not _relay or _relay[0].done():
        listening = asyncio.Event()
        _relay = asyncio.create_task(_relay_notifications(listening)), listening
    await _relay[1].wait()


@sync_to_async
def _current(read_news: Callable[[int], News], campaign_id: int) -> News:
    try:
        return read_news(campaign_id)
    except DatabaseError:
        return None
    finally:
        connection.close()


async def stream(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
    read_news: Callable[[int], News],
) -> None:
    """Serves one page's WebSocket. `read_news` returns a campaign's version and epoch from the database."""
    global _loop
    _loop = asyncio.get_running_loop()
    await receive()
    try:
        campaign_id, epoch = map(int, signing.Signer(salt=PREFIX).unsign(scope["path"].removeprefix(PREFIX)).split("."))
    except signing.BadSignature:
        return await send({"type": "websocket.close"})

    queue: asyncio.Queue[News] = asyncio.Queue()
    _listeners[campaign_id].add(queue)
    # Pages say nothing, so whatever comes from one means that it has gone.
    leaving = asyncio.ensure_future(receive())
    leaving.add_done_callback(lambda _: queue.put_nowait(None))
    try:
        if connection.vendor == "postgresql":
            await _hear_other_workers()
        news = await _current(read_news, campaign_id)
        await send({"type": "websocket.accept"})
        while news and news[1] <= epoch:
            await send({"type": "websocket.send", "text": str(news[0])})
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    news = await queue.get()
        if not leaving.done():
            await send({"type": "websocket.close"})
    except OSError:
        # The page went while we were writing to it.
        pass
    finally:
        leaving.cancel()
        _listeners[campaign_id].discard(queue)
