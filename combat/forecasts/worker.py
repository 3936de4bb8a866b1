"""The process that plays forecasts. It reads questions from its input, and ends when that is closed."""

import os
import pickle
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO

from combat.forecasts.questions import Answer, Order, Question
from engine.forecast.study import Study
from engine.forecast.watching import Watch

# In seconds: how long one GM's work runs before the next has a turn, and how often each is told how far it has come.
SLICE = 0.02
BETWEEN_REPORTS = 0.2

# A job's number, its GM, and its question or what to do with it.
Message = tuple[int, Hashable, Question | Order]


class Job:
    def __init__(self, number: int, question: Question) -> None:
        self.number, self.question = number, question
        self.seconds, self.report_at = 0.0, 0.0
        self.work: Study | Watch | None = None
        self.steps: Iterator[None] = iter(())

    def advance(self) -> Answer | None:
        """Works for one slice. Returns an answer if one is due."""
        began, spent_before = time.perf_counter(), time.process_time()
        if not self.work:
            self.work = self.question.work()
            self.steps = self.work.steps()
        paused = any(time.perf_counter() - began > SLICE for _ in self.steps)
        # Time on the processor, so that a busy machine gives its figures later and no rougher.
        self.seconds += time.process_time() - spent_before
        finished = not paused or self.seconds >= self.question.seconds
        if not finished and self.seconds < self.report_at:
            return None
        # More often at first.
        self.report_at = self.seconds + min(self.seconds / 2, BETWEEN_REPORTS)
        return Answer(self.work.report(), finished, self.seconds)


class Rota:
    """Each GM has one slice in turn, however many forecasts they have asked for."""

    def __init__(self) -> None:
        self.jobs: dict[Hashable, deque[Job]] = {}
        # By their numbers.
        self.paused: dict[int, Job] = {}

    def obey(self, number: int, gm: Hashable, order: Question | Order) -> None:
        """An order may come for a job that has finished meanwhile."""
        match order:
            case Question():
                self.add(gm, Job(number, order))
            case Order.PAUSE:
                found = {job.number: job for job in self.jobs.get(gm, ()) if job.number == number}
                self.drop(number)
                self.paused |= found
            case Order.RESUME if number in self.paused:
                self.add(gm, self.paused.pop(number))
            case Order.DROP:
                self.drop(number)

    def add(self, gm: Hashable, job: Job) -> None:
        self.jobs.setdefault(gm, deque()).appendleft(job)

    def drop(self, number: int) -> None:
        self.paused.pop(number, None)
        left = {gm: deque(job for job in jobs if job.number != number) for gm, jobs in self.jobs.items()}
        self.jobs = {gm: jobs for gm, jobs in left.items() if jobs}

    def next(self) -> Job:
        gm = next(iter(self.jobs))
        jobs = self.jobs[gm] = self.jobs.pop(gm)
        jobs.rotate(-1)
        return jobs[-1]


def serve(inbox: SimpleQueue[Message], output: IO[bytes]) -> None:
    rota = Rota()
    while True:
        while not rota.jobs or not inbox.empty():
            rota.obey(*inbox.get())
        job = rota.next()
        try:
            answer = job.advance()
        except Exception:
            # One fight that cannot be played must not end the others.
            traceback.print_exc()
            answer = Answer(finished=True)
        if answer:
            pickle.dump((job.number, answer), output)
            output.flush()
            if answer.finished:
                rota.drop(job.number)


def _listen(inbox: SimpleQueue[Message]) -> None:
    try:
        with suppress(EOFError):
            while True:
                inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        # The server has gone, however it ended.
        os._exit(0)


def main() -> None:
    # Ctrl-C in the terminal is the server's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    inbox: SimpleQueue[Message] = SimpleQueue()
    Thread(target=_listen, args=[inbox], daemon=True).start()
    try:
        serve(inbox, sys.stdout.buffer)
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main()
