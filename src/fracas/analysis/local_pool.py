"""Helper processes on this machine. Losing them costs only time."""

from __future__ import annotations

import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# A task is cut to take a quarter of a second, but one fight of a great crowd can take much longer.
SECONDS_TO_ANSWER = 60.0
SECONDS_TO_LEAVE = 5.0
SECONDS_BEFORE_SAYING = 10.0


class LocalPool:
    def __init__(self, size: int, start: Callable[[], None], notify: Callable[[str], None]) -> None:
        self.size, self._notify = size, notify
        self._executor = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), start)
        self._has_said_it_waits = False

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        try:
            with _holding_back_interrupts():
                return self._executor.submit(work, *arguments)
        except (BrokenProcessPool, OSError):  # The system may have no room for another process.
            failed: Future[T] = Future()
            failed.set_exception(BrokenProcessPool())
            return failed

    def result(self, task: Future[T]) -> T | None:
        try:
            return task.result()
        except BrokenProcessPool:
            if self.size:
                self._notify(
                    "A worker process was lost. The job goes on in one process, with the same result."
                )
            self.size = 0
            return None

    def check_on(self, seconds_silent: float) -> None:
        if seconds_silent > SECONDS_TO_ANSWER:
            self._kill()
        elif seconds_silent > SECONDS_BEFORE_SAYING and not self._has_said_it_waits:
            self._has_said_it_waits = True
            self._notify(f"Waiting up to {SECONDS_TO_ANSWER:g} seconds for a worker process to answer.")

    def close(self) -> None:
        deadline = threading.Timer(SECONDS_TO_LEAVE, self._kill)
        deadline.start()
        try:
            self._executor.shutdown(cancel_futures=True)
        finally:
            deadline.cancel()

    def _kill(self) -> None:
        # The executor has no public way to do this before Python 3.14.
        for process in list((self._executor._processes or {}).values()):
            process.kill()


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
