"""Chances heaped on a few of very many states."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, i64


@final
class Pile:
    def __init__(self) -> None:
        # Those with any chance, in the order in which they came.
        self.states = vec[i32]()
        self._chances = vec[float]()

    def add(self, state: i64, chance: float) -> None:
        while state >= len(self._chances):
            self._chances = append(self._chances, 0.0)
        if self._chances[state] == 0.0 and chance > 0.0:
            self.states = append(self.states, i32(state))
        self._chances[state] += chance

    def take(self) -> tuple[vec[i32], vec[float]]:
        """Empties the pile, and gives its states with their chances."""
        count = len(self.states)
        states, chances = vec[i32]([0] * count), vec[float]([0.0] * count)
        for place in range(count):
            state = i64(self.states[place])
            states[place], chances[place] = i32(state), self._chances[state]
            self._chances[state] = 0.0
        self.states = vec[i32]()
        return states, chances
