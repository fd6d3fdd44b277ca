"""The Universal Table."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from typing import Final, final

from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.systems.faserip.engine.ranks import NAMES, Rank

Color = i64

WHITE: Final[i64] = 0
GREEN: Final[i64] = 1
YELLOW: Final[i64] = 2
RED: Final[i64] = 3
IMPOSSIBLE: Final[i64] = 4
COLORS: Final = ("white", "green", "yellow", "red")

Thresholds = tuple[int, int, int]

# The lowest roll for green, yellow and red, from Shift 0 to Beyond.
# fmt: off
PRINTED_TABLE: Final[tuple[Thresholds, ...]] = (
    (66, 95, 100), (61, 91, 100), (56, 86, 100), (51, 81, 98), (46, 76, 98), (41, 71, 95),
    (36, 66, 95), (31, 61, 91), (26, 56, 91), (21, 51, 86), (16, 46, 86), (11, 41, 81),
    (7, 41, 81), (4, 36, 76), (2, 36, 76), (2, 31, 71), (2, 26, 66), (2, 21, 61),
)
# fmt: on
# The lowest roll of each printed row, and an end stop.
BOXES: Final = [1, 2, 4, 7, *range(11, 92, 5), 95, 98, 100, 101]


def next_box(face: int) -> int:
    """The lowest roll of the printed row above the one that holds this roll."""
    return BOXES[min(bisect_right(BOXES, face), len(BOXES) - 1)]


def color_needed(ability: Rank, intensity: Rank) -> Color:
    """White means that no roll is needed."""
    lead = ability - intensity
    if lead >= 3:
        return WHITE
    return GREEN if lead > 0 else YELLOW if lead == 0 else RED if lead == -1 else IMPOSSIBLE


@final
class Column:
    """One rank's column.

    A d100 on it is read as the lowest face of the band that it fell in. So every reading is a
    face, and a rule that needs a finer reading only has to name more bands.
    """

    def __init__(self, rank: Rank, thresholds: Thresholds, attack_bands: Iterable[int]) -> None:
        green, yellow, red = thresholds
        about = f"{NAMES[rank]}: green {green}, yellow {yellow}, red {red}"
        self.rank: Final = rank
        self.green: Final[i64] = green
        self.yellow: Final[i64] = yellow
        self.red: Final[i64] = red
        self.feat: Final = _d100(thresholds, [], about, False)
        self.attack: Final = _d100(thresholds, attack_bands, about, True)
        self.feat_by_face: Final = _d100(thresholds, range(1, 101), about, False)
        self.attack_by_face: Final = _d100(thresholds, range(1, 101), about, True)

    def color(self, face: i64) -> Color:
        return i64(face >= self.green) + i64(face >= self.yellow) + i64(face >= self.red)

    def lowest(self, color: Color) -> i64:
        """The lowest roll that gives this color or better."""
        if color == WHITE or color == IMPOSSIBLE:
            return 1 if color == WHITE else 101
        return self.green if color == GREEN else self.yellow if color == YELLOW else self.red

    def chance(self, color: Color) -> float:
        """Of this color or better."""
        return float(101 - self.lowest(color)) / 100


def _d100(thresholds: Thresholds, more_bands: Iterable[int], about: str, is_attack: bool) -> Roll:
    green, yellow, red = thresholds
    bands = sorted({1, green, yellow, red, *more_bands})
    # A color that is given by name is an ordinary one: neither a graze nor, if it can be helped, a 100.
    names = {"white": green - 1, "green": yellow - 1, "yellow": red - 1, "red": red}
    return Roll(
        [100],
        lambda face: bands[bisect_right(bands, face) - 1],
        names=names,
        plain_hit=names["green"] if is_attack else None,
        about=about,
    )
