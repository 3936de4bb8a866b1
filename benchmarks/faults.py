"""Breaks things under a running server, and checks what is left."""

import math
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import start
from benchmarks.kills import kills
from scripts.postgres import Cluster
from tests.server import SCENES, Listener, Visitor, hits_and_loss, scarbook


def seated(server):
    gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
    return gm, gm.id_of("Post")


def run(folder):
    for drill in (kills, damage, full_disk, postgres_restart, stalled_listener):
        (folder / drill.__name__).mkdir()
        drill(folder / drill.__name__)


def damage(folder):
    with start(folder) as server:
        gm, post = seated(server)
        gm.hit(post)
        check(
            "a second server on the folder is refused",
            "is running" in scarbook("--port", 0, "--data", server.data).stderr,
        )
        scarbook("backup", folder / "backup", "--data", server.data)
        with (server.data / "scarbook.sqlite3").open("r+b") as database:
            database.seek(8192)
            database.write(b"\xff" * 200_000)
        status, text, _ = gm.hit(post)
        check("a database damaged during play is named as the cause", status == 503 and "damaged" in text)
        server.stop()
        check("  and at the next start", "scarbook restore" in scarbook("--port", 0, "--data", server.data).stderr)
        scarbook("restore", folder / "backup", "--data", server.data)
        server.start()
        check(
            "  and a restore brings service back",
            gm.hit(post)[0] == 200 and hits_and_loss(gm.archive(), "Post") == (2, 2),
        )


def full_disk(folder):
    if os.geteuid() or subprocess.call(["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", folder]):
        return print("  NOT RUN: the full and read-only disks need root, to mount a small one.")
    try:
        with start(folder) as server:
            gm, post = seated(server)
            with suppress(OSError):
                (folder / "ballast").write_bytes(b"x" * 13_000_000)
            status, text, _ = gm.hit(post, token="again")
            check("a full disk is named as the cause", status == 503 and "disk is full" in text)
            (folder / "ballast").unlink()
            check("  and once freed, the hit lands once", gm.hit(post, token="again")[0] == 200)
            server.stop()
            with suppress(OSError):
                (folder / "ballast").write_bytes(b"x" * 13_000_000)
            server.start()
            check("  and at a start", "is full" in server.output)
            server.stop()
            (folder / "ballast").unlink()
            subprocess.check_call(["mount", "-o", "remount,ro", folder])
            server.start()
            status, text, _ = gm.hit(post)
            check("a read-only folder is named as the cause", status == 503 and "read-only" in text)
            server.stop()
            subprocess.check_call(["mount", "-o", "remount,rw", folder])
            server.start()
            check("  and nothing is lost", hits_and_loss(gm.archive(), "Post") == (1, 1))
    finally:
        subprocess.call(["umount", folder])
    return None


def listen(server, gm):
    """Returns a stream, and the version that it began with."""
    stream = Listener(server, re.search(r'data-stream="([^"]+)"', gm.ask(gm.page)[1])[1])
    return stream, int(stream.next())


def seconds_until_heard(stream, version):
    began = time.perf_counter()
    while (news := stream.next()) and int(news) < version and time.perf_counter() < began + 60:
        pass
    return time.perf_counter() - began if news else math.inf


def postgres_restart(folder):
    with Cluster() as cluster, start(folder, "--workers", "2", database=cluster.url) as server:
        gm, post = seated(server)

        def first_hit(what, token):
            cluster.start()
            began = time.perf_counter()
            status = gm.hit(post, token=token)[0]
            figure(what, time.perf_counter() - began if status == 200 else math.inf, 2, "s")

        # So that the pools have many connections to lose.
        with ThreadPoolExecutor(20) as pool:
            list(pool.map(lambda _: gm.twin().hit(post), range(60)))
        stream, version = listen(server, gm)
        cluster.stop()
        first_hit("the first hit after PostgreSQL restarts", "first")
        figure("  and from then until an open stream hears it", seconds_until_heard(stream, version + 1), 4, "s")
        cluster.stop()
        status, text, _ = gm.hit(post, token="again")
        check("with PostgreSQL down, actions say so", status == 503 and "cannot be reached" in text)
        check("  and streams end, so that pages know", stream.next() is None)
        # Long enough for a pool that backs off to be caught between two tries.
        time.sleep(8)
        first_hit("  the first hit once it is back", "again")
        stream, _ = listen(server, gm)
        gm.hit(post)
        back = stream.next() == str(version + 3) and hits_and_loss(gm.archive(), "Post") == (63, 63)
        check("  and the streams are back, with nothing lost", back)


def stalled_listener(folder):
    with Cluster() as cluster, start(folder, database=cluster.url) as server:
        gm, post = seated(server)
        stream, version = listen(server, gm)
        with cluster.listeners_stalled():
            gm.hit(post)
            figure("with the listener stalled, a stream hears a hit", seconds_until_heard(stream, version + 1), 4, "s")
            began = time.perf_counter()
            cluster.listeners(at_least=2)
            figure("  a new listener takes over", time.perf_counter() - began, 20, "s")
            gm.hit(post)
            figure("  and the same stream hears the next hit", seconds_until_heard(stream, version + 2), 0.5, "s")
