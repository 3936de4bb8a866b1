"""Shares out the pages that a worker renders at once."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

# Fewer than a worker's connections to PostgreSQL.
SLOTS = 7
# So that two tables with slow pages still leave one for the others.
SLOTS_FOR_A_CAMPAIGN = 3

# A standing link's token begins with its campaign's id.
_CAMPAIGN = re.compile(r"/(?:campaigns|screen|join)/0*([0-9]+)")


class RenderSlots:
    def __init__(self) -> None:
        self._all = asyncio.Semaphore(SLOTS)
        # A campaign is in here only while one of its requests holds a slot or waits for one.
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, path: str) -> AsyncIterator[None]:
        """A campaign's requests queue among themselves first, so only a few of them are ever ahead of another's."""
        campaign = found[1] if (found := _CAMPAIGN.match(path)) else ""
        share = self._shares.setdefault(campaign, asyncio.Semaphore(SLOTS_FOR_A_CAMPAIGN))
        async with share, self._all:
            yield
