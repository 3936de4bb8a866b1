"""PDFs that are small as files and huge to read: their time, their memory, and what a server's other tables notice."""

import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import Gm, scene, start
from benchmarks.limits import MEASURE, meanwhile, new_table, written
from tests.pdfs import beyond, pdf
from tests.server import SCARBOOK, Visitor


def packed(pages, *others):
    """A PDF whose tree of pages, object 2, is in a compressed stream. The `others` are objects 4 and up."""
    stream = zlib.compress(b"2 0 " + pages)
    objects = {
        1: b"<</Type/Catalog/Pages 2 0 R>>",
        3: b"<</Type/ObjStm/N 1/First 4/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        **dict(enumerate(others, 4)),
    }
    data, places = b"%PDF-1.5\n", {0: (0, 0), 2: (2, 3)}
    for number, body in objects.items():
        places[number] = (1, len(data))
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table = b"".join(bytes([kind]) + place.to_bytes(4) + b"\0" for _, (kind, place) in sorted(places.items()))
    head = b"<</Type/XRef/Size %d/W[1 4 1]/Root 1 0 R/Length %d>>" % (len(places), len(table))
    return data + b"99 0 obj\n%s\nstream\n%s\nendstream\nendobj\nstartxref\n%d\n%%%%EOF" % (head, table, len(data))


def tree(kids):
    return b"<</Type/Pages/Count 1/Kids[%s]>>" % kids


def costly_files():
    field, page = b"<</Subtype/Widget/T(a)/V(b)>>", b"<</Type/Page>>"
    doubling = [tree(b"%d 0 R " % (number + 1) * 2) for number in range(4, 44)]
    return {
        "500 MB when inflated": packed(tree(b" " * 500_000_000)),
        "a value of 70 MB": packed(
            tree(b"<</Type/Page/Annots[<</Subtype/Widget/T(a)/V(%s)>>]>>" % (b"x" * 70_000_000))
        ),
        "20,000 pages": packed(tree(page * 20_000)),
        "2^40 pages, by reference": packed(tree(b"4 0 R"), *doubling, page),
        "a million fields": packed(tree(b"<</Type/Page/Annots[%s]>>" % (field * 1_000_000))),
    }


def read(what, file, status):
    began = time.perf_counter()
    command = [sys.executable, "-c", MEASURE, *SCARBOOK, "roster", file, "--ruleset", "5e-2024"]
    done = subprocess.run(command, capture_output=True, text=True)
    ended_with, kilobytes = map(int, done.stdout.split())
    figure(
        f"{what}, {file.stat().st_size // 1000:,} KB", time.perf_counter() - began, 12, "s", done.stderr[:40].strip()
    )
    figure("  its peak memory", kilobytes // 1024, 210, "MB")
    if ended_with != status or "Traceback" in done.stderr:
        check(f"  it ends with status {status}, and no traceback", False)


def upload(visitor, data):
    head = b'--x\r\nContent-Disposition: form-data; name="pdfs"; filename="a.pdf"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    return visitor.twin().ask(f"{visitor.campaign}pdfs/", head + data + b"\r\n--x--\r\n", headers=headers)[1]


def run(folder):
    files = costly_files()
    spells = [(1, "4 Slots OOOO"), *((f"Spell {number}", "Wizard", "V/S") for number in range(3000))]
    read("a sheet with 9,000 fields", written(folder, "a.pdf", pdf(beyond("Wizard 20", spells=spells))), 0)
    for what, data in files.items():
        read(f"refusing {what}", written(folder, "a.pdf", data), 2)
    with start(folder, "--workers", "1") as server:
        gm, visitor = Gm(Visitor(server, server.keep(scene(folder))["gm"])), new_table(server, folder, "5e-2024")
        gm.hit()
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss

        def twenty_at_once():
            with ThreadPoolExecutor(20) as threads:
                return list(threads.map(upload, [visitor] * 20, [files["500 MB when inflated"]] * 20))

        pages = meanwhile(gm, "twenty of the first at once", twenty_at_once, 40)
        figure("  the server's memory grows by", (process.memory_info().rss - before) // 2**20, 30, "MB")
        check(
            "  each is told why", all("reading other PDFs" in each or "more time or memory" in each for each in pages)
        )
        check("  a sheet is read afterwards", "Asta" in upload(visitor, pdf(beyond())))
