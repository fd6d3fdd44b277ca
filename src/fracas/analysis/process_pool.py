"""The one way that Fracas starts other processes: for simulations, the table's odds and the browser's lab."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from fracas.core.garbage import collect_seldom

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

T = TypeVar("T")

WORKERS_ENVIRONMENT = {
    # loky would take what tactics have learned for a leak, and restart the worker.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",
    # Workers are killed when they are done with, which must not lose what a user's rule has printed.
    "PYTHONUNBUFFERED": "1",
}


class WorkerLost(Exception):
    """A task has no result, because its process died, was closed or could not start."""


class ProcessPool:
    """Worker processes that start with the first task, and start again with the next if one is lost.

    They leave Ctrl-C to their parent, and never outlive it. Tasks are sent by cloudpickle.
    """

    def __init__(self, size: int = 1, niceness: int = 0) -> None:
        self._size, self._niceness = size, niceness
        self._executor: Executor | None = None
        self._to_close = ExitStack()
        self._lock = threading.RLock()

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        """The future cannot be cancelled. It raises what `work` raised, or `WorkerLost`."""
        task: Future[T] = Future()
        task.set_running_or_notify_cancel()
        try:
            with self._lock:
                self._send(work, *arguments).add_done_callback(partial(_pass_outcome, to=task))
        except OSError as error:  # The system has no room for another process.
            self.close()
            task.set_exception(WorkerLost(error))
        return task

    def close(self) -> None:
        """Kills the workers, even one that hangs. Their unfinished tasks are lost."""
        with self._lock:
            self._executor = None
            self._to_close.close()

    def _send(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        if self._executor is not None:
            with suppress(BrokenExecutor):
                return self._executor.submit(work, *arguments)
        self.close()
        self._executor = self._new_executor()
        with _holding_back_interrupts():  # The first task starts the processes.
            return self._executor.submit(work, *arguments)

    def _new_executor(self) -> Executor:
        from loky import ProcessPoolExecutor  # Slow to import, and a short job needs no other process.

        # Nothing is sent down this pipe. Workers see its end when this process closes it, or dies.
        watched, held = multiprocessing.Pipe(duplex=False)
        self._to_close.enter_context(watched)
        self._to_close.enter_context(held)
        executor = ProcessPoolExecutor(
            self._size,
            initializer=_set_up_worker,
            initargs=(watched, self._niceness),
            env=WORKERS_ENVIRONMENT,
        )
        self._to_close.callback(executor.shutdown, kill_workers=True)
        return cast("Executor", executor)


def _pass_outcome(done: Future[T], to: Future[T]) -> None:
    from loky.process_executor import ShutdownExecutorError

    error = done.exception()
    if error is None:
        to.set_result(done.result())
    elif isinstance(error, BrokenExecutor | ShutdownExecutorError):
        to.set_exception(WorkerLost(error))
    else:
        to.set_exception(error)


@contextmanager
def _holding_back_interrupts() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot reach it while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # It would start with the first worker, and starting it lifts the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_up_worker(parent: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()


def _leave_with(parent: Connection) -> None:
    with suppress(EOFError, OSError):
        parent.recv_bytes()
    os._exit(1)
