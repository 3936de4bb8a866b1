"""A process that plays one task after another. It reads them from its input, and ends when that is closed.

It is a new interpreter on every system. `multiprocessing` would import the server's main module, and so Django, and
its workers outlive a server that is killed.
"""

import io
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from functools import lru_cache
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from engine.forecast.batches import Work, play_once
from engine.ruleset import Ruleset
from rulesets import RULESETS

# In seconds. A task begins no more plays after this, so that other work soon has its turn.
SLICE = 0.05
# At 10, a hit is a fifth slower while every core has a worker. At 19, a busy machine would hardly give figures at all.
NICENESS = 15


class Task(NamedTuple):
    work: bytes
    seed: int
    numbers: range
    # In seconds on the processor.
    longest_play: float


class Played(NamedTuple):
    # How many of the task's plays, from its first, are in the tally.
    plays: int = 0
    tally: Any = None
    seconds: float = 0
    too_slow: bool = False
    failed: bool = False


class Worker:
    """The end of it that asks."""

    def __init__(self) -> None:
        # It finds our code where this process did, and never in its working folder.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def play(self, task: Task) -> Played | None:
        """Returns None if the process has died."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(task, self.process.stdin)
            self.process.stdin.flush()
            played: Played = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return played

    def end(self) -> None:
        # Leaving it closes the pipes, and waits for the process.
        with suppress(OSError), self.process:
            self.process.kill()


def pickled(work: Work[Any]) -> bytes:
    """A ruleset holds functions, so it goes by its id."""
    file = io.BytesIO()
    pickler = pickle.Pickler(file)
    pickler.dispatch_table = {Ruleset: lambda ruleset: (_ruleset, (ruleset.id,))}
    pickler.dump(work)
    return file.getvalue()


def _ruleset(id: str) -> Ruleset[Any]:
    return RULESETS[id]


_unpickled = lru_cache(maxsize=4)(pickle.loads)


def play(task: Task) -> Played:
    began, spent_before = time.perf_counter(), time.process_time()

    def spent() -> float:
        return time.process_time() - spent_before

    def watch_the_time() -> None:
        # The clock on the wall is the quicker to read.
        if time.perf_counter() - began > task.longest_play and spent() > task.longest_play:
            raise TimeoutError

    plays, total = 0, None
    try:
        work = _unpickled(task.work)
        for number in task.numbers:
            tally = play_once(work, task.seed, number, watch_the_time)
            plays, total = plays + 1, total + tally if plays else tally
            if time.perf_counter() - began > SLICE:
                break
    except TimeoutError:
        return Played(plays, total, spent(), too_slow=True)
    except Exception:
        # One fight that cannot be played must not end the others.
        traceback.print_exc()
        return Played(seconds=spent(), failed=True)
    return Played(plays, total, spent())


def _listen(inbox: SimpleQueue[Task]) -> None:
    """On a thread of its own, so that the process ends at once with whoever started it, even in a long play."""
    try:
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    # Ctrl-C in the terminal is the server's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: SimpleQueue[Task] = SimpleQueue()
    Thread(target=_listen, args=[inbox], daemon=True).start()
    try:
        while True:
            pickle.dump(play(inbox.get()), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        # An ordinary exit would wait for the thread that is reading.
        os._exit(1)
