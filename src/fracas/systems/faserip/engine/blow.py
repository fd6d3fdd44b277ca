"""One attack on one target, filled in as it is resolved."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.table import NOT_GIVEN
from fracas.systems.faserip.engine.attack_types import NO_MANEUVER, AttackType
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.columns import WHITE, Color
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.ranks import Rank
from fracas.systems.faserip.engine.results import MISS, Result
from fracas.systems.faserip.events import DamageStep


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Blow:
    def __init__(self, attacker: Fighter, target: Fighter, attack: Attack, explained: bool) -> None:
        self.attacker: Final = attacker
        self.target: Final = target
        self.attack: Final = attack
        self.explained: Final = explained
        # The row that it is rolled on: the attack's own, except in a Fastball Special.
        self.type: AttackType = attack.type
        self.thrower: Fighter | None = None
        self.maneuver: i64 = NO_MANEUVER
        self.distance: i64 = 0
        # Areas covered by a charge.
        self.run: i64 = 0
        self.blindsides = False
        # A bonus or penalty that is supposed, for odds and tactics.
        self.supposed_shift: i64 = 0

        self.is_avoided = False
        self.cannot_miss = False
        self.catch_shift: i64 = 0
        self.block: i64 = 0

        # The column rolled on, and the lowest face of the band that the roll fell in.
        self.column: Rank = 0
        self.face: i64 = 0
        self.color: Color = WHITE
        self.result: Result = MISS

        self.damage: i64 = 0
        self.steps: tuple[DamageStep, ...] | None = None
        self.given_damage: i64 = NOT_GIVEN
        self.protection: i64 = 0
        self.met_field = False
        self.through: i64 = 0

    def change_damage(self, amount: i64, why: str, rule: object = None) -> None:
        self.damage = amount
        if self.explained:
            self._explain(why, rule)

    def _explain(self, why: str, rule: object) -> None:
        self.steps = (*(self.steps or ()), DamageStep(self.damage, why, None if rule is None else str(rule)))
