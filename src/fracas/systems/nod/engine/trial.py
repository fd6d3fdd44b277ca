from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from fracas.core.engine.participant import DEAD, STANDING
from fracas.core.engine.staged import StagedAttack, those_that_hold
from fracas.core.engine.table import Table
from fracas.core.engine.trial import AttackQuery, Outcome
from fracas.systems.nod.engine.attacks import (
    ATTACKER_FUMBLED,
    CRITICAL,
    DEFENDER_FUMBLED,
    WON,
    follow_through,
    try_to_hit,
)

if TYPE_CHECKING:
    from fracas.systems.nod.engine.fight import NodFight


@final
class NodTrial(StagedAttack):
    def __init__(self, fight: NodFight, query: AttackQuery) -> None:
        super().__init__(fight, query)
        self.fight: Final = fight
        self.attacker: Final = fight.fighters[self.attacker_index]
        self.target: Final = fight.fighters[self.target_index]
        self.attack: Final = self.attacker.attacks[self.attack_number]
        self.choose("maneuver", ["none"], [0], 0)
        self.dodges: Final = self.choose("defense", ["none", "dodge"], [0, 1], 1) == 1

    def attempt(self, table: Table) -> object:
        return try_to_hit(
            self.fight, table, self.attacker, self.target, self.attack, self.dodges, self.query.modifier
        )

    def conclude(self, table: Table, attempt: object) -> Outcome:
        assert isinstance(attempt, int)
        attacker, target = self.attacker, self.target
        hurt_before = attacker.physical_damage
        damage = follow_through(self.fight, table, attacker, target, self.attack, attempt)
        effects = {
            "critical": attempt & CRITICAL != 0,
            "attacker_fumbles": attempt & ATTACKER_FUMBLED != 0,
            "target_fumbles": attempt & DEFENDER_FUMBLED != 0,
            "grappled": self.attack.damage is None and attempt & WON != 0,
            "knocked_out": target.status != STANDING and target.vigor() <= 0,
            "dead": target.status == DEAD,
        }
        outcome = Outcome(
            attempt & WON != 0, damage, those_that_hold(effects), attacker.physical_damage - hurt_before
        )
        self.rewind.undo()
        return outcome
