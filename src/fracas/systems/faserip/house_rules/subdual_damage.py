from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.table import Table
from fracas.core.settings import Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import SPARE_LIFE, Maneuver
from fracas.systems.faserip.engine.tables.attack_types import BLUNT, FORCE


def _can_subdue(attack: Attack) -> bool:
    return attack.type is BLUNT or attack.type is FORCE or (attack.sheet.subdual and attack.type.deals_damage)


@final
class SubdualDamage(FaseripRule):
    id: ClassVar[str] = "subdual-damage"
    name: ClassVar[str] = "Subdual Damage"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "A maneuver for blunt and force attacks, and any other that the GM allows: strike to subdue. It "
        "costs Health as usual, but is tallied apart. If such a blow is the one that reaches 0, there is no "
        "Kill check."
    )
    reading: ClassVar[str] = "A Kill result on it counts as a Stun. Healing mends real damage last."

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.maneuver: Final = Maneuver(self.name, fits=_can_subdue, family=self.id, does=SPARE_LIFE)
        # The rest of its lost Health is subdual, so healing of any kind mends that first.
        self.real: Final = self.track("real_damage", guides_tactics=False)
        # With no real damage either, this tells a campaign's next fight that the wounds are subdual.
        self.was_subdued: Final = self.track("was_subdued", guides_tactics=False)
        # The GM may raise a sheet's full Health in mid-fight, and no blow has caused that gap.
        self.full_when_tallied: Final = self.track("full_health_when_tallied", guides_tactics=False)

    def prepare(self) -> None:
        for fighter in self.fight.fighters:
            self.full_when_tallied[fighter] = fighter.character.full_health
            carried = fighter.character.sheet.carries
            if self.real.name not in carried and self.was_subdued.name not in carried:
                self.real[fighter] = max(-carried.get("health", 0), 0)

    def maneuvers(self) -> list[Maneuver]:
        return [self.maneuver]

    def after_damage(self, table: Table, blow: Blow) -> None:
        self._tally(blow.target, blow.lost, blow.uses(self.maneuver))

    def after_health_is_set(self, fighter: Fighter, before: i64) -> None:
        self._tally(fighter, max(before - fighter.health, 0), False)

    def _tally(self, fighter: Fighter, just_lost: i64, is_subdual: bool) -> None:
        full = fighter.character.full_health
        subdual = self._subdual(fighter, fighter.health + just_lost) + (just_lost if is_subdual else i64(0))
        self.real[fighter] = full - fighter.health - subdual
        self.was_subdued[fighter], self.full_when_tallied[fighter] = i64(subdual > 0), full

    def _subdual(self, fighter: Fighter, health: i64) -> i64:
        return max(self.full_when_tallied[fighter] - health - self.real[fighter], 0)

    def conditions(self, fighter: Fighter) -> list[str]:
        subdual = self._subdual(fighter, fighter.health)
        return [f"{subdual} of its damage subdual"] if subdual else []
