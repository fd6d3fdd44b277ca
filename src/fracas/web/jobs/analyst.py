"""Odds and forecasts, worked out in other processes so that the table never waits for them."""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import cloudpickle

from fracas.analysis.process_pool import ProcessPool, WorkerLost
from fracas.core.engine.house_rule import HouseRule
from fracas.core.errors import FracasError
from fracas.play.live import LiveFight
from fracas.play.storage.saves import Saves

T = TypeVar("T")


class _SavesAddress(NamedTuple):
    """What another process needs to open the server's saves."""

    folder: Path
    packed_rules: bytes


class BackgroundAnalyst:
    """One process, which reads the saved fight for itself and keeps what its tactics have learned."""

    def __init__(self, folder: Path, own_rules: Sequence[type[HouseRule]], niceness: int) -> None:
        self._saves = _SavesAddress(folder, cloudpickle.dumps(own_rules))
        self._process = ProcessPool(niceness=niceness)

    async def look(self, name: str, id: int, head: int, at: Callable[[LiveFight], T]) -> T | None:
        """What `at` makes of the fight. None if `head` is no longer its latest entry, or the process died."""
        try:
            return await asyncio.wrap_future(self._process.submit(_look, self._saves, name, id, head, at))
        except WorkerLost:
            return None

    def close(self) -> None:
        self._process.close()


def _look(saves: _SavesAddress, name: str, id: int, head: int, at: Callable[[LiveFight], T]) -> T | None:
    try:
        live = _open_fight(saves, name, id)
        live.catch_up()
        return at(live) if live.head == head else None
    except FracasError:
        return None


@lru_cache(maxsize=2)
def _open_fight(saves: _SavesAddress, name: str, id: int) -> LiveFight:
    """The id is part of the cache's key, since a new fight may take a deleted one's name."""
    return _open_saves(saves).open(name)


@cache
def _open_saves(address: _SavesAddress) -> Saves:
    return Saves(address.folder, pickle.loads(address.packed_rules))
