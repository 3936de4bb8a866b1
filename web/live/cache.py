"""After each action the whole table fetches its pages at once. What they all read is read once."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Protocol, TypeVar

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
    cached = lru_cache(maxsize=32)(lambda campaign, salt, version: read(campaign))

    @wraps(read)
    def read_once(campaign: V) -> T:
        # What a transaction sees may never be committed.
        if connection.in_atomic_block:
            return read(campaign)
        return cached(campaign, campaign.salt, campaign.version)

    return read_once
