"""Rolls: some dice, and what is read from them."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import prod
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.errors import TooBig

MOST_COMBINATIONS: Final = 1 << 62
LONGEST_LOOKUP: Final = 4096


@final
class Roll:
    """Dice with a reading, such as a color, a sum or the highest die.

    The faces are folded into a total by `combine`, from `start`, and `read` turns that total into
    the reading. Exact odds branch on readings, so ask for no finer a reading than the rule needs.

    Each combination of faces has a ticket, numbered from 0 in order of reading. A simulation draws
    one ticket and looks up its reading; a narrated fight draws the same ticket and shows its faces.
    """

    def __init__(
        self,
        sides: Sequence[int],
        read: Callable[[Any], int] = int,
        *,
        combine: Callable[[Any, int], Any] = operator.add,
        start: Any = 0,
        names: Mapping[str, int] | None = None,
        plain_hit: int | None = None,
        about: str = "",
        called: str = "",
    ) -> None:
        if prod(sides) > MOST_COMBINATIONS:
            raise TooBig(f"{len(sides)} dice are too many for one roll.")
        ways = _ways_to_each_total(sides, combine, start)
        totals = sorted(ways[-1], key=read)
        weights: dict[int, int] = {}
        for total in totals:
            reading = read(total)
            weights[reading] = weights.get(reading, 0) + ways[-1][total]
        short = prod(sides) <= LONGEST_LOOKUP

        self.sides: Final = tuple(sides)
        self.is_a_sum: Final = read is int and combine is operator.add and not start
        self.size: Final[i64] = prod(sides)
        self.readings: Final = vec[i64](list(weights))
        self.weights: Final = vec[i64](list(weights.values()))
        # Readings that a GM can give by name in place of the faces.
        self.names: Final = dict(names or {})
        # On an attack roll, the reading to use when the GM gives only the damage.
        self.plain_hit: Final = plain_hit
        # What a person needs to know before rolling, such as the thresholds.
        self.about: Final = about
        self._called: Final = called
        self._by_ticket: Final = vec[i64]([r for r, n in weights.items() if short for _ in range(n)])
        self._read: Final = read
        self._combine: Final = combine
        self._start: Final = start
        self._ways: Final = ways
        self._totals: Final = totals

    @property
    def dice(self) -> str:
        """The dice as players write them: "d100", "3d6", "d8 & d6", "a card"."""
        if self._called:
            return self._called
        counts = Counter(self.sides)
        return " & ".join(f"{n if n > 1 else ''}d{sides}" for sides, n in counts.items())

    def read(self, faces: Sequence[int]) -> i64:
        total = self._start
        for face in faces:
            total = self._combine(total, face)
        return self._read(total)

    def reading_of(self, ticket: i64) -> i64:
        if ticket < len(self._by_ticket):
            return self._by_ticket[ticket]
        place: i64 = 0
        while ticket >= self.weights[place]:
            ticket -= self.weights[place]
            place += 1
        return self.readings[place]

    def faces_of(self, ticket: int) -> tuple[int, ...]:
        total, ticket = _pick([(total, self._ways[-1][total]) for total in self._totals], ticket)
        faces: list[int] = []
        for die in reversed(range(len(self.sides))):
            routes = [
                ((before, face), ways)
                for before, ways in self._ways[die].items()
                for face in range(1, self.sides[die] + 1)
                if self._combine(before, face) == total
            ]
            (total, face), ticket = _pick(routes, ticket)
            faces.insert(0, face)
        return tuple(faces)


def _ways_to_each_total(
    sides: Sequence[int], combine: Callable[[Any, int], Any], start: Any
) -> list[dict[Any, int]]:
    """After none, one, two and so on of the dice, how many combinations give each total."""
    layers: list[dict[Any, int]] = [{start: 1}]
    for die in sides:
        layer: dict[Any, int] = {}
        for before, ways in layers[-1].items():
            for face in range(1, die + 1):
                total = combine(before, face)
                layer[total] = layer.get(total, 0) + ways
        layers.append(layer)
    return layers


def _pick(weighted: Sequence[tuple[Any, int]], ticket: int) -> tuple[Any, int]:
    """The entry that holds the ticket, and the ticket's place within that entry."""
    for entry, weight in weighted:
        if ticket < weight:
            return entry, ticket
        ticket -= weight
    raise IndexError("no such ticket")


@cache
def summed(count: int, sides: int) -> Roll:
    """Like dice, added up: `summed(3, 6)` is 3d6."""
    return Roll([sides] * count)
