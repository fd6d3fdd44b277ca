"""One fighter's scores and state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import DOWN, FREE, FULL_HOLD, STANDING, Participant
from fracas.core.engine.staged import those_that_hold
from fracas.core.engine.tape import Tape
from fracas.core.house_rules.hooks import BaseAttack
from fracas.core.words import slug
from fracas.systems.nod.engine.scores import Dice, dice_for, doubled

if TYPE_CHECKING:
    from fracas.core.fighter_sheet import FighterSeat
    from fracas.core.settings import Value
    from fracas.systems.nod.engine.tactics import Tactics
    from fracas.systems.nod.sheet import FighterSheet


@final
class Attack(BaseAttack):
    def __init__(self, name: str, is_mental: bool, damage: Dice | None) -> None:
        kind = "mental" if is_mental else "physical"
        is_unarmed = damage is None or name.casefold() == "unarmed"
        super().__init__(name, (kind, "unarmed" if is_unarmed else "weapon"))
        self.is_mental: Final = is_mental
        # A grapple has none.
        self.damage: Final = damage
        self.critical_damage: Final = None if damage is None else doubled(damage)


def dice_of_score(sheet: FighterSheet, score: str, change: int = 0, failing_face: int = 0) -> Dice:
    return dice_for(getattr(sheet, score), sheet.dice.get(score), change, failing_face)


@final
class Fighter(Participant):
    tactics: Tactics

    def __init__(self, seat: FighterSeat, sheet: FighterSheet, settings: dict[str, Value]) -> None:
        super().__init__(seat)
        initiative, failing_face = str(settings["initiative"]), int(settings["critical-failure-face"])
        attacks = [
            Attack(each.name, each.type == "mental", dice_of_score(sheet, f"{each.type}_power", each.bonus))
            for each in sheet.attacks
        ]
        if "unarmed" not in [slug(each.name) for each in attacks]:
            attacks.append(Attack("Unarmed", False, dice_of_score(sheet, "physical_power")))
        attacks.append(Attack("Grapple", False, None))
        self.sheet: Final = sheet
        self.attacks: Final = vec[Attack](attacks)
        self.hit: Final = dice_of_score(sheet, "hit", 0, failing_face)
        self.dodge: Final = dice_of_score(sheet, "dodge", 0, failing_face)
        grip = dice_of_score(sheet, "grip", 0, failing_face)
        uses_hit = bool(settings["grapple-with-hit"]) and self.hit.mean() > grip.mean()
        self.grapple_dice: Final = self.hit if uses_hit else grip
        self.initiative: Final = (
            self.hit if initiative == "none" else dice_of_score(sheet, initiative.replace("-", "_"))
        )
        self.crit: Final[i64] = sheet.crit
        self.physical_toughness: Final[i64] = sheet.physical_toughness + sheet.armor
        self.mental_toughness: Final[i64] = sheet.mental_toughness + sheet.armor * int(
            settings["mental-armor"]
        )
        self.soak: Final[i64] = sheet.soak
        self._full_soak: Final = dice_of_score(sheet, "soak")

        self.physical_damage: i64 = 0
        self.mental_damage: i64 = 0
        # Rest that has not yet healed a point.
        self.hours_rested: i64 = 0

    def keep(self, tape: Tape) -> None:
        super().keep(tape)
        self.physical_damage = tape.number("physical_damage", self.physical_damage)
        self.mental_damage = tape.number("mental_damage", self.mental_damage)
        self.hours_rested = tape.number("hours_rested", self.hours_rested)

    def left(self, mental: bool) -> i64:
        """Toughness left on one track. Below 0, it is that track's overflow."""
        if mental:
            return self.mental_toughness - self.mental_damage
        return self.physical_toughness - self.physical_damage

    def vigor(self) -> i64:
        return min(self.left(False), self.left(True))

    def overflow(self) -> i64:
        return max(-self.left(False), 0) + max(-self.left(True), 0)

    def has_split_criticals(self) -> bool:
        for attack in self.attacks:
            if attack.damage is not None and attack.critical_damage is None:
                return True
        return False

    def soak_dice(self) -> Dice:
        overflow = self.overflow()
        return dice_of_score(self.sheet, "soak", -int(overflow)) if overflow else self._full_soak

    def condition(self) -> str:
        physical = f"physical {max(self.left(False), 0)} of {self.physical_toughness}"
        mental = f"mental {max(self.left(True), 0)} of {self.mental_toughness}"
        notes = {
            f"{physical}, {mental}": self.status == STANDING,
            f"unconscious, soak {self.soak - self.overflow()} of {self.soak}": self.status == DOWN,
            super().condition(): self.status != STANDING and self.status != DOWN,
            "pinned" if self.held == FULL_HOLD else "grappled": self.held != FREE,
        }
        return ", ".join([*those_that_hold(notes), *self.rule_notes()])
