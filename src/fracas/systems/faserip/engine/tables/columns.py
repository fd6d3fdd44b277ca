"""The Universal Table."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.systems.faserip.engine.tables.ranks import NAMES, Rank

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
EVERY_FACE: Final = tuple(range(1, 101))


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

    def __init__(self, rank: Rank, thresholds: Thresholds, attack_bands: tuple[int, ...], name: str) -> None:
        green, yellow, red = thresholds
        self.rank: Final = rank
        self.name: Final = name
        self.is_printed: Final = name == NAMES[rank]
        self.thresholds: Final = thresholds
        self.attack_bands: Final = attack_bands
        self.green: Final[i64] = green
        self.yellow: Final[i64] = yellow
        self.red: Final[i64] = red
        self.feat: Final = _d100(name, thresholds, (), False, 0)
        self.attack: Final = _d100(name, thresholds, attack_bands, True, 0)
        self.feat_by_face: Final = _d100(name, thresholds, EVERY_FACE, False, 0)
        self.attack_by_face: Final = _d100(name, thresholds, EVERY_FACE, True, 0)
        self._finer: Final[dict[tuple[bool, bool, int, tuple[int, ...]], Roll]] = {}

    def finer(self, deals_damage: bool, by_face: bool, added: int, faces: tuple[int, ...]) -> Roll:
        """An attack roll that will have something added to it, or in which more faces start a band."""
        key = (deals_damage, by_face, added, faces)
        if key not in self._finer:
            # A rule may read the roll before or after the adding.
            moved = [face - added for face in (*self.thresholds, *self.attack_bands, *faces)]
            bands = EVERY_FACE if by_face else (*self.attack_bands, *faces, *moved)
            self._finer[key] = _d100(self.name, self.thresholds, bands, deals_damage, added)
        return self._finer[key]

    def color(self, face: i64) -> Color:
        return i64(face >= self.green) + i64(face >= self.yellow) + i64(face >= self.red)

    def lowest(self, color: Color) -> i64:
        """The lowest roll that gives this color or better."""
        if color == WHITE or color == IMPOSSIBLE:
            return 1 if color == WHITE else 101
        return self.green if color == GREEN else self.yellow if color == YELLOW else self.red

    def chance(self, color: Color) -> float:
        """Of this color or better."""
        return float(max(101 - self.lowest(color), 0)) / 100


@lru_cache(maxsize=512)
def column_of(
    rank: int, thresholds: Thresholds, attack_bands: tuple[int, ...] = (), name: str = ""
) -> Column:
    """A threshold over 100 is a color that cannot be rolled."""
    return Column(rank, thresholds, attack_bands, name or NAMES[rank])


def _d100(name: str, thresholds: Thresholds, more_bands: Iterable[int], is_attack: bool, added: int) -> Roll:
    green, yellow, red = thresholds
    bands = sorted({1, green, yellow, red, *[face for face in more_bands if face > 0]})
    # A color that is given by name is an ordinary one: neither a graze nor, if it can be helped, a 100.
    names = {"white": green - 1, "green": yellow - 1, "yellow": red - 1, "red": red}
    lowest = ", ".join([f"{COLORS[n + 1]} {face}" for n, face in enumerate(thresholds) if face <= 100])
    return Roll(
        [100],
        lambda face: bands[bisect_right(bands, face) - 1],
        names=names,
        plain_hit=names["green"] if is_attack else None,
        about=f"{name}: {lowest}" + (f", with {added:+} to the roll" if added else ""),
    )
