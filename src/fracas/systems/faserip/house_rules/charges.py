"""Other ways to charge."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.settings import Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.harm.damage import momentum, usual_rebound
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.maneuvers import AS_A_CHARGE, FOOTWORK, Maneuver
from fracas.systems.faserip.engine.tables.attack_types import BLUNT, CHARGING, EDGED


def _is_close_weapon(attack: Attack) -> bool:
    return attack.type is EDGED or (attack.type is BLUNT and attack.item is not None)


def _is_charge(attack: Attack) -> bool:
    return attack.type is CHARGING


@final
class ChargingWithWeapons(FaseripRule):
    id: ClassVar[str] = "charging-with-weapons"
    name: ClassVar[str] = "Charging With Weapons"
    author: ClassVar[str] = "Redman II"
    summary: ClassVar[str] = (
        "A maneuver: lead a charge with a blunt or edged weapon. Roll it as any charge, and deal the "
        "weapon's damage plus 2 for each area."
    )
    reading: ClassVar[str] = (
        "Weapon talents do not help the roll. The weapon takes the shock, so nothing rebounds."
    )

    def maneuvers(self) -> list[Maneuver]:
        return [Maneuver(self.name, fits=_is_close_weapon, family=FOOTWORK, does=AS_A_CHARGE)]


@final
class ChargeThroughOrBy(FaseripRule):
    id: ClassVar[str] = "charge-through-or-by"
    name: ClassVar[str] = "Charge Through or Charge By"
    summary: ClassVar[str] = (
        "A charger who hits takes half of the target's armor and its own speed damage together, less its own "
        "armor. Or it can Charge By: the hit counts only half of Endurance or armor, with all the speed "
        "damage, and a quarter comes back in place of a half."
    )
    reading: ClassVar[str] = (
        "What comes back is rounded up, and the half that is dealt is rounded down. A force field that "
        "meets the charge counts as the armor."
    )
    replaces: ClassVar[tuple[str, ...]] = ("Rebound",)

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        self.charge_by: Final = Maneuver("Charge By", fits=_is_charge, family=FOOTWORK)

    def maneuvers(self) -> list[Maneuver]:
        return [self.charge_by]

    def base_damage(self, blow: Blow) -> None:
        if blow.uses(self.charge_by):
            speed = momentum(blow)
            blow.change_damage((blow.damage - speed) // 2 + speed, "as a charge by", self)

    def rebound(self, blow: Blow, back: Blow) -> None:
        armor = blow.field if blow.met_field else blow.target.character.body_armor
        goes_by = blow.uses(self.charge_by)
        share = i64(4) if goes_by else i64(2)
        own = (armor + momentum(blow) + share - 1) // share
        why = "as a charge by" if goes_by else "as a charge through"
        back.change_damage(back.damage - usual_rebound(blow) + own, why, self)
