"""Many tables on PostgreSQL with two workers, each with seven open pages and an action every ten seconds."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import HEROES, Follower, Gm, allow_many_sockets, scene, seats, start, version
from scripts.postgres import Cluster
from tests.server import Visitor, hits_and_loss

PACE = 10
TARGET, STEP, MOST_TABLES = 150, 50, 400


class Table:
    def __init__(self, server, links):
        self.gm = Gm(Visitor(server, links["gm"]))
        self.pages = [Follower(server, visitor) for visitor in seats(server, links)]

    def play(self, first, seconds):
        """When each hit was due, by the version that it made."""
        due = {}
        for moment in (first + PACE * beat for beat in range(seconds // PACE)):
            time.sleep(max(moment - time.perf_counter(), 0))
            self.gm.hit()
            due[version(self.gm.page)] = moment
        return due

    @property
    def current(self):
        return all(page.version == version(self.gm.page) and not page.errors for page in self.pages)

    @property
    def whole(self):
        archive = self.gm.visitor.archive()
        return sum(hits_and_loss(archive, each["sheet"]["name"])[0] for each in archive["characters"]) == self.gm.hits


def evening(tables, seconds):
    """For each hit, the seconds from when it was due until its table's last page held it."""
    began = time.perf_counter() + 1
    with ThreadPoolExecutor(len(tables)) as pool:
        games = [pool.submit(table.play, began + PACE * n / len(tables), seconds) for n, table in enumerate(tables)]
    deadline = time.perf_counter() + 30
    while time.perf_counter() < deadline and not all(table.current for table in tables):
        time.sleep(0.2)
    if any(game.exception() for game in games) or not all(table.current for table in tables):
        return None
    hits = (
        (table, made, due) for table, game in zip(tables, games, strict=True) for made, due in game.result().items()
    )
    return [max(page.times[made] for page in table.pages) - due for table, made, due in hits]


def run(folder):
    allow_many_sockets()
    with Cluster() as cluster, start(folder, "--workers", "2", database=cluster.url) as server:

        def more(count):
            return [Table(server, links) for links in server.keep_all([scene(folder)] * count)]

        tables = more(TARGET)
        waits = evening(tables, 120)
        check(f"{TARGET} tables of {len(HEROES) + 1} pages for 2 minutes: no error, every page current", waits)
        check("  nothing lost", all(table.whole for table in tables))
        if not waits:
            return
        figure("  from a hit until all its pages hold it, median", median(waits) * 1000, unit="ms")
        held = 0
        while waits and quantiles(waits, n=20)[-1] < 1 and (held := len(tables)) < MOST_TABLES:
            tables += more(STEP)
            waits = evening(tables, 30)
        check(f"95% of hits show within a second at {TARGET} tables", held)
        figure("  the most tables at which they do", held)
