"""Who holds whom, in any game with grappling."""

from __future__ import annotations

from mypy_extensions import i64

from fracas.core.engine.fight import Fight
from fracas.core.engine.participant import FREE, FULL_HOLD, NOBODY, Participant
from fracas.core.engine.table import Table
from fracas.core.events import HoldEnded


def holder_of(fight: Fight, fighter: Participant) -> i64:
    """The first of those with the best grip on the fighter, or NOBODY."""
    for each in fight.participants:
        if each.holding == fighter.index and each.grip == fighter.held:
            return each.index
    return NOBODY


def holds_fully(fighter: Participant, target: i64) -> bool:
    return fighter.grip == FULL_HOLD and fighter.holding == target


def seize(fight: Fight, table: Table, holder: Participant, target: Participant, grip: i64) -> None:
    """A fighter holds one foe at a time, and none while it is fully held."""
    if holder.holding != target.index:
        release(fight, table, holder)
    holder.holding, holder.grip = target.index, grip
    target.held = max(target.held, grip)
    if grip == FULL_HOLD:
        release(fight, table, target)


def release(fight: Fight, table: Table, holder: Participant) -> None:
    if holder.holding == NOBODY:
        return
    target = fight.participants[holder.holding]
    holder.holding, holder.grip = NOBODY, FREE
    target.held = FREE
    for each in fight.participants:
        if each.holding == target.index:
            target.held = max(target.held, each.grip)
    if table.listening:
        table.report(HoldEnded(holder.name, holder.side_name, target.name))


def shake_off(fight: Fight, table: Table, fighter: Participant) -> None:
    while fighter.held != FREE:
        release(fight, table, fight.participants[holder_of(fight, fighter)])


def break_contact(fight: Fight, table: Table, fighter: Participant) -> None:
    release(fight, table, fighter)
    shake_off(fight, table, fighter)


def leave_the_fight(fight: Fight, table: Table, fighter: Participant, status: i64) -> None:
    fight.set_status(fighter, status)
    break_contact(fight, table, fighter)
