"""Ranks: their numbers, how they shift, and the distances that go by rank."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

Rank = i64

SHIFT_0: Final[i64] = 0
FEEBLE: Final[i64] = 1
EXCELLENT: Final[i64] = 5
REMARKABLE: Final[i64] = 6
INCREDIBLE: Final[i64] = 7
AMAZING: Final[i64] = 8
UNEARTHLY: Final[i64] = 10
SHIFT_Y: Final[i64] = 12
SHIFT_Z: Final[i64] = 13

# The printed table gives Beyond no number. This one is above any that a sheet may give.
BEYOND_NUMBER: Final = 1_000_000

# fmt: off
NAMES: Final = (
    "Shift 0", "Feeble", "Poor", "Typical", "Good", "Excellent", "Remarkable", "Incredible", "Amazing",
    "Monstrous", "Unearthly", "Shift X", "Shift Y", "Shift Z", "Class 1000", "Class 3000", "Class 5000",
    "Beyond",
)
STANDARD: Final = vec[i64](
    [0, 2, 4, 6, 10, 20, 30, 40, 50, 75, 100, 150, 200, 500, 1000, 3000, 5000, BEYOND_NUMBER]
)
LOWEST: Final = vec[i64](
    [0, 1, 3, 5, 8, 16, 26, 36, 46, 63, 88, 126, 176, 351, 1000, 3000, 5000, BEYOND_NUMBER]
)
# In areas, from Shift 0 to Shift Z. Higher ranks count as Shift Z.
_SPEED: Final =       vec[i64]([1, 1, 2, 3, 4, 5, 6,  7,  8,  9, 10, 12,  14,  16])
_THROW: Final =       vec[i64]([1, 1, 1, 1, 2, 3, 4,  5,  6,  7,  8, 10,  15,  20])
_POWER_RANGE: Final = vec[i64]([0, 0, 1, 2, 4, 6, 8, 10, 20, 40, 60, 80, 160, 400])
# fmt: on


def rank_of(number: i64) -> Rank:
    rank: i64 = len(LOWEST) - 1
    while LOWEST[rank] > number:
        rank -= 1
    return rank


def shifted(rank: Rank, shift: i64) -> Rank:
    if rank > SHIFT_Z:
        return rank
    return min(max(rank + shift, SHIFT_0), SHIFT_Z)


def shifted_number(number: i64, shift: i64) -> i64:
    rank = rank_of(number)
    if shift == 0 or rank > SHIFT_Z:
        return number
    standard = STANDARD[shifted(rank, shift)]
    # Shift Z holds numbers above its standard one, and a shift upward stops there.
    return max(standard, number) if shift > 0 else standard


def speed_of(rank: Rank) -> i64:
    return _SPEED[min(rank, SHIFT_Z)]


def throwing_range(strength: Rank) -> i64:
    return _THROW[min(strength, SHIFT_Z)]


def power_range(rank: Rank) -> i64:
    return _POWER_RANGE[min(rank, SHIFT_Z)]


@final
class Ability:
    """Something that can be rolled on: one of the seven, or a material."""

    def __init__(self, name: str, number: i64) -> None:
        self.name: Final = name
        self.number: Final = number
        self.rank: Final = rank_of(number)
