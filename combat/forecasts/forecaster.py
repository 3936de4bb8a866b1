"""Shares the machine's cores among the questions that someone is waiting for. Each worker has a thread here."""

import os
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from math import inf
from threading import Condition, RLock, Thread, current_thread
from typing import Any

from combat.forecasts.jobs import Job
from combat.forecasts.questions import Answer, Question
from combat.forecasts.worker import Played, Worker

# In seconds. A page that is open asks several times in one, so work that nobody asks after for longer waits.
LONGEST_UNASKED = 5
# In seconds. Then a worker ends, and gives its memory back.
LONGEST_IDLE = 600
# How many subjects are kept, with their answers, when nobody asks after them any more.
MOST_KEPT = 200


def cores() -> int:
    """Returns how many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class _Subject:
    """What one page wants to know."""

    gm: Hashable
    jobs: list[Job[Any]] = field(default_factory=list)
    wanted_until: float = 0

    @property
    def is_wanted(self) -> bool:
        return time.monotonic() < self.wanted_until

    def ready_jobs(self) -> list[Job[Any]]:
        return [job for job in self.jobs if job.has_more] if self.is_wanted else []

    def job_for(self, question: Question[Any]) -> Job[Any]:
        return next((job for job in self.jobs if job.question == question), None) or Job(question)


class Forecaster:
    def __init__(self, most_workers: int, longest_play: float = inf) -> None:
        """A question is given up once one of its plays has taken `longest_play` seconds on the processor."""
        self.most_workers, self.longest_play = most_workers, longest_play
        self.workers: dict[Thread, Worker] = {}
        self._threads: set[Thread] = set()
        self._idle_threads = 0
        self._closed = False
        # By GM and subject, with the one that was asked last at the end.
        self._subjects: dict[tuple[Hashable, Hashable], _Subject] = {}
        # The seconds that each GM has had, and those of the one who was served last.
        self._seconds_of: defaultdict[Hashable, float] = defaultdict(float)
        self._par = 0.0
        self._lock = RLock()
        self._new_work, self._new_answers = Condition(self._lock), Condition(self._lock)

    def ask(
        self,
        gm: Hashable,
        subject: Hashable,
        questions: Sequence[Question[Any]],
        *,
        wait: float | None = 0,
        until: Callable[[list[Answer[Any]]], object] = lambda answers: False,
    ) -> list[Answer[Any]]:
        """Returns what is known of each so far.

        Those that were asked on this subject last time go on from where they are, and any that are left out now are
        dropped. It waits up to `wait` seconds, or without end for None, `until` the answers will do or are finished.
        """
        with self._lock:
            asked = self._take_up(gm, subject, questions)
            jobs = asked.jobs
            asked.wanted_until = inf if wait is None else time.monotonic() + wait + LONGEST_UNASKED
            self._call_a_worker()

            def will_do() -> object:
                is_replaced = any(job not in asked.jobs for job in jobs)
                return is_replaced or all(job.finished for job in jobs) or until([job.answer for job in jobs])

            self._new_answers.wait_for(will_do, wait)
            asked.wanted_until = time.monotonic() + LONGEST_UNASKED
            return [job.answer for job in jobs]

    def close(self) -> None:
        """Ends the workers now. They also end by themselves with this process."""
        with self._lock:
            self._closed = True
            self._new_work.notify_all()
            threads = list(self._threads)
            for worker in self.workers.values():
                worker.process.kill()
        for thread in threads:
            thread.join()

    def _take_up(self, gm: Hashable, subject: Hashable, questions: Sequence[Question[Any]]) -> _Subject:
        asked = self._subjects.pop((gm, subject), None) or _Subject(gm)
        asked.jobs = [asked.job_for(question) for question in questions]
        for key in [key for key, each in self._subjects.items() if not each.is_wanted][:-MOST_KEPT]:
            del self._subjects[key]
        self._subjects[gm, subject] = asked
        # Time in which a GM asked for nothing is not saved up.
        self._seconds_of[gm] = max(self._seconds_of[gm], self._par)
        return asked

    def _ready(self) -> list[tuple[Hashable, Job[Any]]]:
        return [(each.gm, job) for each in self._subjects.values() for job in each.ready_jobs()]

    def _call_a_worker(self) -> None:
        """Wakes or starts one, if there is work. It calls the next in its turn."""
        if not self._ready():
            return
        if self._idle_threads:
            self._new_work.notify()
        elif len(self._threads) < self.most_workers:
            thread = Thread(target=self._work, name="forecast", daemon=True)
            thread.start()
            self._threads.add(thread)

    def _work(self) -> None:
        while turn := self._next_turn():
            gm, job, numbers = turn
            played = self._play(job, numbers)
            with self._lock:
                job.take(numbers, played)
                self._seconds_of[gm] += played.seconds if played else 0
                self._new_answers.notify_all()
        self._end_worker()

    def _next_turn(self) -> tuple[Hashable, Job[Any], range] | None:
        """It goes to the GM who has had the least time, and to the first of their jobs. None ends the thread."""
        with self._lock:
            self._idle_threads += 1
            self._new_work.wait_for(lambda: self._closed or self._ready(), LONGEST_IDLE)
            self._idle_threads -= 1
            if self._closed or not (ready := self._ready()):
                self._threads.remove(current_thread())
                return None
            gm, job = min(ready, key=lambda each: (self._seconds_of[each[0]], each[1].rank))
            self._par = self._seconds_of[gm]
            numbers = job.count.hand_out()
            self._call_a_worker()
            return gm, job, numbers

    def _play(self, job: Job[Any], numbers: range) -> Played | None:
        """Has this thread's worker play them. It starts one if it has none that lives."""
        try:
            task = job.task(numbers, self.longest_play)
            worker = self.workers.get(current_thread())
            if not (worker and worker.is_alive):
                self._end_worker()
                worker = Worker()
                with self._lock:
                    self.workers[current_thread()] = worker
            if not (played := worker.play(task)):
                self._end_worker()
        except Exception:
            # The work cannot be pickled, or the system has no room for another process.
            traceback.print_exc()
            return Played(failed=True)
        return played

    def _end_worker(self) -> None:
        with self._lock:
            worker = self.workers.pop(current_thread(), None)
        if worker:
            worker.end()
