"""A Dask cluster as a pool of workers. Dask itself reruns the tasks of a worker that is lost."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, TypeVar

from fracas.analysis.pool import ClusterLost
from fracas.core.errors import BadInput

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

SECONDS_TO_CONNECT = 10.0
SECONDS_TO_CLOSE = 2.0
SECONDS_BETWEEN_CHECKS = 2.0
SECONDS_FOR_A_WORKER = 20.0
SECONDS_BEFORE_SAYING = 10.0
# Longer than the five minutes after which Dask gives a silent worker's tasks to another.
SECONDS_FOR_A_RESULT = 360.0


class Cluster:
    """The `Pool` of one job on a Dask cluster. It raises `ClusterLost` if the job cannot go on."""

    def __init__(self, client: Client, address: str, notify: Callable[[str], None]) -> None:
        self._client, self._address, self._notify = client, address, notify
        self._executor = client.get_executor(pure=False)
        self._checked = self._had_workers = time.perf_counter()
        self._said = ""
        self.size = self._threads()
        if not self.size:
            raise BadInput(f"The cluster at {address} has no workers.")
        self._check_versions()

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        try:
            task: Future[T] = self._executor.submit(work, *arguments)
        except Exception:  # Older versions of Dask have no class of error for a client that is closed.
            if self._client.status == "running":
                raise
            raise self._scheduler_lost() from None
        return task

    def result(self, task: Future[T]) -> T:
        from distributed import KilledWorker

        self._had_workers, self._said = time.perf_counter(), ""
        try:
            return task.result()
        except (CancelledError, ConnectionError):
            raise self._scheduler_lost() from None
        except KilledWorker:
            raise ClusterLost(
                f"The workers at {self._address} keep dying on these fights, perhaps for lack of memory."
            ) from None
        except ImportError as error:
            raise ClusterLost(f"A worker at {self._address} cannot play these fights: {error}.") from None

    def check_on(self, seconds_silent: float) -> None:
        now = time.perf_counter()
        if min(seconds_silent, now - self._checked) < SECONDS_BETWEEN_CHECKS:
            return
        self._checked, cluster = now, f"The cluster at {self._address}"
        if not self._threads():
            if now - self._had_workers > SECONDS_FOR_A_WORKER:
                raise ClusterLost(f"{cluster} has had no workers for {SECONDS_FOR_A_WORKER:g} seconds.")
            self._say(
                f"{cluster} has no workers left. Waiting up to {SECONDS_FOR_A_WORKER:g} seconds for one."
            )
            return
        self._had_workers = now
        if seconds_silent > SECONDS_FOR_A_RESULT:
            raise ClusterLost(f"{cluster} has finished no fight in {SECONDS_FOR_A_RESULT:g} seconds.")
        if seconds_silent > SECONDS_BEFORE_SAYING:
            self._say(
                f"{cluster} is busy or stuck. Waiting up to {SECONDS_FOR_A_RESULT:g} seconds for a fight."
            )

    def _say(self, news: str) -> None:
        if news != self._said:
            self._notify(news)
        self._said = news

    def _threads(self) -> int:
        # While a client reconnects its `scheduler` is None, and once it gives up it can ask nothing.
        if self._client.status != "running" or (scheduler := self._client.scheduler) is None:
            raise self._scheduler_lost()
        try:
            return sum(self._client.sync(scheduler.ncores, callback_timeout=SECONDS_TO_CONNECT).values())
        except OSError:
            raise self._scheduler_lost() from None

    def _check_versions(self) -> None:
        try:
            theirs = self._client.run(
                version, "fracas", on_error="return", callback_timeout=SECONDS_TO_CONNECT
            )
        except OSError:
            raise BadInput(f"A worker of the cluster at {self._address} does not answer.") from None
        if others := [worker for worker, found in theirs.items() if found != version("fracas")]:
            raise BadInput(f"Install Fracas {version('fracas')} on the cluster's worker {others[0]}.")

    def _scheduler_lost(self) -> ClusterLost:
        return ClusterLost(f"The Dask scheduler at {self._address} was lost.")


@contextmanager
def connected(address: str, notify: Callable[[str], None]) -> Iterator[Cluster]:
    try:
        from distributed import Client
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise BadInput(
            "A cluster needs Dask. Install Fracas with its extra: pip install '.[cluster]'"
        ) from None
    # Dask logs a traceback for each connection that breaks.
    with silence_logging_cmgr(logging.CRITICAL + 1):
        try:
            client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            yield Cluster(client, address, notify)
        finally:
            with suppress(OSError):  # The scheduler may be gone already.
                client.close(timeout=SECONDS_TO_CLOSE)
