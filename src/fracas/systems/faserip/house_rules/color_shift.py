from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.settings import Setting, Value
from fracas.core.words import counted
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.tables.columns import Column, column_of
from fracas.systems.faserip.engine.tables.ranks import SHIFT_Z, Rank


@final
class ColorShift(FaseripRule):
    id: ClassVar[str] = "color-shift"
    name: ClassVar[str] = "Color Shift Penalties"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "Penalties do not stop at Shift 0. Each column below it lowers the color that you roll by one, "
        "to at most {most-colors-lost} lower."
    )
    reading: ClassVar[str] = "It applies to every FEAT."
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting("most-colors-lost", "The most colors that can be lost.", 2, range(1, 3), "author"),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.most: Final[i64] = int(rulings["most-colors-lost"])
        self._lowered: Final[dict[Column, list[Column]]] = {}

    def _lower(self, column: Column) -> list[Column]:
        """By one color and by two."""
        green, yellow, red = column.thresholds
        lowered = []
        # Each color starts where a better one did, and the best are out of the die's reach.
        for lost, thresholds in enumerate([(yellow, red, 101), (red, 101, 102)]):
            name = f"{column.name}, {counted(lost + 1, 'color')} lower by {self.name}"
            lowered.append(column_of(column.rank, thresholds, (green, *column.attack_bands), name))
        return lowered

    def choose_column(self, rank: Rank, shift: i64, column: Column) -> Column:
        if rank + shift >= 0 or rank > SHIFT_Z:
            return column
        self.fire()
        if column not in self._lowered:
            self._lowered[column] = self._lower(column)
        return self._lowered[column][min(-(rank + shift), self.most) - 1]
