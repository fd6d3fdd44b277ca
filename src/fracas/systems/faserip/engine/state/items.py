"""Things that can be grabbed: weapons, other carried things, and fixtures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY
from fracas.systems.faserip.engine.tables.ranks import Ability

if TYPE_CHECKING:
    from fracas.systems.faserip.sheet import AttackSheet

BROKEN: Final[i64] = -2
ORDINARY_MATERIAL: Final = 10


@final
class Item:
    """A fixture has no owner, and stands in its spot until someone holds it."""

    def __init__(
        self, index: i64, name: str, material: int | None, weapon: AttackSheet | None, owner: i64, spot: i64
    ) -> None:
        self.index: Final = index
        self.name: Final = name
        self.material: Final = Ability("material", ORDINARY_MATERIAL if material is None else material)
        self.weapon: Final = weapon
        self.owner: Final = owner
        self.spot: Final = spot
        self.holder: i64 = owner

    def is_fixed(self) -> bool:
        return self.holder == NOBODY
