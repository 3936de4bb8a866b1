"""Times of requests as ratios to the floor, all interleaved in one run."""

import json
import random
import re
import time
from collections import defaultdict
from itertools import cycle, islice
from statistics import median
from threading import Semaphore

import psutil

from benchmarks.harness.report import figure
from benchmarks.harness.table import HEROES, Follower, Gm, scene, seats, start
from tests.server import Visitor

ROUNDS = 200
TABLES = [("osr-mighty", False), ("5e-2024", False), ("5e-2024", True)]


def timed(job):
    began = time.perf_counter()
    job()
    return (time.perf_counter() - began) * 1000


def interleaved(jobs, rounds=ROUNDS):
    """The median of each, in milliseconds. The order changes every round, and the first tenth only warms up."""
    times, rng = defaultdict(list), random.Random(0)
    for _ in range(rounds):
        for name in rng.sample(list(jobs), len(jobs)):
            prepare, job = jobs[name] if isinstance(jobs[name], tuple) else (lambda: None, jobs[name])
            prepare()
            times[name].append(timed(job))
    return {name: median(each[rounds // 10 :]) for name, each in times.items()}


def get(visitor, path, data=None):
    def job():
        assert visitor.ask(path, data)[0] == 200

    return job


def run(folder):
    for number, (ruleset, casters) in enumerate(TABLES):
        print(f"  {ruleset}{', with 30 attacks and 10 conditions on two sheets' if casters else ''}")
        (folder / str(number)).mkdir()
        with start(folder / str(number)) as server:
            links = server.keep(scene(folder, ruleset=ruleset, casters=casters))
            gm, others = Gm(Visitor(server, links["gm"])), seats(server, links)
            everyday(gm, others[0])
            reaching_everyone(server, gm, others)
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
            figure("the server's memory with one table", memory, 120, "MB")
            answer_sizes(server, folder, ruleset, casters)
    with start(folder) as server:
        at_scale(server, folder, Gm(Visitor(server, server.keep(scene(folder))["gm"])))


def everyday(gm, phone):
    visitor = gm.visitor
    preview = f"{visitor.campaign}preview/?do=damage&amount=5&who={gm.targets[0]}"
    # Each with its target. Pages are loaded after an action, as one that follows the game would be.
    jobs = {
        "a hit, 12 combatants": (3.5, gm.hit),
        "next turn": (3.5, lambda: gm.press("next")),
        "undo": (3.5, (gm.hit, lambda: gm.press("undo"))),
        "an attack": (4, gm.attack),
        "loading a sheet": (4, (gm.hit, get(phone, phone.page))),
        "loading the console": (4, (gm.hit, get(visitor, visitor.page))),
        "the preview of a hit": (2, get(visitor, preview)),
    }
    times = interleaved({"floor": get(visitor, "/floor/", {})} | {name: job for name, (_, job) in jobs.items()})
    figure("the floor", (base := times.pop("floor")), unit="ms")
    for name, (most, _) in jobs.items():
        figure(name, times[name] / base, most, "×", f"{times[name]:.1f} ms")


def reaching_everyone(server, gm, others):
    arrivals = Semaphore(0)
    followers = [Follower(server, each, arrivals.release) for each in others]

    def until_all_hold(action):
        action()
        assert all(arrivals.acquire(timeout=10) for _ in followers)

    on_a_hero = cycle(re.findall(rf'id="row-(\d+)"[^>]*data-character="(?:{"|".join(HEROES)})"', gm.page))
    jobs = {
        "floor": get(gm.visitor, "/floor/", {}),
        "a hit": lambda: until_all_hold(gm.hit),
        "a hit on a hero": lambda: until_all_hold(lambda: gm.hit(next(on_a_hero))),
        "next turn": lambda: until_all_hold(lambda: gm.press("next")),
    }
    times = interleaved(jobs)
    for name, most in [("a hit", 7), ("a hit on a hero", 7), ("next turn", None)]:
        what = f"{name}, until 6 players and the screen hold it"
        figure(what, times[name] / times["floor"], most, "×", f"{times[name]:.1f} ms")
    for follower in followers:
        follower.stream.socket.shutdown(2)


def answer_sizes(server, folder, ruleset, casters):
    """The largest of 24, from the first on."""
    for combatants, notes in [(12, 0), (200, 20)]:
        visitor = Visitor(server, server.keep(scene(folder, combatants, ruleset, casters=casters))["gm"])
        for number in range(notes):
            note = {"text": f"{number} and so on. " * 1300}
            assert visitor.ask(f"{visitor.campaign}chronicle/write/", note)[0] == 302
        gm, sizes = Gm(visitor), []
        for _ in range(24):
            gm.hit()
            sizes.append(visitor.answer_size / 1000)
        what = f"the answer to a hit: {combatants} combatants, {notes} long notes"
        figure(what, max(sizes), 12, "KB", f"of a page of {len(gm.page) / 1000:.0f} KB")
        korg = visitor.id_of("Korg")
        while 'data-status="dying"' not in (page := visitor.hit(korg, 5001)[1]):
            assert 'data-status="dead"' not in page
        figure("  to one that leaves a hero dying, with their helpers", visitor.answer_size / 1000, 12, "KB")


def imported(visitor, archive, entries):
    """A copy of the campaign whose log has this many entries: its GM, and the time of the import."""
    played = [entry for entry in archive["log"] if entry["chapter"] == archive["chapter"]]
    text = json.dumps(archive | {"log": list(islice(cycle(played), entries))})
    body = f'--x\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n{text}\r\n--x--\r\n'.encode()
    copy, began = visitor.twin(), time.perf_counter()
    copy.page = copy.ask("/campaigns/import/", body, headers={"Content-Type": "multipart/form-data; boundary=x"})[2][
        "Location"
    ]
    taken = time.perf_counter() - began
    copy.page = copy.ask(f"{copy.page}fight/")[2]["Location"]
    return Gm(copy), taken


def at_scale(server, folder, gm):
    archive = gm.visitor.archive()
    moves = defaultdict(list)
    for _ in range(3):
        for entries in (10_000, 100_000):
            long, taken = imported(gm.visitor, archive, entries)
            moves["import", entries].append(taken)
            moves["export", entries].append(timed(get(long.visitor, f"{long.visitor.campaign}archive.json")) / 1000)
    empty = imported(gm.visitor, archive, 0)[0]
    crowd = Gm(Visitor(server, server.keep(scene(folder, 120))["gm"]))
    chronicle = f"{long.visitor.campaign}chronicle/"
    pages = {"first": get(long.visitor, f"{chronicle}?lines=all"), "last": get(long.visitor, f"{chronicle}?after=0")}
    times = interleaved({"empty": empty.hit, "long": long.hit, "crowd": crowd.hit, **pages})
    for what, ratio, most in [
        ("a hit with 100,000 entries, against an empty log", ("long", "empty"), 1.2),
        ("a hit with 120 combatants, against 12", ("crowd", "empty"), 3),
        ("the chronicle's last page, against its first", ("last", "first"), 1.5),
    ]:
        figure(what, times[ratio[0]] / times[ratio[1]], most, "×", f"{times[ratio[0]]:.1f} ms")
    for move in ("export", "import"):
        large, small = median(moves[move, 100_000]), median(moves[move, 10_000])
        figure(f"{move} of 100,000 entries, against 10,000", large / small, 11, "×", f"{large:.1f} s")
