"""After each action the whole table fetches its pages at once. What they all read is read once."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import Lock
from typing import TypeVar

from django.db import connection

from campaign.models import Campaign

T = TypeVar("T")


def once_per_version(read: Callable[[Campaign], T]) -> Callable[[Campaign], T]:
    """For what only a new version can change. Viewers share the answer, so it must not depend on them or be changed."""
    remembered = lru_cache(maxsize=32)(lambda campaign, salt, version: read(campaign))
    lock = Lock()

    @wraps(read)
    def shared(campaign: Campaign) -> T:
        # What a transaction sees may never be committed.
        if connection.in_atomic_block:
            return read(campaign)
        with lock:
            return remembered(campaign, campaign.salt, campaign.version)

    return shared
