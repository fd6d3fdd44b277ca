"""The two ways to roll initiative: a d100 for each fighter, or a d10 for each side."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache
from typing import Final

from fracas.core.engine.dice import Roll

# A d100's reading packs three things that are compared in turn: a natural 100 or 01, the score, Intuition.
PLACE: Final = 1 << 21
# The highest Intuition for a side's bonus of 0, 1, 2 and so on.
BONUS_STEPS: Final = (10, 20, 30, 40, 50, 75)


def initiative_bonus(intuition: int, by_sides: bool) -> int:
    return bisect_left(BONUS_STEPS, intuition) if by_sides else intuition


@lru_cache(maxsize=256)
def initiative_roll(intuition: int, talent: int, by_sides: bool) -> Roll:
    bonus = initiative_bonus(intuition, by_sides) + talent
    if by_sides:
        return Roll([10], lambda face: 1 if face == 1 else face + bonus, about=f"d10 + {bonus}")

    def reading(face: int) -> int:
        natural = 2 if face == 100 else 0 if face == 1 else 1
        return (natural * PLACE + face + bonus) * PLACE + intuition

    return Roll([100], reading, about=f"d100 + {bonus}")


def face_rolled(reading: int, bonus: int, by_sides: bool) -> int:
    return max(reading - bonus, 1) if by_sides else reading // PLACE % PLACE - bonus
