"""Parry, block, dodge and fend: when each can be used, and what it rolls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.participant import FULL_HOLD
from fracas.core.engine.table import Table, modifiers_for, tell
from fracas.systems.nuclear_beasts.engine import happenings as told
from fracas.systems.nuclear_beasts.engine.fighter import Attack, Fighter
from fracas.systems.nuclear_beasts.engine.pools import UNOPPOSED, Pool

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.engine.fight import BeastsFight

NO_DEFENSE: Final[i64] = 0
PARRY: Final[i64] = 1
BLOCK: Final[i64] = 2
DODGE: Final[i64] = 3
DODGE_IN_PLACE: Final[i64] = 4
FEND: Final[i64] = 5
DEFENSES: Final = ["none", "parry", "block", "dodge", "dodge-in-place", "fend"]


def defenses_against(fight: BeastsFight, target: Fighter, attack: Attack, has_cover: bool) -> i64:
    """A bit for each that is possible."""
    allowed: i64 = 1 << NO_DEFENSE
    if target.held == FULL_HOLD:
        return allowed
    if target.has_shield and not attack.is_firearm:
        allowed |= 1 << BLOCK
    if attack.is_ranged:
        return allowed | 1 << DODGE if has_cover and not target.is_in_a_hold() else allowed
    allowed |= 1 << DODGE | 1 << DODGE_IN_PLACE
    if not attack.is_wrestling:
        allowed |= 1 << PARRY
    can_pay = not (target.has_acted and fight.fend_spends_action)
    if target.longest_weapon.reach > attack.reach and can_pay and not target.is_in_a_hold():
        allowed |= 1 << FEND
    return allowed


def defend(
    fight: BeastsFight, table: Table, target: Fighter, attack: Attack, defense: i64, range: i64
) -> tuple[i64, i64]:
    """The number to beat, and the dice alone."""
    if defense == NO_DEFENSE and not attack.is_ranged:
        flat = i64(0) if fight.no_defense_is_zero else UNOPPOSED
        tell(table, target, told.IS_OPEN, "", "", flat)
        return flat, flat
    is_dodge = defense == DODGE or defense == DODGE_IN_PLACE
    purpose = "dodge" if is_dodge else "range" if defense == NO_DEFENSE else DEFENSES[defense]
    modifiers = modifiers_for(table, target, purpose)
    cannot_retreat = defense == DODGE_IN_PLACE or target.is_cornered or target.is_in_a_hold()
    if is_dodge and cannot_retreat and not attack.is_ranged:
        modifiers.add(-fight.no_retreat_penalty, "no retreat")
    result, dice = _pool_for(target, attack, defense, range).roll(table, target, purpose, modifiers)
    if result < 0 and fight.no_defense_is_zero:
        tell(table, target, told.COUNTS_AS_ZERO)
        result = 0
    return result, dice


def _pool_for(target: Fighter, attack: Attack, defense: i64, range: i64) -> Pool:
    if attack.is_ranged:
        if defense == NO_DEFENSE:
            return target.at_range[range]
        return target.block_at_range[range] if defense == BLOCK else target.dodge_at_range[range]
    if defense == PARRY or defense == FEND:
        return target.parry
    return target.block if defense == BLOCK else target.dodge
