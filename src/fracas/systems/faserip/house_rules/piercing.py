from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.table import Table
from fracas.core.settings import Setting, Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule


@final
class Piercing(FaseripRule):
    id: ClassVar[str] = "piercing"
    name: ClassVar[str] = "Piercing"
    summary: ClassVar[str] = (
        "Against a piercing attack, Body Armor or a force field counts {piercing-points} less. The attack "
        "says which of them it pierces, or both."
    )
    reading: ClassVar[str] = "It adds to the 20 that armor loses against energy, and a block counts as armor."
    settings: ClassVar[tuple[Setting, ...]] = (
        Setting(
            "piercing-points", "The protection that a piercing attack ignores.", 20, range(1001), "author"
        ),
    )

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.points: Final[i64] = int(rulings["piercing-points"])

    def pierce_protection(self, table: Table, blow: Blow) -> None:
        if blow.attack.pierces_armor:
            blow.add_armor(-self.points, self)
        if blow.attack.pierces_field:
            blow.add_field(-self.points, self)
