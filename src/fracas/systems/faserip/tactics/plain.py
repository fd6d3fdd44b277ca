"""The yardstick. Its choices never change, so that results can be compared across versions and tools."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from fracas.systems.faserip.engine.attack_types import GRABBING, NO_MANEUVER
from fracas.systems.faserip.engine.fighter import FISTS, FREE, FULL_HOLD, GRAPPLE, Fighter
from fracas.systems.faserip.engine.grabs import carried_by
from fracas.systems.faserip.engine.options import can_attack
from fracas.systems.faserip.tactics.base import Tactics

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight


@final
class Plain(Tactics):
    def __init__(self, fight: FaseripFight, me: Fighter) -> None:
        super().__init__(fight, me)
        listed = me.character.sheet.attacks
        self.first_attack: Final = me.attacks[0 if listed and listed[0].type != "mental" else FISTS]

    def plan(self) -> None:
        fight, me, attack = self.fight, self.me, self.first_attack
        target = fight.fighters[fight.first_enemy(me)]
        if me.held != FREE:
            me.plan.escape()
        elif me.grip == FULL_HOLD:
            squeeze = attack if attack.type is me.attacks[GRAPPLE].type else me.attacks[GRAPPLE]
            me.plan.strike(squeeze, me.holding, NO_MANEUVER)
        elif not can_attack(fight, me, attack, target):
            me.plan.strike(me.attacks[FISTS], target.index, NO_MANEUVER)
        elif attack.type is not GRABBING:
            me.plan.strike(attack, target.index, NO_MANEUVER)
        elif carried := carried_by(fight, target):
            me.plan.grab(attack, carried[0])
        else:
            me.plan.strike(me.attacks[FISTS], target.index, NO_MANEUVER)
