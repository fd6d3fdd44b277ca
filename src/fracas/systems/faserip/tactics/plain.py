"""The yardstick. Its choices never change, so that results can be compared across versions and tools."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from fracas.core.engine.participant import FULL_HOLD, NOBODY
from fracas.systems.faserip.engine.attack.grabs import carried_by
from fracas.systems.faserip.engine.round.options import can_attack
from fracas.systems.faserip.engine.state.fighter import FISTS, GRAPPLE, Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRABBING, GRAPPLING
from fracas.systems.faserip.tactics.base import Tactics

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


@final
class Plain(Tactics):
    """Uses its first attack on the first foe in sight."""

    def __init__(self, fight: FaseripFight, me: Fighter) -> None:
        super().__init__(fight, me)
        listed = me.character.sheet.attacks
        attack = me.attacks[0 if listed and listed[0].type in me.rules.attack_types else FISTS]
        self.first_attack: Final = attack
        self.is_always_usable: Final = (
            attack.item is None
            and attack.type is not CHARGING
            and (attack.type.deals_damage or attack.type.takes_hold)
        )

    def plan(self) -> None:
        me = self.me
        if me.is_held():
            me.plan.escape()
        elif me.grip == FULL_HOLD:
            squeeze = self.first_attack if self.first_attack.type is GRAPPLING else me.attacks[GRAPPLE]
            me.plan.strike(squeeze, me.holding, NO_MANEUVER)
        elif (target := self.fight.first_enemy_in_sight(me)) == NOBODY:
            me.plan.do_nothing()
        elif self.is_always_usable:
            me.plan.strike(self.first_attack, target, NO_MANEUVER)
        else:
            self._plan_if_usable(self.fight.fighters[target])

    def _plan_if_usable(self, target: Fighter) -> None:
        me, attack = self.me, self.first_attack
        is_pointless = target.is_bound and not (attack.type.deals_damage or attack.type.grabs)
        usable = can_attack(self.fight, me, attack, target) and not is_pointless
        if usable and attack.type is not GRABBING:
            me.plan.strike(attack, target.index, NO_MANEUVER)
        elif usable and (carried := carried_by(self.fight, target)):
            me.plan.grab(attack, carried[0])
        else:
            me.plan.strike(me.attacks[FISTS], target.index, NO_MANEUVER)
