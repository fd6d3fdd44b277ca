from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.conditions import Bonds
from fracas.systems.faserip.engine.feats import saves
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.tables.attack_types import AttackType
from fracas.systems.faserip.engine.tables.results import MISS, Result

SNARE: Final = Result("Ensnare")
# Each title must end the name, so that Web-Swinging and Net Sense stay notes.
ENSNARING: Final = AttackType(
    "ensnaring",
    "agility",
    [MISS, SNARE, SNARE, SNARE],
    needs=("material",),
    titles=r"(?:web(?:bing|[ -]?(?:shooter|generation|spinning))?|ensnar\w+(?: missile)?)(?=s?$)",
)
NET: Final = AttackType(
    "net",
    "agility",
    [MISS, SNARE, SNARE, SNARE],
    "thrown weapon",
    needs=("material",),
    titles=r"(?:net|bola)(?=s?$)",
)
DUCKS: Final = Happening("ducks a net", "{fighter} slips out from under {thing}.")


@final
class Ensnare(FaseripRule):
    id: ClassVar[str] = "ensnare"
    name: ClassVar[str] = "Webs and nets"
    summary: ClassVar[str] = (
        "Any hit by an ensnaring attack binds its target, and does no damage. A net first allows an Agility "
        "FEAT against its material. The bonds are a full hold until a Strength FEAT against their material "
        "breaks them, and each try takes an action."
    )
    reading: ClassVar[str] = "Of two bonds only the stronger counts, and a rest ends them."

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.bonds: Final = self.includes(Bonds("ensnared"))

    def attack_types(self) -> list[AttackType]:
        return [ENSNARING, NET]

    def after_hit(self, table: Table, blow: Blow) -> None:
        target, material = blow.target, blow.attack.material
        if material is None or blow.result is not SNARE:
            return
        may_duck = blow.type is NET and target.can_defend() and not blow.blindsides
        if may_duck and saves(table, target, target.character.agility, material.number):
            tell(table, target, DUCKS, thing=blow.attack.name)
        else:
            self.bonds.put_on(table, target, material.number)
