"""Sharing a simulation's batches among processes."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice

from fracas.analysis.engine.batch import Runner, Tally
from fracas.core.sheets import Encounter

# A helper takes about half a second to start, so a shorter job than this is done alone.
SECONDS_WORTH_HELP = 1.0
SECONDS_TO_JUDGE = 0.1
SECONDS_A_TASK = 0.05
MOST_WORKERS = 60

_runner: Runner


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_WORKERS)


class Crew:
    """This process, which works too, and the helpers that it starts."""

    def __init__(self, encounter: Encounter, seed: int, fights: int, workers: int | None) -> None:
        self.job = (encounter, seed, fights)
        self.runner = Runner(encounter.fight(), seed, fights)
        self.wanted = workers
        self.helpers = 0
        self.pool: ProcessPoolExecutor | None = None
        self.tasks: dict[Future[Tally], list[int]] = {}

    def tallies(self, stopped: Callable[[], bool]) -> Iterator[Tally]:
        """Every batch's tally, some already added together, in no set order."""
        batches = iter(range(self.runner.batches))
        began = time.perf_counter()
        try:
            for batch in batches:
                started = time.perf_counter()
                yield self.runner.run(batch)
                if stopped():
                    return
                now = time.perf_counter()
                pace, left = now - started + 1e-6, self.runner.batches - batch - 1
                if self.pool is None and left:
                    self._consider_help(now - began, pace * left)
                yield from self._collect([task for task in self.tasks if task.done()])
                self._hand_out(batches, min(int(SECONDS_A_TASK / pace), left // (4 * self.helpers + 1)) or 1)
            yield from self._collect(list(self.tasks))
        finally:
            if self.pool is not None:
                self.pool.shutdown(cancel_futures=True)

    def _consider_help(self, seconds_spent: float, seconds_left: float) -> None:
        pays = seconds_spent > SECONDS_TO_JUDGE and seconds_left > SECONDS_WORTH_HELP
        self.helpers = (self.wanted or (cores() if pays else 1)) - 1
        if self.helpers:
            import cloudpickle

            # Unlike pickle, this sends a user's rule whole, wherever it was defined.
            job = cloudpickle.dumps(self.job)
            context = multiprocessing.get_context("spawn")
            self.pool = ProcessPoolExecutor(self.helpers, context, _start_helper, (job,))

    def _hand_out(self, batches: Iterator[int], share: int) -> None:
        while self.pool and len(self.tasks) < 2 * self.helpers and (task := list(islice(batches, share))):
            try:
                with _holding_back_interrupts():
                    future = self.pool.submit(_run, task)
            except BrokenProcessPool as error:
                self.helpers = 0
                future = Future()
                future.set_exception(error)
            self.tasks[future] = task

    def _collect(self, futures: list[Future[Tally]]) -> Iterator[Tally]:
        for future in futures:
            task = self.tasks.pop(future)
            try:
                yield future.result()
            except BrokenProcessPool:  # A helper was killed. Its batches give the same tallies here.
                yield from map(self.runner.run, task)


@contextmanager
def _holding_back_interrupts() -> Iterator[None]:
    """A helper started in here inherits the mask, so Ctrl-C cannot reach it while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_helper(job: bytes) -> None:
    global _runner
    become_a_helper()
    encounter, seed, fights = pickle.loads(job)
    _runner = Runner(encounter.fight(), seed, fights)


def become_a_helper() -> None:
    """Leaves Ctrl-C to the parent, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batches: list[int]) -> Tally:
    total: Tally = Counter()
    for batch in batches:
        total.update(_runner.run(batch))
    return total
