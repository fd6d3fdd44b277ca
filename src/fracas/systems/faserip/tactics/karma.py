"""When Karma is worth spending."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.systems.faserip.engine.feats import LEAST_KARMA
from fracas.systems.faserip.engine.tables.columns import IMPOSSIBLE, Column
from fracas.systems.faserip.engine.tables.ranks import NAMES

UNKNOWN: Final[i64] = -1
NEVER: Final[i64] = 1 << 40

# How much Karma a fighter would give to gain one turn, by its standing order.
KARMA_FOR_A_TURN: Final = {"save": 1.0, "": 20.0, "spend": 300.0}


@final
class Stakes:
    """What each color of one roll is worth, in Karma."""

    def __init__(self, turns: list[float], karma_for_a_turn: float) -> None:
        self._worth: Final = vec[float]([each * karma_for_a_turn for each in turns])
        # The least Karma with which announcing pays: by rank, and for rolls that a house rule changes.
        self._least_purse: Final = vec[i64]([UNKNOWN] * len(NAMES))
        self._least_on_others: Final[dict[tuple[Column, int], int]] = {}

    def payment(self, column: Column, face: i64, purse: i64) -> i64:
        best: i64 = LEAST_KARMA
        for color in range(column.color(face + LEAST_KARMA) + 1, IMPOSSIBLE):
            cost = column.lowest(color) - face
            if cost <= min(purse, 100 - face) and self._net(column, face, cost) > self._net(
                column, face, best
            ):
                best = cost
        return best

    def _net(self, column: Column, face: i64, paid: i64) -> float:
        return self._worth[column.color(min(face + paid, 100))] - float(paid)

    def pays(self, column: Column, added: i64, purse: i64) -> bool:
        if added or not column.is_printed:
            key = (column, int(added))
            if key not in self._least_on_others:
                self._least_on_others[key] = self._find_least_purse(column, added)
            return purse >= self._least_on_others[key]
        if self._least_purse[column.rank] == UNKNOWN:
            self._least_purse[column.rank] = self._find_least_purse(column, 0)
        return purse >= self._least_purse[column.rank]

    def _find_least_purse(self, column: Column, added: i64) -> i64:
        if not self._pays_on_average(column, added, 100):
            return NEVER
        purse: i64 = LEAST_KARMA
        while not self._pays_on_average(column, added, purse):
            purse += 5
        return purse

    def _pays_on_average(self, column: Column, added: i64, purse: i64) -> bool:
        gain = 0.0
        for natural in range(1, 101):
            face = min(max(natural + added, 1), 100)
            gain += self._net(column, face, self.payment(column, face, purse)) - self._net(column, face, 0)
        return gain > 0


@final
class Thrift:
    """One attitude to Karma, and the stakes of the rolls that are the same for everyone."""

    def __init__(self, order: str) -> None:
        rate = KARMA_FOR_A_TURN[order]
        self.karma_for_a_turn: Final = rate
        self.stun: Final = Stakes([-3.4, -1.0, 0.0, 0.0], rate)
        self.slam: Final = Stakes([-0.5, -0.2, 0.0, 0.0], rate)
        self.escape: Final = Stakes([0.0, 0.0, 1.0, 1.7], rate)
        # Even a miser pays to stay alive.
        self.kill: Final = Stakes([-1.0, 0.0, 0.0, 0.0], 200.0)
        self.lethal_kill: Final = Stakes([-1.0, -1.0, 0.0, 0.0], 200.0)
