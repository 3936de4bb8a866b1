"""Tells open pages that their campaign has a new version. They fetch the rest through ordinary views.

The stream is a WebSocket served beside Django, so it holds no thread and no database connection. It is not an event
stream because browsers allow only six of those to one host, however many windows are open.

Each new version is announced as it is made. Each worker also checks the database every few seconds, for what another
process wrote or a listener missed. Only that check causes a heartbeat, so a heartbeat is never old news.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signing
from django.db import Error, connection, transaction

from web.live import notifications

PREFIX = "/live/"
CHECK_SECONDS = 3
LONGEST_CHECK_SECONDS = 10
# Pages count on hearing something about this often, to notice a dead connection.
HEARTBEAT_SECONDS = 15

Message = Mapping[str, Any]
# A campaign's version and epoch, and perhaps whom alone that version concerns. None ends the stream.
News = tuple[int, int] | tuple[int, int, str] | None
ReadNews = Callable[[list[int]], Mapping[int, News]]

_streams: defaultdict[int, set[asyncio.Queue[News]]] = defaultdict(set)
# Started by this worker's first stream.
_watcher: asyncio.Task[None] | None = None


def address(campaign_id: int, epoch: int) -> str:
    """Works until someone loses access to the campaign. Those who still have it get a new one with their page."""
    return PREFIX + signing.Signer(salt=PREFIX).sign(f"{campaign_id}.{epoch}")


def announce(campaign_id: int, version: int, epoch: int, only: Collection[int] | None = None) -> None:
    """Call this in the transaction that makes the version. Pages hear of it only if that commits.

    `only` says that no hero's sheet has changed but these. Pages then hear "77 only 4 5" in place of "77".
    """
    whom = "" if only is None else " ".join(["only", *map(str, sorted(only))])
    if connection.vendor == "postgresql":
        notifications.send(f"{campaign_id} {version} {epoch} {whom}")
    elif _watcher:
        loop, news = _watcher.get_loop(), (version, epoch, whom)
        transaction.on_commit(lambda: loop.call_soon_threadsafe(_notify, campaign_id, news), robust=True)


def _notify(campaign_id: int, news: News) -> None:
    for queue in _streams.get(campaign_id, ()):
        queue.put_nowait(news)


def _read(read_news: ReadNews, campaign_ids: list[int], *, ping: bool = False) -> Mapping[int, News]:
    """Returns nothing if the database cannot be read, so that streams end and their pages say so."""
    try:
        found = read_news(campaign_ids)
        if ping and connection.vendor == "postgresql":
            notifications.ping()
        return found
    except Error:
        return {}
    finally:
        connection.close()


async def _check(read_news: ReadNews) -> None:
    campaign_ids = list(_streams)
    # Not on the thread that opens streams, where it could wait behind a thousand of them.
    reading = asyncio.to_thread(_read, read_news, campaign_ids, ping=True)
    try:
        found = await asyncio.wait_for(reading, LONGEST_CHECK_SECONDS)
    except TimeoutError:
        found = {}
    for campaign_id in campaign_ids:
        _notify(campaign_id, found.get(campaign_id))


async def _watch(read_news: ReadNews) -> None:
    loop, check_now = asyncio.get_running_loop(), asyncio.Event()

    def hear(text: str | None) -> None:
        # The loop is closed once the server is stopping.
        with suppress(RuntimeError):
            if text is None:
                loop.call_soon_threadsafe(check_now.set)
            elif text:
                campaign_id, version, epoch, whom = text.split(" ", 3)
                loop.call_soon_threadsafe(_notify, int(campaign_id), (int(version), int(epoch), whom))

    if connection.vendor == "postgresql":
        notifications.listen(hear)
    while True:
        check_now.clear()
        try:
            await _check(read_news)
        except Exception:
            # No other check would ever run.
            logging.getLogger("django").exception("Checking for new versions failed")
        with suppress(TimeoutError):
            async with asyncio.timeout(CHECK_SECONDS):
                await check_now.wait()


async def _next_news(queue: asyncio.Queue[News], last: tuple[int, int]) -> News:
    """Waits for a newer version, or for a check that confirms this one when a heartbeat is due."""
    heartbeat_due = time.monotonic() + HEARTBEAT_SECONDS
    while news := await queue.get():
        if news[:2] > last or (news[:2] == last and time.monotonic() >= heartbeat_due):
            return news
    return None


async def stream(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
    read_news: ReadNews,
) -> None:
    """Serves one page's WebSocket. `read_news` returns each campaign's version and epoch from the database."""
    global _watcher
    await receive()
    try:
        campaign_id, epoch = map(int, signing.Signer(salt=PREFIX).unsign(scope["path"].removeprefix(PREFIX)).split("."))
    except signing.BadSignature:
        return await send({"type": "websocket.close"})

    _watcher = _watcher or asyncio.create_task(_watch(read_news))
    queue: asyncio.Queue[News] = asyncio.Queue()
    _streams[campaign_id].add(queue)
    # Pages say nothing, so whatever comes from one means that it has gone.
    leaving = asyncio.ensure_future(receive())
    leaving.add_done_callback(lambda _: queue.put_nowait(None))
    try:
        news = (await sync_to_async(_read)(read_news, [campaign_id])).get(campaign_id)
        await send({"type": "websocket.accept"})
        while news and news[1] <= epoch:
            await send({"type": "websocket.send", "text": " ".join([str(news[0]), *news[2:]]).strip()})
            news = await _next_news(queue, news[:2])
        if not leaving.done():
            await send({"type": "websocket.close"})
    except OSError:
        # The page went while we were writing to it.
        pass
    finally:
        leaving.cancel()
        _streams[campaign_id].discard(queue)
        if not _streams[campaign_id]:
            del _streams[campaign_id]
