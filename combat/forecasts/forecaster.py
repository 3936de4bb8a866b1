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

from combat.forecasts.questions import Answer, Order, Question

# In seconds. A page that is open asks several times in one, so work that nobody asks after for longer is paused.
LONGEST_UNASKED = 5
# How many questions are kept, answered or not. Any more wait until one of these is no longer wanted.
MOST_FOR_A_GM, MOST_IN_ALL = 12, 200


@dataclass
class _Job:
    number: int
    question: Question
    answer: Answer = field(default_factory=Answer)
    asked_at: float = 0
    paused: bool = False
    # Its last answer has been given to a page.
    collected: bool = False

    @property
    def is_unasked(self) -> bool:
        return time.monotonic() - self.asked_at > LONGEST_UNASKED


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
        """Returns what is known so far, which is nothing while there is no room for the question.

        A new question on a subject drops the one before it. Nothing else drops one that a page is waiting for.
        """
        key, deadline = (gm, subject), time.monotonic() + wait
        with self._news:
            if not self._news.wait_for(lambda: key in self._jobs or self._make_room(gm), wait):
                return Answer()
            job = self._take_up(key, question)
            self._news.wait_for(lambda: job.answer.finished or until(job.answer), deadline - time.monotonic())
            job.collected = job.answer.finished
            return job.answer

    def _take_up(self, key: tuple[Hashable, Hashable], question: Question) -> _Job:
        job = self._jobs.get(key)
        if job and job.question == question:
            del self._jobs[key]
            if job.paused and not job.answer.finished:
                self._send(job.number, key[0], Order.RESUME)
        else:
            self._drop(key)
            job = _Job(next(self._numbers), question)
            self._send(job.number, key[0], question)
        self._jobs[key] = job
        job.asked_at, job.paused = time.monotonic(), False
        return job

    def _make_room(self, gm: Hashable) -> bool:
        """Returns whether there is room for one more question."""
        own = [key for key in self._jobs if key[0] == gm]
        if len(own) < MOST_FOR_A_GM and len(self._jobs) < MOST_IN_ALL:
            return True
        for key in own if len(own) >= MOST_FOR_A_GM else list(self._jobs):
            if self._jobs[key].collected or self._jobs[key].is_unasked:
                self._drop(key)
                return True
        return False

    def _drop(self, key: tuple[Hashable, Hashable]) -> None:
        if (job := self._jobs.pop(key, None)) and not job.answer.finished:
            self._send(job.number, key[0], Order.DROP)

    def _send(self, number: int, gm: Hashable, order: Question | Order) -> None:
        if not self.process:
            self._start()
        self._outbox.put(pickle.dumps((number, gm, order)))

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
            for (gm, _), job in self._jobs.items():
                if job.number == number:
                    job.answer = answer
                    if job.is_unasked and not job.paused and not answer.finished:
                        job.paused = True
                        self._send(number, gm, Order.PAUSE)
            self._news.notify_all()


def _write(outbox: SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    """On a thread of its own, so that no request waits on a full pipe."""
    with suppress(OSError), pipe:
        while message := outbox.get():
            pipe.write(message)
            pipe.flush()


forecaster = Forecaster()
