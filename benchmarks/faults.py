"""Breaks things under a running server, and checks what is left."""

import os
import random
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from benchmarks.report import check
from benchmarks.table import start
from scripts.postgres import Cluster
from tests.server import SCENES, Listener, Visitor, hits_and_loss, scarbook

KILLS = 50


def seated(server):
    gm = Visitor(server, server.keep(SCENES / "training.toml")["gm"])
    return gm, gm.id_of("Post")


def run(folder):
    for drill in (kills, damage, full_disk, postgres_restart):
        (folder / drill.__name__).mkdir()
        drill(folder / drill.__name__)


def kills(folder):
    rng, acknowledged, sound = random.Random(0), 0, True
    with start(folder) as server:
        gm, post = seated(server)

        def hit_until_cut_off(name):
            visitor, count = gm.twin(), 0
            with suppress(OSError, HTTPException):
                while count < 1000 and visitor.hit(post, token=f"{name}-{count}")[0] == 200:
                    count += 1
            return count, f"{name}-{count}"

        for kill in range(KILLS):
            with ThreadPoolExecutor() as pool:
                streams = [pool.submit(hit_until_cut_off, f"{kill}-{client}") for client in range(2)]
                time.sleep(rng.uniform(0.1, 0.5))
                server.stop(signal.SIGKILL)
            server.start()
            counts, unanswered = zip(*(stream.result() for stream in streams), strict=True)
            acknowledged += sum(counts)
            hits, loss = hits_and_loss(gm.archive(), "Post")
            sound &= hits == loss and acknowledged <= hits <= acknowledged + len(unanswered)
            # Sent again, each lands once whether or not it had.
            acknowledged += sum(gm.hit(post, token=token)[0] == 200 for token in unanswered)
            sound &= hits_and_loss(gm.archive(), "Post") == (acknowledged, acknowledged)
    check(f"{KILLS} kills: all {acknowledged} acknowledged hits are there, once, and whole", sound)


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


def postgres_restart(folder):
    with Cluster() as cluster, start(folder, "--workers", "2", database=cluster.url) as server:
        gm, post = seated(server)
        address = re.search(r'data-stream="([^"]+)"', gm.hit(post)[1])[1]
        stream = Listener(server, address)
        version = int(stream.next())
        cluster.stop()
        status, text, _ = gm.hit(post, token="again")
        check("with PostgreSQL down, actions say so", status == 503 and "cannot be reached" in text)
        check("  and streams end, so that pages know", stream.next() is None)
        cluster.start()
        served = any(gm.hit(post, token="again")[0] == 200 for _ in range(3))
        stream = Listener(server, address)
        stream.next()
        gm.hit(post)
        back = served and stream.next() == str(version + 2) and hits_and_loss(gm.archive(), "Post") == (3, 3)
        check("  and once it is back, so are play and the streams", back)
