from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.errors import Misplaced
from fracas.core.settings import Value
from fracas.core.words import nearest, quoted, slug
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.sheet_keys import SheetKey

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter

RESISTANCES: Final = SheetKey(
    "resistances",
    'Ranks that resist an attack\'s kind or type: { fire = "Amazing" }.',
    holds="ranks by kind",
    label="Resists",
    titles=r"resist(?:ance|ant)?s?(?: to| vs\.?)?(?: (?P<after>.+))?|(?P<before>.+) resistance",
)


@final
class Resistance(FaseripRule):
    id: ClassVar[str] = "resistance"
    name: ClassVar[str] = "Resistance"
    summary: ClassVar[str] = "Its number comes off damage of its kind, on top of armor or a field."
    sheet_keys: ClassVar[tuple[SheetKey, ...]] = (RESISTANCES,)

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self._by_fighter: Final[list[dict[str, int]]] = []

    def check_sheets(self, encounter: FaseripEncounter) -> None:
        """A resistance that is nearly the name of some damage was meant to stop it."""
        kinds = {slug(each.kind) for sheet in encounter.fighters for each in sheet.attacks if each.kind}
        kinds.update(encounter.known_attack_types())
        for place, sheet in enumerate(encounter.fighters):
            named = [slug(word) for word in sheet.value_for(RESISTANCES)]
            for word in named:
                guess = None if word in kinds else nearest(word, sorted(kinds), likeness=0.8)
                if guess or named.count(word) > 1:
                    cause = f'stops no attack here. Did you mean "{guess}"?' if guess else "is given twice."
                    raise Misplaced(f"{quoted(word)} {cause}", "fighters", place, RESISTANCES.name)

    def prepare(self) -> None:
        for fighter in self.fight.fighters:
            self._by_fighter.append({slug(kind): n for kind, n in RESISTANCES.by_kind(fighter).items()})

    def add_resistance(self, blow: Blow) -> None:
        if resistances := self._by_fighter[blow.target.index]:
            best: i64 = 0
            for kind in blow.attack.kinds:
                best = max(best, i64(resistances.get(kind, 0)))
            blow.resist(best, "resistance")
