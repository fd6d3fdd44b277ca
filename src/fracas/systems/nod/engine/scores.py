"""Scores as dice."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from fracas.core.engine.dice import MOST_COMBINATIONS, Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table, report_total


def _add_and_watch(so_far: Any, face: int) -> tuple[int, bool]:
    return so_far[0] + face, so_far[1] and face <= 2


@final
class Dice:
    """Like dice and a flat bonus. A reading is twice the dice's sum, plus 1 if every die shows 1 or 2."""

    def __init__(self, count: int, sides: int, flat: int) -> None:
        totals = {str(total + flat): 2 * total for total in range(count, count * sides + 1)}
        self.count: Final = count
        self.sides: Final = sides
        self.flat: Final[i64] = flat
        self.name: Final = f"{count}d{sides}{flat:+}".removesuffix("+0") if count else str(flat)
        self.is_rolled: Final = count > 0
        self.plain: Final = Roll([sides] * count, lambda total: 2 * total, names=totals, about=self.name)
        self.contested: Final = _contested(count, sides, totals, self.name, None)
        self.attack: Final = _contested(count, sides, totals, self.name, 2 * count * sides)

    def total(self, reading: i64) -> i64:
        return (reading >> 1) + self.flat

    def roll(
        self, table: Table, roll: Roll, who: Participant, purpose: str, modifiers: Modifiers
    ) -> tuple[i64, bool]:
        """The total, and whether it is a critical failure."""
        reading = table.roll(roll, who, purpose) if self.is_rolled else i64(0)
        total = self.total(reading) + modifiers.total
        if table.listening and self.is_rolled:
            report_total(table, who, purpose, self.name, modifiers, total)
        return total, reading & 1 != 0


def _contested(count: int, sides: int, totals: dict[str, int], about: str, plain_hit: int | None) -> Roll:
    return Roll(
        [sides] * count,
        lambda state: 2 * state[0] + state[1],
        combine=_add_and_watch,
        start=(0, True),
        names=totals | {"critical failure": 2 * count + 1},
        plain_hit=plain_hit,
        about=about,
    )


@lru_cache(maxsize=512)
def dice_of(count: int, sides: int, flat: int) -> Dice:
    return Dice(count, sides, flat)


def dice_for(score: int, own: tuple[int, int, int] | None, change: int) -> Dice:
    """A bonus or a loss changes a score before it becomes dice, and is added flat to dice of its own."""
    if own is not None:
        return dice_of(own[0], own[1], own[2] + change)
    score = max(score + change, 0)
    return dice_of(score // 3, 6, score % 3)


def doubled(dice: Dice) -> Dice | None:
    """Both rolls of a critical hit as one, which has far fewer readings, unless that is too many dice."""
    if dice.sides ** (2 * dice.count) > MOST_COMBINATIONS:
        return None
    return dice_of(2 * dice.count, dice.sides, 2 * int(dice.flat))
