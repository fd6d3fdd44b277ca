"""The table that finds where one step of a fight can lead."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from fracas.analysis.engine.packing import Packer
from fracas.analysis.engine.pile import Pile
from fracas.core.engine.explorer import Explorer
from fracas.core.engine.fight import Fight

DIRECT: Final[i64] = 0


@final
class Surveyor(Explorer):
    """Paths that the rules `sum_up` alike share a funnel, beyond which only the first is followed."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight: Final = fight
        self._packer: Final = Packer()
        self._pile: Final = Pile()
        self._funnels: Final[dict[tuple[int, bytes], int]] = {}
        self._funnel_chances = vec[float]([1.0])
        self._funnel: i64 = DIRECT
        self._has_summed_up = False
        self.is_a_repeat = False
        # For each path that was followed to its end: its funnel, its chance from there, and its state.
        self._ends_funnel = vec[i64]()
        self._ends_chance = vec[float]()
        self._ends_state = vec[i64]()

    def next_path(self) -> bool:
        self._has_summed_up = self.is_a_repeat = False
        return super().next_path()

    def _branch(self, width: i64) -> i64:
        return i64(0) if self.is_a_repeat else super()._branch(width)

    def sum_up(self, gist: i64) -> None:
        if self._has_summed_up:
            return
        self._has_summed_up = True
        if self._turning < self._depth:
            key = (int(gist), self._packer.state_of(self._fight))
            self.is_a_repeat = key in self._funnels
            if not self.is_a_repeat:
                self._funnels[key] = len(self._funnel_chances)
                self._funnel_chances = append(self._funnel_chances, 0.0)
            self._funnel = self._funnels[key]
            self._funnel_chances[self._funnel] += self.ways / self.out_of
        self.ways = self.out_of = 1

    def arrive_at(self, state: i64) -> None:
        self._ends_funnel = append(self._ends_funnel, self._funnel if self._has_summed_up else DIRECT)
        self._ends_chance = append(self._ends_chance, self.ways / self.out_of)
        self._ends_state = append(self._ends_state, state)

    def take_ends(self) -> tuple[vec[i32], vec[float]]:
        """After the last path: each state that was arrived at, and its chance."""
        for end in range(len(self._ends_state)):
            chance = self._funnel_chances[self._ends_funnel[end]] * self._ends_chance[end]
            self._pile.add(self._ends_state[end], chance)
        self._ends_funnel, self._ends_chance, self._ends_state = vec[i64](), vec[float](), vec[i64]()
        self._funnels.clear()
        self._funnel_chances = vec[float]([1.0])
        return self._pile.take()
