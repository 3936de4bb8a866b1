"""The costliest that is allowed, and what is not: its time, its memory, and how long another table waits."""

import io
import json
import re
import secrets
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness.report import check, figure
from benchmarks.harness.table import Gm, scene, start
from tests.server import ROOT, SCARBOOK, Visitor

# A process starts with its parent's peak memory, so a small one stands between this and the command.
MEASURE = """import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def refused(what, *words):
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", MEASURE, *SCARBOOK, *map(str, words)], capture_output=True, text=True)
    ended_with, kilobytes = map(int, done.stdout.split())
    figure(f"refusing {what}", time.perf_counter() - began, 4, "s")
    figure("  its peak memory", kilobytes // 1024, 200, "MB")
    if ended_with != 2 or "Traceback" in done.stderr:
        check("  it ends with status 2, and no traceback", False)


def written(folder, name, content):
    file = folder / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return out.getvalue()


def shared_string_workbook():
    with zipfile.ZipFile(ROOT / "tests" / "rosters" / "party.xlsx") as sample:
        parts = {name: sample.read(name) for name in sample.namelist()}
    row = "<row>" + '<c t="s"><v>0</v></c>' * 4 + "</row>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'x' * 32_000}</t></si></sst>"
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{row * 2000}</sheetData></worksheet>"
    return zipped(parts)


def repeating_workbook():
    cell = '<table:table-cell office:value-type="string" table:number-columns-repeated="4">'
    row = f'<table:table-row table:number-rows-repeated="2000">{cell}<text:p>{"x" * 32_000}</text:p></table:table-cell>'
    table = f'<table:table table:name="A">{row}</table:table-row></table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


def refusals(folder, archive):
    def with_log(log):
        return json.dumps(archive | {"log": "LOG"}).replace('"LOG"', log)

    entry = json.dumps(archive["log"][0] | {"events": "EVENTS"})
    archives = {
        "300 KB of [{},{},…]": with_log(f"[{'{},' * 100_000}{{}}]"),
        "10 MB of them": with_log(f"[{'{},' * 3_300_000}{{}}]"),
        "10 MB of them in one entry": with_log("[" + entry.replace('"EVENTS"', f"[{'{},' * 3_300_000}{{}}]") + "]"),
        "490,000 keys in one entry": with_log(json.dumps([dict.fromkeys(range(490_000), 0)])),
    }
    for what, text in archives.items():
        file = written(folder, "archive.json", text)
        refused(f"an archive: {what}", "import", file, "--data", folder / "data")
    rosters = {
        "5 MB of blank lines": "Name,HP\n" + "\n" * 4_999_000,
        "5 MB of separators": "Name,HP\n" + "," * 4_999_000,
        "an XLSX with one text in 8,000 cells": shared_string_workbook(),
        "an ODS that repeats it as often": repeating_workbook(),
    }
    for what, content in rosters.items():
        refused(f"a roster: {what}", "roster", written(folder, "roster", content), "--ruleset", "osr-mighty")
    refused("a scene: a key of 20,000 parts", "replay", written(folder, "key.toml", "a." * 20_000 + "a = 1"))


def meanwhile(gm, what, job, seconds):
    """Times the job, and the hits at another table while it runs. Returns what the job does."""
    waits = []

    def timed():
        began = time.perf_counter()
        return job(), time.perf_counter() - began

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(timed)
        while not running.done():
            began = time.perf_counter()
            gm.hit()
            waits.append(time.perf_counter() - began)
            time.sleep(0.1)
    result, taken = running.result()
    figure(what, taken, seconds, "s")
    figure("  the slowest hit at another table meanwhile", max(waits), 1, "s")
    return result


def post(visitor, path, data, status=302):
    answer = visitor.ask(path, data | {"token": secrets.token_hex(8)})
    assert answer[0] == status, answer[:2]
    return answer


def new_table(server, folder, ruleset, genre="sword-and-sorcery"):
    text = f'title = "A"\nruleset = "{ruleset}"\ngenre = "{genre}"\nsteps = []\n[characters]'
    return Visitor(server, server.keep(written(folder, "empty.toml", text))["gm"])


def previewed(visitor, path, data):
    """Returns the address and the form that would store it."""
    page = post(visitor, f"{visitor.campaign}{path}", data, 200)[1]
    return f"{visitor.campaign}{path}store/", {"understood": re.search(r'name="understood" value="([^"]+)"', page)[1]}


def rests(server, folder, gm):
    for genre in ("sword-and-sorcery", "high-fantasy"):
        visitor = new_table(server, folder, "osr-mighty", genre)
        cells = "Name,Mighty,Deft,Smart,HP\n" + "".join(f"Hero {n},1,1,1,1/4000\n" for n in range(200))
        post(visitor, *previewed(visitor, "roster/", {"into": "party", "cells": cells}))
        address = f"{visitor.campaign}rest/"
        form = dict.fromkeys(re.findall(r'name="(rests\d+)"', visitor.ask(address)[1]), "on") | {"days": 3650}
        began = time.perf_counter()
        post(visitor, address, form | {"preview": 1}, 200)
        figure(f"200 heroes, 3,650 days, {genre}: the preview", time.perf_counter() - began, 1, "s")
        meanwhile(gm, "  the rest", lambda sent=(visitor, address, form): post(*sent), 5)
        figure("  its entry in the log", len(json.dumps(visitor.archive()["log"][-1])) // 1000, 120, "KB")


def upload(visitor, text):
    body = f'--x\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n{text}\r\n--x--\r\n'.encode()
    return visitor.ask("/campaigns/import/", body, headers={"Content-Type": "multipart/form-data; boundary=x"})


def imports(server, folder, gm, archive):
    visitor = new_table(server, folder, "5e-2024")
    cells = "Name,HP,Notes\n" + "".join(f"Hero {n},9,{'x' * 2000}\n" for n in range(2000))
    roster = {"into": "party", "cells": cells}
    meanwhile(gm, "a roster of 2,000", lambda: post(visitor, *previewed(visitor, "roster/", roster)), 15)
    visitor = new_table(server, folder, "cairn")
    book = {"text": "".join(f"Rat {n}\n4 HP, 1 Armor, 12 STR, 10 DEX, 9 WIL, bite (d8)\n\n" for n in range(2000))}
    meanwhile(gm, "a book of 2,000", lambda: post(visitor, *previewed(visitor, "bestiary/import/", book)), 15)

    # The time goes by the entry, so most of the size is in notes, to keep this short.
    hit = archive["log"][-1]
    note = hit | {"events": [{"kind": "note", "text": "The ford. " * 2000}]}
    text = json.dumps(archive | {"log": list(islice(cycle([note, *[hit] * 7]), 35_000))})
    what = f"an archive of {len(text) // 10**6} MB, with 35,000 entries"
    answer = meanwhile(gm, what, lambda: upload(visitor, text), 30)
    assert answer[0] == 302, answer[:2]
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
    figure("  the server's peak memory, by the end of it", int(peak) // 1024, 300, "MB")


def notes(server, folder, gm):
    visitor = new_table(server, folder, "osr-mighty")
    chronicle = f"{visitor.campaign}chronicle/"
    post(visitor, f"{chronicle}write/", {"text": f"[a]: /{'x' * 9000}\n\n" + "[a] " * 2500})
    figure("a page with a long link used 2,500 times", len(visitor.ask(chronicle)[1]) // 1000, 100, "KB")

    visitor = new_table(server, folder, "osr-mighty")
    cells = "Name,Mighty,Deft,Smart\n" + "".join(f"Hero {n},1,1,1\n" for n in range(200))
    post(visitor, *previewed(visitor, "roster/", {"into": "party", "cells": cells}))
    with ThreadPoolExecutor(30) as threads:
        slow = [threads.submit(visitor.twin().ask, f"{visitor.campaign}rest/", htmx=True) for _ in range(30)]
        time.sleep(0.3)
        began = time.perf_counter()
        assert gm.visitor.ask(gm.visitor.page, htmx=True)[0] == 200
        figure("an update, behind 30 slow pages of another table", time.perf_counter() - began, 1, "s")
    assert {each.result()[0] for each in slow} == {200}


def killed_import(server, gm, archive):
    def rows():
        with closing(sqlite3.connect(server.data / "scarbook.sqlite3")) as database:
            tables = ("campaign_entry", "campaign_campaign", "characters_character")
            return [database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]

    before = rows()
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(upload, gm.visitor.twin(), json.dumps(archive | {"log": archive["log"][-1:] * 10_000}))
        while rows()[0] == before[0] and not running.done():
            time.sleep(0.02)
        server.stop(signal.SIGKILL)
    half_stored = rows() != before and running.exception()
    server.start()
    check("an import that was killed half-way leaves nothing after the next start", half_stored and rows() == before)


def run(folder):
    with start(folder, "--workers", "1") as server:
        gm = Gm(Visitor(server, server.keep(scene(folder))["gm"]))
        gm.hit()
        archive = gm.visitor.archive()
        refusals(folder, archive)
        rests(server, folder, gm)
        notes(server, folder, gm)
        killed_import(server, gm, archive)
        imports(server, folder, gm, archive)
