"""What `WorkerPool` needs of other processes, whether on this machine or on a cluster."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from fracas.core.errors import FracasError

T = TypeVar("T")


class ClusterLost(FracasError):
    """The cluster can play no more fights."""


class Pool(Protocol):
    """Other processes that take tasks, and that never keep the caller waiting for ever."""

    size: int
    """How many tasks it can run at once."""

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]: ...

    def result(self, task: Future[T]) -> T | None:
        """The result of a finished task. None means that it was lost, and the caller must play it again."""

    def check_on(self, seconds_silent: float) -> None:
        """Called again and again while no result comes. In the end it must fail the tasks, or raise."""
