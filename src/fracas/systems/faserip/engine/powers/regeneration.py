from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.table import Table
from fracas.core.events import Happening
from fracas.core.settings import Value
from fracas.systems.faserip.engine.harm.healing import regain
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.sheet_keys import SheetKey

REGENERATION: Final = SheetKey(
    "regeneration",
    "The rank at which it regains Health during a fight.",
    titles=r"(?:\w+ )?regenerat\w+|healing factor",
    headings=("regen",),
)
REGENERATES: Final = Happening(
    "regenerates", "{fighter} regenerates {amount}, to Health {left}.", "action", seen_by="side"
)


@final
class Regeneration(FaseripRule):
    id: ClassVar[str] = "regeneration"
    name: ClassVar[str] = "Regeneration"
    summary: ClassVar[str] = (
        "A conscious fighter regains a tenth of the power's number, rounded up, at the end of each round."
    )
    sheet_keys: ClassVar[tuple[SheetKey, ...]] = (REGENERATION,)

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self._numbers = vec[i64]()

    def prepare(self) -> None:
        self._numbers = REGENERATION.by_fighter(self.fight)

    def heal_over(self, table: Table, fighter: Fighter, rounds: i64) -> None:
        if number := self._numbers[fighter.index]:
            regain(table, fighter, (number + 9) // 10 * rounds, REGENERATES)
