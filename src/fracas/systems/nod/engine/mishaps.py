from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.dice import Roll

if TYPE_CHECKING:
    from fracas.systems.nod.sheet import MishapSheet


@final
class Mishaps:
    """A table of mishaps. Those that do the same damage are one reading, told apart by the face."""

    def __init__(self, entries: list[MishapSheet]) -> None:
        damages = [entry.damage for entry in entries]
        self.texts: Final = [entry.text for entry in entries]
        self.damages: Final = vec[i64](damages)
        self.roll: Final = Roll([len(entries)], lambda face: damages.index(damages[face - 1]))
