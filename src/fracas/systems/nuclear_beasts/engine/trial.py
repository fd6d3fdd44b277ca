from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Final, final

from fracas.core.engine.holds import seize
from fracas.core.engine.participant import DEAD, FULL_HOLD, PARTIAL_HOLD
from fracas.core.engine.staged import StagedAttack, in_mask, those_that_hold
from fracas.core.engine.table import Table
from fracas.core.engine.trial import AttackQuery, Outcome
from fracas.core.errors import Illegal
from fracas.systems.nuclear_beasts.engine.attacks import (
    WRESTLING_MOVES,
    Blow,
    follow_through,
    range_of,
    try_to_hit,
)
from fracas.systems.nuclear_beasts.engine.defenses import DEFENSES, defenses_against
from fracas.systems.nuclear_beasts.engine.fighter import RANGES

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.engine.fight import BeastsFight


@final
class BeastsTrial(StagedAttack):
    """A distance is a range band, from 0 for point blank. A wrestling maneuver supposes a hold."""

    def __init__(self, fight: BeastsFight, query: AttackQuery) -> None:
        super().__init__(fight, query, has_distance=True)
        self.fight: Final = fight
        self.attacker: Final = fight.fighters[self.attacker_index]
        self.target: Final = fight.fighters[self.target_index]
        attack = self.attacker.attacks[self.attack_number]
        self.attack: Final = attack
        self.maneuver: Final = self.choose(
            "maneuver", ["none", *WRESTLING_MOVES], [0, 1, 2] if attack.is_wrestling else [0], 0
        )
        usual_range = int(range_of(self.attacker, self.target, attack))
        self.range: Final = usual_range if query.distance is None else query.distance
        if query.distance is not None and query.distance not in range(len(RANGES) if attack.is_ranged else 1):
            raise Illegal("A distance is for a ranged attack, from 0 for point blank to 4 for extreme.")
        if attack.is_ranged:
            self.query = replace(
                self.query, distance=self.range, distance_in_words=f"at {RANGES[self.range]} range"
            )
        self._suppose_a_hold()
        allowed = defenses_against(fight, self.target, attack, self.target.has_cover)
        usual = self.target.tactics.defense(self.attacker, attack, allowed) if query.defense is None else 0
        self.rewind.undo()
        self.defense: Final = self.choose("defense", DEFENSES, in_mask(allowed), usual)

    def _suppose_a_hold(self) -> None:
        if self.maneuver and self.attacker.holding != self.target.index:
            seize(self.fight, Table(False), self.attacker, self.target, PARTIAL_HOLD)

    def _blow(self) -> Blow:
        self._suppose_a_hold()
        blow = Blow(self.attacker, self.target, self.attack, max(self.maneuver - 1, 0), self.fight.risk)
        blow.range, blow.defense, blow.bonus = self.range, self.defense, self.query.modifier
        return blow

    def attempt(self, table: Table) -> object:
        blow = self._blow()
        try_to_hit(self.fight, table, blow)
        self.rewind.undo()
        return blow.hit, blow.is_botched

    def conclude(self, table: Table, attempt: object) -> Outcome:
        assert isinstance(attempt, tuple)
        attacker, target, blow = self.attacker, self.target, self._blow()
        blow.hit, blow.is_botched = attempt
        hit_points, grip = attacker.hit_points, attacker.grip
        wounds = follow_through(self.fight, table, blow)
        effects = {
            "botched": blow.is_botched,
            "critical": blow.hit > 1,
            "fended": blow.hit < 0,
            "grabbed": attacker.grip == PARTIAL_HOLD and grip != PARTIAL_HOLD,
            "pinned": attacker.grip == FULL_HOLD and grip != FULL_HOLD,
            "down": target.hit_points == 0,
            "dead": target.status == DEAD,
        }
        outcome = Outcome(blow.hit > 0, wounds, those_that_hold(effects), hit_points - attacker.hit_points)
        self.rewind.undo()
        return outcome
