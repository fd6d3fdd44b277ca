"""The map: named areas, and the unnamed spots on the way between them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

UNREACHED: Final[i64] = -1


@final
class Ground:
    """Spots are one area apart. The named areas are the first of them."""

    def __init__(self, areas: list[str], paths: list[tuple[int, int, int]]) -> None:
        names = list(areas)
        neighbors: list[list[int]] = [[] for _ in areas]
        for start, end, length in paths:
            between = list(range(len(names), len(names) + length - 1))
            names += [
                f"{n + 1} of the {length} areas from {areas[start]} to {areas[end]}"
                for n in range(length - 1)
            ]
            neighbors += [[] for _ in between]
            for here, there in zip([start, *between], [*between, end], strict=True):
                neighbors[here].append(there)
                neighbors[there].append(here)
        self.areas: Final[i64] = len(areas)
        self.names: Final = names
        self.neighbors: Final = neighbors
        self.distances: Final = vec[vec[i64]](
            [_distances_from(spot, neighbors) for spot in range(len(names))]
        )

    def toward(self, here: i64, goal: i64) -> i64:
        """The next spot on a shortest way."""
        for spot in self.neighbors[here]:
            if self.distances[goal][spot] < self.distances[goal][here]:
                return spot
        return here


def _distances_from(start: int, neighbors: list[list[int]]) -> vec[i64]:
    distances = vec[i64]([UNREACHED] * len(neighbors))
    distances[start] = 0
    reached = [start]
    for here in reached:
        for there in neighbors[here]:
            if distances[there] == UNREACHED:
                distances[there] = distances[here] + 1
                reached.append(there)
    return distances
