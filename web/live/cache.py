"""After each action the whole table fetches its pages at once. What they all read is read once."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Protocol, TypeVar

from cachetools import LRUCache
from django.db import connection


class Versioned(Protocol):
    """A campaign. Its salt tells it from a deleted one that had the same id."""

    @property
    def salt(self) -> str: ...

    @property
    def version(self) -> int: ...

    def __hash__(self) -> int: ...


V = TypeVar("V", bound=Versioned)
T = TypeVar("T")


def once_per_version(read: Callable[[V], T]) -> Callable[[V], T]:
    """Caches what only a new version can change. Viewers share the result: it must not depend on them or be changed."""
    # One version for each campaign, since nobody asks for an earlier one for long.
    latest: LRUCache[tuple[V, str], tuple[int, T]] = LRUCache(32)
    lock = Lock()

    @wraps(read)
    def read_once(campaign: V) -> T:
        # What a transaction sees may never be committed.
        if connection.in_atomic_block:
            return read(campaign)
        key, version = (campaign, campaign.salt), campaign.version
        with lock:
            kept = latest.get(key)
        if kept and kept[0] == version:
            return kept[1]
        result = read(campaign)
        with lock:
            latest[key] = version, result
        return result

    return read_once
