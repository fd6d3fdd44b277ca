"""What a crew needs of its helpers, wherever they run."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from fracas.core.errors import FracasError

T = TypeVar("T")


class ClusterLost(FracasError):
    """The cluster can play no more fights."""


class Pool(Protocol):
    size: int
    """How many tasks it can run at once."""

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]: ...

    def result(self, task: Future[T]) -> T | None:
        """For a task that is done. None means that it was lost, and the caller must do it."""

    def check_on(self, seconds_silent: float) -> None:
        """Called while the caller has nothing to do but wait. It sees to it that the wait ends."""
