"""Who holds whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.feats import add_talents, feat, shifts_for
from fracas.systems.faserip.engine.fighter import FREE, FULL_HOLD, PARTIAL_HOLD, Fighter
from fracas.systems.faserip.engine.results import ESCAPING, HOLD, MISS, Result
from fracas.systems.faserip.engine.telling import tell

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight


def holders(fight: FaseripFight, fighter: Fighter) -> list[Fighter]:
    """Those who hold the fighter, the best grip first."""
    found = [each for each in fight.fighters if each.holding == fighter.index]
    return sorted(found, key=lambda holder: -holder.grip)


def holds_fully(fighter: Fighter, target: i64) -> bool:
    return fighter.grip == FULL_HOLD and fighter.holding == target


def is_pinned(fight: FaseripFight, fighter: Fighter) -> bool:
    strength = fighter.character.strength.number
    for holder in holders(fight, fighter):
        if holder.grip == FULL_HOLD or holder.character.strength.number >= strength:
            return True
    return False


def take_hold(fight: FaseripFight, table: Table, blow: Blow) -> None:
    holder, target = blow.attacker, blow.target
    if blow.block and blow.block >= holder.character.strength.number:
        tell(table, target, "blocks the hold", holder.name)
        return
    if holder.holding != target.index:
        release(fight, table, holder)
    holder.holding = target.index
    holder.grip = FULL_HOLD if blow.result is HOLD else PARTIAL_HOLD
    target.held = max(target.held, holder.grip)
    target.is_hidden = False
    tell(table, holder, "holds" if holder.grip == FULL_HOLD else "partly holds", target.name)
    if holder.grip == FULL_HOLD:
        target.dodge_shift = 0
        release(fight, table, target)


def release(fight: FaseripFight, table: Table, holder: Fighter) -> None:
    if holder.holding != NOBODY:
        _let_go(fight, table, holder)


def _let_go(fight: FaseripFight, table: Table, holder: Fighter) -> None:
    target = fight.fighters[holder.holding]
    holder.holding, holder.grip = NOBODY, FREE
    others = holders(fight, target)
    target.held = others[0].grip if others else FREE
    tell(table, holder, "lets go", target.name)


def shake_off(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    if fighter.held != FREE:
        for holder in holders(fight, fighter):
            release(fight, table, holder)


def break_contact(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    release(fight, table, fighter)
    shake_off(fight, table, fighter)


def escape(fight: FaseripFight, table: Table, fighter: Fighter) -> Result:
    tell(table, fighter, "struggles")
    shifts = shifts_for(table, fighter, ESCAPING)
    add_talents(shifts, fighter.character.escape_talents)
    result = feat(table, fighter, ESCAPING, fighter.character.strength, shifts, None)
    if result is not MISS:
        shake_off(fight, table, fighter)
    return result
