"""Scores as dice."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from fracas.core.engine.dice import MOST_COMBINATIONS, Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table, report_total


def _add_and_watch(so_far: Any, face: int) -> tuple[int, int]:
    """The sum, and the highest face that fails, which drops to 0 once a die is above it."""
    return so_far[0] + face, so_far[1] if face <= so_far[1] else 0


@final
class Dice:
    """Like dice and a flat bonus. A reading is twice the dice's sum, plus 1 for a critical failure."""

    def __init__(self, count: int, sides: int, flat: int, failing_face: int) -> None:
        totals = {str(total + flat): 2 * total for total in range(count, count * sides + 1)}
        self.count: Final = count
        self.sides: Final = sides
        self.flat: Final[i64] = flat
        self.failing_face: Final[i64] = failing_face
        self.name: Final = f"{count}d{sides}{flat:+}".removesuffix("+0") if count else str(flat)
        self.is_rolled: Final = count > 0
        self.plain: Final = Roll([sides] * count, lambda total: 2 * total, names=totals, about=self.name)
        self.contested: Final = _contested(count, sides, failing_face, totals, self.name, None)
        self.attack: Final = _contested(count, sides, failing_face, totals, self.name, 2 * count * sides)

    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + int(self.flat)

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


def _contested(
    count: int, sides: int, failing_face: int, totals: dict[str, int], about: str, plain_hit: int | None
) -> Roll:
    # A total that the GM gives is a critical failure when no other dice could have made it.
    surely_fails = 2 * (count + failing_face - 1) if failing_face < sides else 2 * count * sides
    names = {name: reading + int(reading <= surely_fails) for name, reading in totals.items()}
    if failing_face:
        names["critical failure"] = 2 * count + 1
    return Roll(
        [sides] * count,
        lambda state: 2 * state[0] + int(state[1] > 0),
        combine=_add_and_watch,
        start=(0, failing_face),
        names=names,
        plain_hit=plain_hit,
        about=about,
    )


@lru_cache(maxsize=512)
def dice_of(count: int, sides: int, flat: int, failing_face: int) -> Dice:
    return Dice(count, sides, flat, failing_face)


def dice_for(score: int, own: tuple[int, int, int] | None, change: int, failing_face: int) -> Dice:
    """A bonus or a loss changes a score before it becomes dice, and is added flat to dice of its own."""
    if own is not None:
        return dice_of(own[0], own[1], own[2] + change, failing_face)
    score = max(score + change, 0)
    return dice_of(score // 3, 6, score % 3, failing_face)


def doubled(dice: Dice) -> Dice | None:
    """Both rolls of a critical hit as one, which has far fewer readings.

    None if that is too many dice, or if one roll could fall below 0 and so take from the other.
    """
    if dice.sides ** (2 * dice.count) > MOST_COMBINATIONS or dice.count + int(dice.flat) < 0:
        return None
    return dice_of(2 * dice.count, dice.sides, 2 * int(dice.flat), 0)


@lru_cache(maxsize=512)
def chance_to_beat(dice: Dice, other: Dice) -> float:
    mine, theirs = dice.contested, other.contested
    chance = 0.0
    for place in range(len(mine.readings)):
        reading = mine.readings[place]
        for against in range(len(theirs.readings)):
            answer = theirs.readings[against]
            if reading & 1 == 0 and (answer & 1 != 0 or dice.total(reading) > other.total(answer)):
                chance += float(mine.weights[place]) * float(theirs.weights[against])
    return chance / float(mine.size) / float(theirs.size)
