"""Things changing hands, and breaking."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import (
    SHIFT_AFTER_A_REVERSE,
    action_shifts,
    feat,
    happens,
)
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.items import BROKEN, Item
from fracas.systems.faserip.engine.tables.attack_types import GRABBING
from fracas.systems.faserip.engine.tables.columns import GREEN, color_needed
from fracas.systems.faserip.engine.tables.ranks import Rank
from fracas.systems.faserip.engine.tables.results import BREAK, MISS, TAKE, Result, pass_or_fail

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

STAYING_WHOLE: Final = pass_or_fail("roll to stay whole")
BREAKING_A_WEAPON: Final = pass_or_fail("roll to break the weapon")


def carried_by(fight: FaseripFight, fighter: Fighter) -> list[Item]:
    return [item for item in fight.items if item.holder == fighter.index]


def hand_over(fight: FaseripFight, item: Item, taker: Fighter) -> None:
    if not item.is_fixed():
        fight.fighters[item.holder].change_gear()
    item.holder = taker.index
    taker.change_gear()


def snatch(fight: FaseripFight, table: Table, blow: Blow) -> None:
    item = fight.items[blow.attacker.plan.object]
    _take(fight, table, blow.attacker, item, blow.result, blow.target.character.strength.number)


def wrench(fight: FaseripFight, table: Table, fighter: Fighter, fixture: Item) -> None:
    tell(table, fighter, told.WRENCHES, thing=fixture.name)
    shifts = action_shifts(table, fighter, GRABBING.row)
    for maneuver in fight.rules.maneuvers:
        if maneuver.is_used(fighter.plan.maneuvers, fighter.stances):
            maneuver.fire()
            maneuver.add_to(shifts, maneuver.to_hit, maneuver.name)
    if fight.reversed_on != NOBODY:
        shifts.add(SHIFT_AFTER_A_REVERSE, "after a Reverse")
    result = feat(table, fighter, GRABBING.row, fighter.character.strength, shifts, None)
    if result is not MISS:
        _take(fight, table, fighter, fixture, result, fixture.material.number)


def _take(
    fight: FaseripFight, table: Table, taker: Fighter, item: Item, result: Result, held_by: i64
) -> None:
    lead = taker.character.strength.number - held_by
    is_a_contest = result is TAKE or item.is_fixed()
    if is_a_contest and (lead < 0 or (lead == 0 and not fight.rules.take_on_a_tie)):
        tell(table, taker, told.IS_TOO_WEAK, thing=item.name)
        return
    hand_over(fight, item, taker)
    tell(table, taker, told.TAKES, thing=item.name)
    if result is BREAK and not happens(table, taker, STAYING_WHOLE, item.material, GREEN):
        _break(table, taker, item)


def strain_weapon(table: Table, blow: Blow) -> None:
    if not blow.met_field:
        strain_against(table, blow, blow.target.character.armor_rank)


def strain_against(table: Table, blow: Blow, struck: Rank) -> None:
    """A weapon that has struck something harder than itself may break in its wielder's hands."""
    wielder, weapon = blow.attacker, blow.attack.item
    if weapon is None or struck <= weapon.material.rank:
        return
    strength = wielder.character.strength
    if happens(
        table, wielder, BREAKING_A_WEAPON, strength, color_needed(strength.rank, weapon.material.rank)
    ):
        _break(table, wielder, weapon)


def _break(table: Table, holder: Fighter, item: Item) -> None:
    item.holder = BROKEN
    holder.change_gear()
    tell(table, holder, told.BREAKS, thing=item.name)
