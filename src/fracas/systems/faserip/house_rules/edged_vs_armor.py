from __future__ import annotations

from typing import ClassVar, Final, final

from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import happens
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.tables.attack_types import EDGED, THROWING_EDGED
from fracas.systems.faserip.engine.tables.columns import COLORS, GREEN, IMPOSSIBLE, color_needed
from fracas.systems.faserip.engine.tables.results import pass_or_fail

CUTTING: Final = pass_or_fail("roll to cut through")
BITES: Final = Happening("may cut", "{fighter} needs {thing} to cut through {other}'s armor.", seen_by="side")


@final
class EdgedVsArmor(FaseripRule):
    id: ClassVar[str] = "edged-vs-armor"
    name: ClassVar[str] = "Edged Weapons vs Body Armor"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "When an edged weapon hits Body Armor, roll the weapon's material against the armor's rank. It "
        "always needs at least green. On a success the armor does not count."
    )
    reading: ClassVar[str] = (
        "Thrown blades count, and a weapon with no material does not. A block and a force field are not cut."
    )

    def pierce_protection(self, table: Table, blow: Blow) -> None:
        attack, target = blow.attack, blow.target.character
        if attack.type is not EDGED and attack.type is not THROWING_EDGED:
            return
        if attack.material is None or not target.body_armor or blow.armor <= blow.field:
            return
        needed = max(color_needed(attack.material.rank, target.armor_rank), GREEN)
        if needed != IMPOSSIBLE:
            tell(table, blow.attacker, BITES, blow.target.name, COLORS[needed], rule=self)
            if happens(table, blow.attacker, CUTTING, attack.material, needed):
                blow.add_armor(-target.body_armor, self)
