"""Grappling and escaping."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.engine.holds import seize, shake_off
from fracas.core.engine.participant import FULL_HOLD, PARTIAL_HOLD
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import add_talents, feat, shifts_for
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, shifting_damage
from fracas.systems.faserip.engine.tables.results import ESCAPE, ESCAPING, HOLD, MISS, Result

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


def is_pinned(fight: FaseripFight, fighter: Fighter) -> bool:
    strength = fighter.character.strength.number
    for each in fight.fighters:
        if each.holding == fighter.index and each.character.strength.number >= strength:
            return True
    return fighter.is_fully_held()


def take_hold(fight: FaseripFight, table: Table, blow: Blow) -> None:
    holder, target = blow.attacker, blow.target
    if blow.block and blow.block >= holder.character.strength.number:
        tell(table, target, told.BLOCKS_THE_HOLD, holder.name)
        return
    grip = FULL_HOLD if blow.result is HOLD else PARTIAL_HOLD
    tell(table, holder, told.HOLDS if grip == FULL_HOLD else told.PARTLY_HOLDS, target.name)
    seize(fight, table, holder, target, grip)
    holder.hold_maneuvers = (
        shifting_damage(fight.rules.maneuvers, blow.maneuvers) if blow.maneuvers else NO_MANEUVER
    )
    target.is_hidden = False
    if grip == FULL_HOLD:
        target.dodge_shift = 0
    for rule in fight.rules.after_hold:
        rule.after_hold(table, blow)


def escape(fight: FaseripFight, table: Table, fighter: Fighter) -> Result:
    """One try at the first of the fighter's bonds or, with none, at those who hold it."""
    tell(table, fighter, told.STRUGGLES)
    for rule in fight.rules.keeps_bound:
        if rule.keeps_bound(fighter):
            rule.try_to_break_free(table, fighter)
            return MISS if rule.keeps_bound(fighter) else ESCAPE
    shifts = shifts_for(table, fighter, ESCAPING)
    add_talents(shifts, fighter.character.escape_talents)
    result = feat(table, fighter, ESCAPING, fighter.character.strength, shifts, None)
    if result is not MISS:
        shake_off(fight, table, fighter)
    return result
