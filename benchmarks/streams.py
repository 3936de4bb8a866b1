"""What a thousand open streams cost."""

import re
import time

import psutil

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import Gm, allow_many_sockets, scene, start, version
from tests.server import Listener, Visitor

STREAMS = 1000
# Long enough for one heartbeat each.
IDLE_SECONDS = 18


def run(folder):
    allow_many_sockets()
    with start(folder) as server:
        gm, process = Gm(Visitor(server, server.keep(scene(folder))["gm"])), psutil.Process(server.process.pid)
        address = re.search(r'data-stream="([^"]+)"', gm.page)[1]

        def usage():
            time.sleep(1)
            databases = sum(file.path.endswith(".sqlite3") for file in process.open_files())
            return process.num_threads(), databases, process.memory_info().rss / 1e6

        def opened():
            stream = Listener(server, address)
            stream.next()
            return stream

        streams = [opened()]
        before = usage()
        streams += [opened() for _ in range(STREAMS)]
        threads, connections, memory = (after - was for after, was in zip(usage(), before, strict=True))
        figure(f"{STREAMS:,} more streams add threads", threads, 0)
        figure("  database connections", connections, 0)
        figure("  memory", memory, 50, "MB")
        began = sum(process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        busy = (sum(process.cpu_times()[:2]) - began) / IDLE_SECONDS
        figure("  their checks and heartbeats, of one core", busy * 100, 5, "%")
        gm.hit()
        newest = str(version(gm.page))
        check("  and all of them hear a hit", all(newest in (each.next() for _ in range(5)) for each in streams))
