import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from scarbook.serving.render_slots import SLOTS, SLOTS_FOR_A_CAMPAIGN, RenderSlots


def rendering_at_once(paths):
    """Returns the paths that get a slot while no page ends, and checks that all do in the end."""
    started = []

    async def render(slots, path, ended):
        async with slots.take(path):
            started.append(path)
            await ended.wait()

    async def ask_for_all():
        slots, ended = RenderSlots(), asyncio.Event()
        tasks = [asyncio.create_task(render(slots, path, ended)) for path in paths]
        await asyncio.sleep(0)
        at_once = list(started)
        ended.set()
        await asyncio.gather(*tasks)
        return at_once

    # The browser tests leave an event loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        at_once = thread.submit(asyncio.run, ask_for_all()).result()
    assert Counter(started) == Counter(paths)
    return at_once


def test_one_table_with_its_screen_holds_only_its_share():
    slow = ["/campaigns/1/", "/screen/1-abc/", "/campaigns/01/chronicle/"] * 10
    assert rendering_at_once([*slow, "/campaigns/12/"]) == [*slow[:SLOTS_FOR_A_CAMPAIGN], "/campaigns/12/"]


def test_many_tables_share_the_slots():
    assert len(rendering_at_once([f"/campaigns/{number}/" for number in range(20)])) == SLOTS
