"""The course of a round, a step at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.choices import PUT_OFF
from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.table import Table
from fracas.systems.faserip.engine.harm.dying import slip_away, stir
from fracas.systems.faserip.engine.harm.healing import catch_breath
from fracas.systems.faserip.engine.round.actions import carry_out
from fracas.systems.faserip.engine.round.declarations import declare
from fracas.systems.faserip.engine.round.initiative import roll_initiative
from fracas.systems.faserip.engine.round.options import plan_is_possible
from fracas.systems.faserip.engine.round.turns import act, start_turn
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.plan import AID, NOTHING

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

BEGINNING: Final[i64] = 0
DECLARING: Final[i64] = 1
ACTING: Final[i64] = 2
ENDING: Final[i64] = 3


def take_step(fight: FaseripFight, table: Table) -> None:
    fight.step_counter.number += 1
    if fight.phase == ACTING:
        _turn(fight, table)
    elif fight.phase == DECLARING:
        _declaration(fight, table)
    elif fight.phase == ENDING:
        if fight.dying and not fight.is_aftermath():
            _give_declared_aid(fight, table)
        _end_round(fight, table)
    else:
        fight.begin_round(table)
        if fight.length:
            _tend_the_dying(fight, table)
        else:
            fight.phase = DECLARING
            _declaration(fight, table)


def _declaration(fight: FaseripFight, table: Table) -> None:
    while fight.declared < len(fight.declaring_order):
        fighter = fight.declaring_order[fight.declared]
        fight.declared += 1
        if fighter.is_able():
            if (
                table.is_live
                and fighter.plan.action == NOTHING
                and Asker(table, fighter).last_resort(PUT_OFF)
            ):
                fighter.plan.put_off()
            else:
                declare(fight, table, fighter)
            return
    roll_initiative(fight, table)
    fight.declared = 0
    fight.phase = ACTING
    for rule in fight.rules.after_initiative:
        rule.after_initiative(table)


def _turn(fight: FaseripFight, table: Table) -> None:
    if fight.active == NOBODY and not start_turn(fight, table):
        _end_round(fight, table)
    elif fight.active != NOBODY:
        act(fight, table)
        if fight.is_decided(table, False):
            fight.phase = ENDING


def _give_declared_aid(fight: FaseripFight, table: Table) -> None:
    """The deciding blow ends the round's fighting, but not the aid that was still to come."""
    for fighter in fight.fighters:
        if fighter.plan.action == AID and fighter.is_able() and plan_is_possible(fight, fighter):
            carry_out(fight, table, fighter)


def _tend_the_dying(fight: FaseripFight, table: Table) -> None:
    """A round after the fight has no initiative, and no action but aid."""
    for fighter in fight.fighters:
        if fighter.is_able() and fight.dying:
            fighter.tactics.plan_aid()
            if plan_is_possible(fight, fighter):
                carry_out(fight, table, fighter)
        elif fighter.stunned_turns:
            fighter.stunned_turns -= 1
        fighter.is_surprised = False
    fight.phase = ENDING


def _end_round(fight: FaseripFight, table: Table) -> None:
    for fighter in fight.fighters:
        if fighter.dying:
            slip_away(fight, table, fighter)
        for rule in fight.rules.end_round:
            rule.end_round(table, fighter)
        if not fight.length:
            _mend(fight, table, fighter)
        fighter.end_round()
    fight.order.clear()
    fight.active, fight.reversed_on = NOBODY, NOBODY
    fight.actions_taken = fight.waiting = 0
    fight.phase = BEGINNING
    if fight.length or fight.is_decided(table, True):
        fight.finished = not fight.dying


def _mend(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    if fighter.status == STANDING:
        for rule in fight.rules.heal_over:
            rule.heal_over(table, fighter, 1)
        if fighter.rules.recovery_in_fight:
            catch_breath(table, fighter, 1)
    elif fighter.wakes_in:
        stir(fight, table, fighter)
