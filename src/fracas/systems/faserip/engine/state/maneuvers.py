"""Ways to vary an attack. Those chosen for one attack are a set of bits."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.modifiers import Modifiers
from fracas.core.words import slug
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, AttackType

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.attacks import Attack

# What the engine itself can do with an attack. A maneuver's `does` is made of these.
NO_MANEUVER: Final[i64] = 0
PULL_PUNCH: Final[i64] = 1
STRIKE_ALL: Final[i64] = 2
AS_A_CHARGE: Final[i64] = 4
SPARE_LIFE: Final[i64] = 8
FIRST_OWN_BIT: Final[i64] = 16
MOST_MANEUVERS: Final = 58

SHIFT_TO_STRIKE_ALL: Final[i64] = -4

# An attack takes one maneuver of each family.
FORCE_FOR_AIM: Final = "force for aim"
FOOTWORK: Final = "footwork"
STANCE: Final = "stance"


def deals_damage(attack: Attack) -> bool:
    return attack.type.deals_damage


def is_any_attack(attack: Attack) -> bool:
    return True


@final
class Maneuver:
    """Its shifts are in columns. `to_be_hit` holds from its declaration to the end of the round."""

    def __init__(
        self,
        name: str,
        *,
        to_hit: int = 0,
        to_damage: int = 0,
        to_be_hit: int = 0,
        fits: Callable[[Attack], bool] | None = None,
        family: str = FORCE_FOR_AIM,
        does: int = 0,
        id: str = "",
    ) -> None:
        self.id: Final = id or slug(name)
        self.name: Final = name
        self.to_hit: Final[i64] = to_hit
        self.to_damage: Final[i64] = to_damage
        self.to_be_hit: Final[i64] = to_be_hit
        self.fits: Final = fits or deals_damage
        self.family: Final = family
        self.does: Final[i64] = does
        # A stance is taken for the round, and not for one attack.
        self.is_stance: Final = family == STANCE
        # Set when the rules are put together.
        self.bit: i64 = 0
        self.rule: HouseRule | None = None

    def bits(self) -> i64:
        return self.bit | self.does

    def is_used(self, maneuvers: i64, stances: i64) -> bool:
        """On an attack with these maneuvers, by a fighter with these stances."""
        return self.bit & (maneuvers | stances if self.is_stance else maneuvers) != 0

    def is_secret(self) -> bool:
        return self.rule is not None and self.rule.is_secret

    def add_to(self, shifts: Modifiers, shift: i64, reason: str) -> None:
        if shifts.explained and self.is_secret():
            shifts.add_secretly(shift, reason)
        else:
            shifts.add(shift, reason)

    def fire(self) -> None:
        if self.rule is not None:
            self.rule.fire()


def everyones_maneuvers() -> list[Maneuver]:
    return [
        Maneuver("pulling", id="pull-punch", fits=_can_pull, family="pulling", does=PULL_PUNCH),
        Maneuver(
            "striking all",
            id="strike-all",
            to_hit=SHIFT_TO_STRIKE_ALL,
            fits=_can_strike_all,
            family=FOOTWORK,
            does=STRIKE_ALL,
        ),
    ]


def _can_pull(attack: Attack) -> bool:
    return attack.type.can_pull_damage


def _can_strike_all(attack: Attack) -> bool:
    return attack.type.can_strike_all and not attack.is_area


def fits_a_throw(maneuver: Maneuver) -> bool:
    """A Fastball Special is a charge already, and has one target."""
    return not maneuver.does & (STRIKE_ALL | AS_A_CHARGE)


def rolled_as(attack: Attack, maneuvers: i64) -> AttackType:
    return CHARGING if maneuvers & AS_A_CHARGE else attack.type


def among(maneuvers: Iterable[Maneuver], bits: i64) -> list[Maneuver]:
    return [each for each in maneuvers if each.bit & bits]


def shifting_damage(maneuvers: Iterable[Maneuver], bits: i64) -> i64:
    """Those of the bits whose maneuvers shift damage."""
    return sum([each.bit for each in among(maneuvers, bits) if each.to_damage])


def open_to(maneuvers: Iterable[Maneuver], attack: Attack, chosen: i64) -> list[Maneuver]:
    """Those that the attack can take beside the ones chosen."""
    known = list(maneuvers)
    taken = [STANCE, *[each.family for each in among(known, chosen)]]
    return [each for each in known if each.family not in taken and each.fits(attack)]


def ids_of(maneuvers: Iterable[Maneuver], bits: i64) -> str:
    return ", ".join([each.id for each in among(maneuvers, bits)])
