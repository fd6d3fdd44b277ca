"""Odds and forecasts, worked out in other processes so that the table never waits for them."""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, lru_cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import cloudpickle

from fracas.analysis.workers import become_a_helper
from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import FracasError
from fracas.play.live import LiveFight
from fracas.play.storage.saves import Saves

T = TypeVar("T")
_saves: Callable[[], Saves]


def _start(folder: Path, own_rules: bytes, niceness: int) -> None:
    global _saves
    become_a_helper(niceness)
    # Opened on first use, where a locked database costs one answer and not the process.
    _saves = cache(partial(Saves, folder, pickle.loads(own_rules)))


@lru_cache(maxsize=2)
def _fight(name: str, id: int) -> LiveFight:
    return _saves().open(name)


def _look(name: str, id: int, head: int, at: Callable[[LiveFight], T]) -> T | None:
    try:
        live = _fight(name, id)
        live.catch_up()
        return at(live) if live.head == head else None
    except FracasError:
        return None


class BackgroundAnalyst:
    """One process, which reads the saved fight for itself and keeps what its tactics have learned."""

    def __init__(self, folder: Path, own_rules: Sequence[type[HouseRule]], niceness: int) -> None:
        self._arguments = folder, cloudpickle.dumps(own_rules), niceness
        self._pool: ProcessPoolExecutor | None = None

    async def look(self, name: str, id: int, head: int, at: Callable[[LiveFight], T]) -> T | None:
        """None if the fight has moved on."""
        self._pool = self._pool or ProcessPoolExecutor(1, get_context("spawn"), _start, self._arguments)
        try:
            return await asyncio.wrap_future(self._pool.submit(_look, name, id, head, at))
        except BrokenProcessPool:
            self._pool = None
            return None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
