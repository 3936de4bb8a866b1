"""A web process's end of the worker. The first question starts it, and so does the first after it has died."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from queue import SimpleQueue
from threading import Condition, Thread
from typing import IO

from combat.forecasts.questions import Answer, Question

# In seconds. A page that is open asks several times in one, so work that nobody asks after is for a closed page.
LONGEST_UNASKED = 5
# For each GM. The oldest make way.
MOST_UNDER_WAY, MOST_KEPT = 3, 8
MOST_KEPT_IN_ALL = 200


@dataclass
class _Job:
    number: int
    question: Question
    answer: Answer = field(default_factory=Answer)
    asked_at: float = 0


class Forecaster:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        # By GM and subject, with the one that was asked last at the end.
        self._jobs: dict[tuple[Hashable, Hashable], _Job] = {}
        self._numbers = count()
        self._news = Condition()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()

    def ask(
        self,
        gm: Hashable,
        subject: Hashable,
        question: Question,
        *,
        wait: float = 0,
        until: Callable[[Answer], object] = lambda answer: answer.report,
    ) -> Answer:
        """Returns what is known so far. A new question on a subject drops the one before it."""
        with self._news:
            job = self._jobs.get((gm, subject))
            if job and job.question == question:
                del self._jobs[gm, subject]
            else:
                self._drop((gm, subject))
                self._make_room(gm)
                job = _Job(next(self._numbers), question)
                self._send(job.number, gm, question)
            self._jobs[gm, subject] = job
            job.asked_at = time.monotonic()
            self._news.wait_for(lambda: job.answer.finished or until(job.answer), wait)
            return job.answer

    def _make_room(self, gm: Hashable) -> None:
        own = [key for key in self._jobs if key[0] == gm]
        under_way = [key for key in own if not self._jobs[key].answer.finished]
        for keys, most in ((under_way, MOST_UNDER_WAY), (own, MOST_KEPT), (list(self._jobs), MOST_KEPT_IN_ALL)):
            for key in keys[: 1 - most]:
                self._drop(key)

    def _drop(self, key: tuple[Hashable, Hashable]) -> None:
        if (job := self._jobs.pop(key, None)) and not job.answer.finished:
            self._send(job.number, key[0], None)

    def _send(self, number: int, gm: Hashable, question: Question | None) -> None:
        if not self.process:
            self._start()
        self._outbox.put(pickle.dumps((number, gm, question)))

    def _start(self) -> None:
        """A new interpreter, on every system. It finds our code where this one did, and never in its working folder."""
        process = self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "combat.forecasts.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._outbox = SimpleQueue()
        Thread(target=_write, args=[self._outbox, process.stdin], daemon=True).start()
        Thread(target=self._read, args=[process, process.stdout], daemon=True).start()

    def _read(self, process: "subprocess.Popen[bytes]", pipe: IO[bytes]) -> None:
        try:
            with pipe, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._hear(*pickle.load(pipe))
        finally:
            process.kill()
            process.wait()
            with self._news:
                self._outbox.put(b"")
                self.process = None
                # Their pages will ask again.
                self._jobs = {key: job for key, job in self._jobs.items() if job.answer.finished}

    def _hear(self, number: int, answer: Answer) -> None:
        with self._news:
            for key, job in list(self._jobs.items()):
                if job.number == number:
                    job.answer = answer
                    if not answer.finished and time.monotonic() - job.asked_at > LONGEST_UNASKED:
                        self._drop(key)
            self._news.notify_all()


def _write(outbox: SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    """On a thread of its own, so that no request waits on a full pipe."""
    with suppress(OSError), pipe:
        while message := outbox.get():
            pipe.write(message)
            pipe.flush()


forecaster = Forecaster()
