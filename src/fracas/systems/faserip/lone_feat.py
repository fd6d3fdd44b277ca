"""One roll on the Universal Table, outside any fight."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from fracas.core.words import look_up
from fracas.systems.faserip.engine.tables.attack_types import ROWS
from fracas.systems.faserip.engine.tables.columns import (
    COLORS,
    IMPOSSIBLE,
    PRINTED_TABLE,
    WHITE,
    color_needed,
    column_of,
)
from fracas.systems.faserip.engine.tables.ranks import NAMES, rank_of, shifted
from fracas.systems.faserip.rank_names import rank_number


@dataclass(frozen=True)
class Feat:
    rank: str
    shift: int
    column: str
    thresholds: dict[str, int]
    chances: dict[str, Fraction]
    """Of each color."""
    roll: int
    color: str
    result: str | None
    """What the color means on the row asked for."""
    intensity: str | None
    needs: str | None
    """A color, "no roll" or "impossible"."""
    chance_of_success: Fraction | None
    success: bool | None


def feat(
    rank: str | int, roll: int, shift: int = 0, intensity: str | None = None, row: str | None = None
) -> Feat:
    """Reads a d100 roll of 1 to 100."""
    ability = rank_of(rank_number(rank))
    column = column_of(shifted(ability, shift), PRINTED_TABLE[shifted(ability, shift)])
    color = column.color(roll)
    against = None if intensity is None else rank_of(rank_number(intensity))
    needed = None if against is None else color_needed(ability, against)
    needs = {WHITE: "no roll", IMPOSSIBLE: "impossible"}
    return Feat(
        rank=NAMES[ability],
        shift=shift,
        column=NAMES[column.rank],
        thresholds={name: column.lowest(each) for each, name in enumerate(COLORS) if each != WHITE},
        chances={
            name: Fraction(column.lowest(each + 1) - column.lowest(each), 100)
            for each, name in enumerate(COLORS)
        },
        roll=roll,
        color=COLORS[color],
        result=None if row is None else look_up("row", row, ROWS).results[color].name,
        intensity=None if against is None else NAMES[against],
        needs=None if needed is None else needs.get(needed) or COLORS[needed],
        chance_of_success=None if needed is None else Fraction(101 - column.lowest(needed), 100),
        success=None if needed is None else color >= needed,
    )
