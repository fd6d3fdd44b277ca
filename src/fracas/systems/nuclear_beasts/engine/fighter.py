"""One fighter's pools and state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import DEAD, FREE, FULL_HOLD, NOBODY, STANDING, Participant
from fracas.core.engine.staged import those_that_hold
from fracas.core.engine.tape import Tape
from fracas.core.house_rules.hooks import BaseAttack
from fracas.systems.nuclear_beasts.engine.pools import Dice, Pool, pool

if TYPE_CHECKING:
    from fracas.core.fighter_sheet import FighterSeat
    from fracas.systems.nuclear_beasts.engine.tactics import Tactics
    from fracas.systems.nuclear_beasts.sheet import AttackSheet, FighterSheet

RANGES: Final = ("point-blank", "short", "medium", "long", "extreme")


@final
class Attack(BaseAttack):
    def __init__(self, number: i64, attack: AttackSheet, sheet: FighterSheet) -> None:
        is_ranged, is_wrestling = attack.type == "ranged", attack.type == "wrestling"
        skill = [sheet.perception if is_ranged else sheet.speed, getattr(sheet, attack.type)]
        damage = [attack.dice or Dice()] + ([] if is_ranged and attack.fires != "thrown" else [sheet.muscles])
        is_armed = attack.dice is not None and bool(attack.dice.sides)
        reach = attack.fires if is_ranged else "close"
        super().__init__(
            attack.name, (attack.type, reach, "weapon" if is_armed else "unarmed", attack.weapon or "")
        )
        self.number: Final = number
        self.is_ranged: Final[bool] = is_ranged
        self.is_wrestling: Final[bool] = is_wrestling
        self.is_firearm: Final[bool] = is_ranged and attack.fires == "firearm"
        self.reach: Final[i64] = attack.reach or 0
        self.range: Final[i64] = RANGES.index(attack.range)
        self.to_hit: Final = pool(skill, is_attack=True)
        # For an ordinary, a Critical and an Extraordinary hit.
        self.damage: Final = vec[Pool]([pool(damage, best) for best in (1, 2, 3)])


@final
class Fighter(Participant):
    tactics: Tactics

    def __init__(self, seat: FighterSeat, sheet: FighterSheet, range_dice: list[Dice]) -> None:
        super().__init__(seat)
        attacks = [Attack(number, each, sheet) for number, each in enumerate(sheet.all_attacks())]
        block, dodge = [sheet.speed, sheet.melee, sheet.shield], [sheet.speed, sheet.acrobatics]
        self.attacks: Final = vec[Attack](attacks)
        self.longest_weapon: Final[Attack] = max(
            [each for each in attacks if not each.is_ranged and not each.is_wrestling], key=lambda a: a.reach
        )
        self.reaction: Final = pool([sheet.speed, sheet.perception])
        self.speed_die: Final[i64] = sheet.speed.sides[0]
        self.parry: Final = pool([sheet.speed, sheet.melee])
        self.block: Final = pool(block)
        self.dodge: Final = pool(dodge)
        self.wrestling: Final = pool([sheet.speed, sheet.wrestling])
        self.soak: Final = pool([sheet.muscles, sheet.guts, sheet.armor])
        self.survival: Final = pool([sheet.guts, sheet.endurance])
        # At each range: its dice alone, and joined with each defense that works at a distance.
        self.at_range: Final = vec[Pool]([pool([dice]) for dice in range_dice])
        self.block_at_range: Final = vec[Pool]([pool([dice, *block]) for dice in range_dice])
        self.dodge_at_range: Final = vec[Pool]([pool([dice, *dodge]) for dice in range_dice])
        self.has_shield: Final = bool(sheet.shield.sides)
        self.has_cover: Final[bool] = sheet.cover
        self.is_cornered: Final[bool] = sheet.cornered
        self.full_hit_points: Final[i64] = sheet.hit_points

        self.hit_points: i64 = sheet.hit_points
        # Rest that has not yet healed a point.
        self.hours_rested: i64 = 0
        self.has_acted = False

    def keep(self, tape: Tape) -> None:
        super().keep(tape)
        self.hit_points = tape.number("hit_points", self.hit_points)
        self.hours_rested = tape.number("hours_rested", self.hours_rested)
        self.has_acted = tape.flag("has_acted", self.has_acted)

    def is_in_a_hold(self) -> bool:
        """At either end of it."""
        return self.held != FREE or self.holding != NOBODY

    def vigor(self) -> i64:
        return self.hit_points

    def condition(self) -> str:
        notes = {
            f"{self.hit_points} of {self.full_hit_points} hit points": self.status != DEAD,
            super().condition(): self.status != STANDING,
            "pinned" if self.held == FULL_HOLD else "grabbed": self.held != FREE,
        }
        return ", ".join([*those_that_hold(notes), *self.rule_notes()])
