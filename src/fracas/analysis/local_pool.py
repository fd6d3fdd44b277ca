"""Sharing a job with other processes on this machine. Losing them costs only time."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from fracas.analysis.process_pool import ProcessPool, WorkerLost

T = TypeVar("T")

# A task is cut to take a quarter of a second, but one fight of a great crowd can take much longer.
SECONDS_TO_ANSWER = 60.0
SECONDS_BEFORE_SAYING = 10.0


class LocalPool:
    """The `Pool` of one job on this machine. If a worker dies or hangs, the job goes on without any."""

    def __init__(self, size: int, notify: Callable[[str], None]) -> None:
        self.size, self._notify = size, notify
        self._processes = ProcessPool(size)
        self._has_said_it_waits = False

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        return self._processes.submit(work, *arguments)

    def result(self, task: Future[T]) -> T | None:
        try:
            return task.result()
        except WorkerLost:
            if self.size:
                self._notify(
                    "A worker process was lost. The job goes on in one process, with the same result."
                )
            self.size = 0
            return None

    def check_on(self, seconds_silent: float) -> None:
        if seconds_silent > SECONDS_TO_ANSWER:
            self.close()
        elif seconds_silent > SECONDS_BEFORE_SAYING and not self._has_said_it_waits:
            self._has_said_it_waits = True
            self._notify(f"Waiting up to {SECONDS_TO_ANSWER:g} seconds for a worker process to answer.")

    def close(self) -> None:
        self._processes.close()
