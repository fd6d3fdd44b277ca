"""The tables that find where a fight can lead."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.analysis.engine.packing import Packer
from fracas.core.engine.dice import Roll
from fracas.core.engine.explorer import Explorer
from fracas.core.engine.fight import Fight
from fracas.core.engine.participant import Participant
from fracas.core.engine.seeded import generator
from fracas.core.engine.table import Table

Waypoint = tuple[bytes, object]
"""The state where the rules `sum_up`, and their gist."""


@final
class Surveyor(Explorer):
    """A path ends at the first waypoint that it comes to. Exploring from one replays the rolls to it."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.sums_up = True
        self._fight: Final = fight
        self._packer: Final = Packer()
        self._starts_at_a_waypoint = False
        self._has_summed_up = False
        self.waypoint: Waypoint | None = None
        self._chance_of_waypoint = 0.0

    def start_after(self, route: vec[i64] | None) -> None:
        """From the waypoint that these rolls lead to or, with None, from the start of the step."""
        self._starts_at_a_waypoint = route is not None
        if route is not None:
            self._tried, self._widths = route[:], vec[i64]([0] * len(route))

    def route(self) -> vec[i64]:
        return self._tried[:]

    def next_path(self) -> bool:
        self.waypoint, self._has_summed_up = None, False
        return super().next_path()

    def _branch(self, width: i64) -> i64:
        """Past a waypoint, the step only has to come to an end."""
        return super()._branch(width) if self.waypoint is None else i64(0)

    def sum_up(self, gist: object) -> None:
        """Only a step's first counts."""
        if self._has_summed_up:
            return
        self._has_summed_up = True
        if self._starts_at_a_waypoint:
            self.ways = self.out_of = 1
        else:
            self.waypoint = (self._packer.state_of(self._fight), gist)
            self._chance_of_waypoint = self.ways / self.out_of

    def chance(self) -> float:
        return self.ways / self.out_of if self.waypoint is None else self._chance_of_waypoint


@final
class Wanderer(Table):
    """Takes each reading as often as any other, and so reaches the rare states too."""

    def __init__(self) -> None:
        super().__init__(False)
        self._random: Final = generator()

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        return roll.readings[self._random.randrange(len(roll.readings))]
