"""Pools of dice, and degrees of success."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple, final

from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table, report_total

UNOPPOSED: Final[i64] = 4
BOTCH: Final[i64] = -4
DEGREES: Final = (
    "Botch",
    "Failure",
    "Partial Success",
    "Success",
    "Critical Success",
    "Extraordinary Success",
)


class Dice(NamedTuple):
    """A pool as a sheet gives it."""

    sides: tuple[int, ...] = ()
    flat: int = 0


def degree_of(margin: i64) -> str:
    return DEGREES[0 if margin <= BOTCH else 1 if margin < 0 else min(2 + int(margin) // 4, 5)]


@final
class Pool:
    """Read as the sum of its best dice, which is usually just the highest."""

    def __init__(self, sides: tuple[int, ...], flat: int, best: int, is_attack: bool) -> None:
        def keep_best(kept: Any, face: int) -> tuple[int, ...]:
            return tuple(sorted([*kept, face])[-best:])

        # A d4 stands in for each die that a critical hit lacks.
        sides = (*sides, *[4] * (best - len(sides)))
        self.flat: Final[i64] = flat
        self.best: Final[i64] = best
        self.dice: Final = Roll(
            sides,
            sum,
            combine=keep_best,
            start=(),
            names={str(total + flat): total for total in range(best, sum(sides[:best]) + 1)},
            plain_hit=sides[0] if is_attack else None,
            about="the highest die" if best == 1 else f"the best {best} added",
        )
        self.name: Final = (
            (f"best {best} of " if best > 1 else "") + self.dice.dice + (f" {flat:+}" if flat else "")
        )

    def roll(self, table: Table, who: Participant, purpose: str, modifiers: Modifiers) -> tuple[i64, i64]:
        """The result, and the dice alone."""
        dice = table.roll(self.dice, who, purpose)
        result = dice + self.flat + modifiers.total
        if table.listening:
            report_total(table, who, purpose, self.name, modifiers, result)
        return result, dice


def pool(parts: Sequence[Dice], best: int = 1, is_attack: bool = False) -> Pool:
    sides = sorted([side for part in parts for side in part.sides], reverse=True)
    return _pool(tuple(sides), sum([part.flat for part in parts]), best, is_attack)


@lru_cache(maxsize=1024)
def _pool(sides: tuple[int, ...], flat: int, best: int, is_attack: bool) -> Pool:
    return Pool(sides, flat, best, is_attack)
