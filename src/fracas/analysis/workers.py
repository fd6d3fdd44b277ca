"""Sharing fights among processes, here or on a cluster."""

from __future__ import annotations

import logging
import os
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, Self, TypedDict, TypeVar

from cachetools import LRUCache

from fracas.analysis.engine.batch import Runner
from fracas.analysis.local_pool import LocalPool
from fracas.analysis.pool import Pool
from fracas.core.errors import BadInput, Cancelled
from fracas.core.sheets import Encounter

T = TypeVar("T")

# A worker takes about half a second to start, so a shorter job than this is done alone.
SECONDS_WORTH_HELP = 1.0
# A job runs for this long before its length is estimated.
SECONDS_TO_JUDGE = 0.1
# This process plays short pieces, so that it soon notices a stop or a worker's result.
SECONDS_A_PIECE = 0.05
SECONDS_A_WORKERS_PIECE = 0.25
MOST_WORKERS = 60
# A runner's memory grows with its pairs of sheets, since tactics remember something of each pair.
MOST_PAIRS_KEPT = 8000


class How(TypedDict, total=False):
    """How a long job is run. None of it changes the result."""

    workers: int | None
    """1 if left out. None uses every core if that pays."""
    cluster: str | None
    """The address of a Dask scheduler."""
    progress: Callable[[float], None] | None
    """It is told the share that is done, from 0 to 1."""
    stop: threading.Event | None
    notify: Callable[[str], None] | None
    """It is told of a wait or a lost worker. If left out, that is logged as a warning."""


@dataclass(frozen=True)
class Job(Generic[T]):
    """A range of an encounter's fights, and the function that plays and measures them."""

    play: Callable[[Runner, int, range], T]
    encounter: Encounter
    seed: int
    fights: range


class Piece(NamedTuple):
    """Some of the fights of the job with this index."""

    job: int
    fights: range


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_WORKERS)


class Runners(threading.local):
    """This thread's latest runners. Tactics learn as they play, so a kept one is quicker."""

    def __init__(self) -> None:
        self._kept = LRUCache[Hashable, Runner](MOST_PAIRS_KEPT, getsizeof=_pairs_in)

    def get(self, key: Hashable, encounter: Callable[[], Encounter]) -> Runner:
        if key not in self._kept:
            self._kept[key] = runner_for(encounter())
        return self._kept[key]


def _pairs_in(runner: Runner) -> int:
    """Capped, so that a crowd too large for the cache is still kept, alone."""
    return min(len(runner.fight.sheets) ** 2, MOST_PAIRS_KEPT)


_workers_runners = Runners()


class WorkerPool(ExitStack):
    """Shares jobs, in pieces, among processes. This one plays too, unless there is a cluster."""

    def __init__(
        self,
        workers: int | None = 1,
        cluster: str | None = None,
        progress: Callable[[float], None] | None = None,
        stop: threading.Event | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__()
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            raise BadInput(f"The number of workers must be from 1 to {MOST_WORKERS}.")
        self._wanted, self._cluster, self._progress = workers, cluster, progress
        self._stop = stop or threading.Event()
        self._notify = notify or logging.getLogger("fracas").warning
        self._pool: Pool | None = None
        self._began, self._done = time.perf_counter(), 0.0
        self._seconds_a_fight = 0.01
        # Encounters do not hash, so they go by their ids, and are held so that no id is used again.
        self._encounters: dict[int, Encounter] = {}
        self._runners = Runners()
        self._packed = cache(lambda key: _pack(self._encounters[key]))

    def __enter__(self) -> Self:
        if self._cluster:
            from fracas.analysis.cluster import connected

            self._pool = self.enter_context(connected(self._cluster, self._notify))
        return self

    def here(self, job: Job[T]) -> T:
        """Plays a job whole, in this process."""
        self._encounters[id(job.encounter)] = job.encounter
        return job.play(self._runners.get(id(job.encounter), lambda: job.encounter), job.seed, job.fights)

    def complete(self, jobs: Sequence[Job[T]], share: float = 1.0) -> Iterator[tuple[Piece, T]]:
        """Like `run`, but a stop raises `Cancelled`."""
        yield from self.run(jobs, share)
        if self._stop.is_set():
            raise Cancelled("Stopped.")

    def run(self, jobs: Sequence[Job[T]], share: float = 1.0) -> Iterator[tuple[Piece, T]]:
        """Yields the jobs' results in pieces, in no set order.

        `share` is how much of the remaining progress they fill: 0.5 takes a bar from 20% to 60%.
        """
        fights, start = sum(len(job.fights) for job in jobs), self._done
        for piece, result in self._pieces(jobs):
            yield piece, result
            self._done += (1 - start) * share * len(piece.fights) / fights
            if self._progress:
                self._progress(min(self._done, 1.0))

    def _pieces(self, jobs: Sequence[Job[T]]) -> Iterator[tuple[Piece, T]]:
        # We take from the front and workers from the back, so that tactics study few jobs twice.
        queue = deque(Piece(number, job.fights) for number, job in enumerate(jobs) if job.fights)
        tasks: dict[Future[tuple[T, float]], Piece] = {}
        last_result = time.perf_counter()
        while queue or tasks:
            if queue and not self._cluster:
                piece = _cut(queue, int(SECONDS_A_PIECE / self._seconds_a_fight), at_the_back=False)
                job, started = jobs[piece.job], time.perf_counter()
                result = self.here(Job(job.play, job.encounter, job.seed, piece.fights))
                self._note_pace(piece, time.perf_counter() - started)
                yield piece, result
                last_result = time.perf_counter()
            elif self._pool and not wait(tasks, SECONDS_A_PIECE, FIRST_COMPLETED).done:
                self._pool.check_on(time.perf_counter() - last_result)
            if self._stop.is_set():
                return
            if self._pool is None and queue:
                self._consider_help(_fights_in(queue) * self._seconds_a_fight)
            if (pool := self._pool) is None:
                continue
            for future in [each for each in tasks if each.done()]:
                piece = tasks.pop(future)
                if (answer := pool.result(future)) is None:
                    queue.append(piece)
                    continue
                self._note_pace(piece, answer[1])
                yield piece, answer[0]
                last_result = time.perf_counter()
            size = min(
                int(SECONDS_A_WORKERS_PIECE / self._seconds_a_fight), _fights_in(queue) // (4 * pool.size + 1)
            )
            while queue and len(tasks) < 2 * pool.size:
                piece = _cut(queue, size, at_the_back=True)
                tasks[self._hand_out(pool, jobs[piece.job], piece.fights)] = piece

    def _note_pace(self, piece: Piece, seconds: float) -> None:
        """The estimate moves gradually, since an encounter's first fights are far slower than the rest."""
        before = self._seconds_a_fight
        self._seconds_a_fight = min(max(seconds / len(piece.fights), before / 8), before * 2)

    def _consider_help(self, seconds_left: float) -> None:
        spent = time.perf_counter() - self._began
        pays = spent > SECONDS_TO_JUDGE and max(seconds_left, spent) > SECONDS_WORTH_HELP
        if others := (self._wanted or (cores() if pays else 1)) - 1:
            self._pool = self.enter_context(closing(LocalPool(others, self._notify)))

    def _hand_out(self, pool: Pool, job: Job[T], fights: range) -> Future[tuple[T, float]]:
        self._encounters[id(job.encounter)] = job.encounter
        return pool.submit(_play, job.play, self._packed(id(job.encounter)), job.seed, fights)


def _fights_in(queue: deque[Piece]) -> int:
    return sum(len(piece.fights) for piece in queue)


def _cut(queue: deque[Piece], size: int, at_the_back: bool) -> Piece:
    job, fights = queue.pop() if at_the_back else queue.popleft()
    size = max(size, 1)
    if len(fights) > size:
        (queue.append if at_the_back else queue.appendleft)(Piece(job, fights[size:]))
    return Piece(job, fights[:size])


def runner_for(encounter: Encounter) -> Runner:
    return Runner(encounter.fight(), encounter.sides.index(encounter.heroes_side))


def _pack(encounter: Encounter) -> bytes:
    import cloudpickle

    # Unlike pickle, this sends a user's rule whole, wherever it was defined.
    packed: bytes = cloudpickle.dumps(encounter)
    return packed


def _play(play: Callable[[Runner, int, range], Any], packed: bytes, seed: int, fights: range) -> Any:
    runner, started = _workers_runners.get(packed, lambda: pickle.loads(packed)), time.perf_counter()
    return play(runner, seed, fights), time.perf_counter() - started
