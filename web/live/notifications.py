"""How workers hear each other on PostgreSQL: NOTIFY and LISTEN."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread

from django.db import Error, connection

CHANNEL = "scarbook"
# Each worker pings more often than this, so a listener that hears nothing for so long has stalled.
LONGEST_SILENCE_SECONDS = 15
RETRY_SECONDS = 1


def send(text: str) -> None:
    """Every worker hears it when the transaction commits."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, text])


def ping() -> None:
    """Sends an empty text. If that fails, the listeners will notice."""
    with suppress(Error):
        send("")


def listen(hear: Callable[[str | None], None]) -> None:
    """Calls `hear` from another thread with each text, and with None whenever some may have been missed."""
    # A thread, because psycopg cannot wait on the event loop that Windows uses.
    Thread(target=_keep_listening, args=[hear], name="listener", daemon=True).start()


def _keep_listening(hear: Callable[[str | None], None]) -> None:
    reported = False
    while True:
        try:
            for text in _texts():
                hear(text)
                if text is not None:
                    reported = False
        except Exception as error:
            if not reported:
                logging.getLogger("django").error("Pages lag until PostgreSQL's LISTEN works again: %s", error)
            reported = True
        time.sleep(RETRY_SECONDS)


def _texts() -> Iterator[str | None]:
    # Imported here because it is slow to load, and SQLite does not need it.
    import psycopg

    params = connection.get_connection_params()
    params.setdefault("connect_timeout", LONGEST_SILENCE_SECONDS)
    with psycopg.connect(autocommit=True, **params) as database:
        database.execute(f"LISTEN {CHANNEL}")
        yield None
        while notices := list(database.notifies(timeout=LONGEST_SILENCE_SECONDS, stop_after=1)):
            yield from (notice.payload for notice in notices)
    raise TimeoutError(f"it heard nothing for {LONGEST_SILENCE_SECONDS} seconds")
