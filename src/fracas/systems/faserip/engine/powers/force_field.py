from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import DEAD
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.sheet_keys import ADJECTIVES, SheetKey
from fracas.systems.faserip.engine.tables.attack_types import ENERGY

FORCE_FIELD: Final = SheetKey(
    "force_field",
    "The rank of a force field, which takes damage off each hit.",
    titles=rf"{ADJECTIVES}force[ _-]?(?:fields?|shield|screen|bubble)(?: (?:generat\w+|projection|belt))?|ff",
    headings=("ff",),
)
# The name of its track, which a rule that raises or lowers the field shares.
FIELD_IS_UP: Final = "field_is_up"
LOST_TO_MATTER: Final[i64] = 10
LOSES_THE_FIELD: Final = Happening("loses the field", "{fighter}'s force field goes down.")


@final
class ForceField(FaseripRule):
    id: ClassVar[str] = "force-field"
    name: ClassVar[str] = "Force fields"
    author: ClassVar[str] = "TSR"
    summary: ClassVar[str] = (
        "A force field comes off every hit, and counts 10 less against anything but energy. Only the better "
        "of it and Body Armor is used, and a hit that gets through a field brings it down."
    )
    sheet_keys: ClassVar[tuple[SheetKey, ...]] = (FORCE_FIELD,)

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.is_up: Final = self.track(FIELD_IS_UP)
        self._numbers = vec[i64]()

    def prepare(self) -> None:
        self._numbers = FORCE_FIELD.by_fighter(self.fight)
        for fighter in self.fight.fighters:
            self.is_up[fighter] = self._has_one(fighter)

    def _has_one(self, fighter: Fighter) -> i64:
        return i64(self._numbers[fighter.index] > 0)

    def field_against(self, blow: Blow) -> i64:
        if not self.is_up[blow.target]:
            return 0
        number = self._numbers[blow.target.index]
        return number if blow.attack.type is ENERGY else max(number - LOST_TO_MATTER, 0)

    def add_protection(self, table: Table, blow: Blow) -> None:
        why = "force field" if blow.attack.type is ENERGY else "force field against matter"
        blow.add_field(self.field_against(blow), why)

    def after_damage(self, table: Table, blow: Blow) -> None:
        if blow.met_field and blow.damage > blow.protection and self.is_up[blow.target]:
            self.is_up[blow.target] = 0
            tell(table, blow.target, LOSES_THE_FIELD)

    def rest(self, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
        if fighter.status != DEAD:
            self.is_up[fighter] = self._has_one(fighter)

    def numbers(self, fighter: Fighter) -> dict[str, int]:
        return {FIELD_IS_UP: int(self._has_one(fighter))}

    def name_for_the_gm(self, track: str) -> str:
        return "field-up"

    def effects_for_odds(self, fighter: Fighter) -> dict[str, int]:
        return {"field_down": int(not self.is_up[fighter])}
