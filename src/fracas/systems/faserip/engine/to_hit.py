"""The attack roll: its shifts, its color and its result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table, given_damage, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack_types import CHARGING, GRAPPLING, PULL_PUNCH, STRIKE_ALL
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.columns import COLORS, GREEN, WHITE, Column
from fracas.systems.faserip.engine.defenses import opening_on
from fracas.systems.faserip.engine.feats import (
    SHIFT_AFTER_A_REVERSE,
    action_shifts,
    add_talents,
    announces_karma,
    column_for,
    pay_karma,
    report_result,
    report_roll,
)
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.ranks import Ability

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight

KARMA_TO_LOWER_A_COLOR: Final[i64] = 50


def roll_to_hit(fight: FaseripFight, table: Table, blow: Blow) -> None:
    """A blow that already has a `face` shares the roll of another."""
    attacker, thrower = blow.attacker, blow.thrower
    if thrower is None:
        ability = attacker.endurance() if blow.type is CHARGING else blow.attack.ability
        _roll(fight, table, blow, attacker, ability)
    elif thrower.tactics.aims_fastball(attacker):
        _roll(fight, table, blow, thrower, thrower.character.agility)
    else:
        _roll(fight, table, blow, attacker, attacker.character.fighting)


def _roll(fight: FaseripFight, table: Table, blow: Blow, roller: Fighter, ability: Ability) -> None:
    row = blow.type.row
    shifts = action_shifts(table, roller, row)
    _add_circumstances(fight, blow, shifts)
    for rule in roller.rules.shifting_to_hit:
        rule.shift_to_hit(blow, shifts)
    column = column_for(roller, ability, shifts)

    if not blow.face:
        with_karma = announces_karma(roller, row, column, blow)
        blow.face = table.roll(_d100(blow, column, with_karma), roller, row.purpose)
        if table.listening:
            report_roll(table, roller, row, ability, shifts, column, blow.face, _one_of_many(blow))
            blow.given_damage = given_damage(table)
        if with_karma:
            blow.face = pay_karma(table, roller, row, column, blow, blow.face)
    elif table.listening:
        report_roll(
            table, roller, row, ability, shifts, column, blow.face, _one_of_many(blow), is_shared=True
        )

    blow.column = column.rank
    blow.color = column.color(blow.face)
    if blow.cannot_miss and blow.color == WHITE:
        blow.color = GREEN
    if blow.maneuver == PULL_PUNCH or blow.attack.type.can_kill:
        _hold_back(table, blow)
    blow.result = row.results[blow.color]
    report_result(table, roller, row, blow.result)


def _one_of_many(blow: Blow) -> str | None:
    return blow.target.name if blow.maneuver == STRIKE_ALL else None


def _d100(blow: Blow, column: Column, with_karma: bool) -> Roll:
    by_face = with_karma or blow.maneuver == STRIKE_ALL
    if blow.type.deals_damage:
        return column.attack_by_face if by_face else column.attack
    return column.feat_by_face if by_face else column.feat


def _add_circumstances(fight: FaseripFight, blow: Blow, shifts: Modifiers) -> None:
    attacker, target, attack = blow.attacker, blow.target, blow.attack
    if len(attack.talents) and blow.thrower is None:
        add_talents(shifts, attack.talents)
    if blow.type.close:
        if blow.run:
            shifts.add(min(blow.run, 3), "charge")
        if len(attacker.openings):
            shifts.add(opening_on(target.index, attacker.openings), "evaded last round")
    else:
        if blow.distance > attack.easy_range:
            shifts.add(attack.easy_range - blow.distance, "range")
        if attacker.aiming_at == target.index:
            shifts.add(1, "aimed")
        if target.dodge_shift and not blow.blindsides:
            shifts.add(target.dodge_shift, "target dodges")
        if blow.catch_shift:
            shifts.add(blow.catch_shift, "fumbled catch")
    if blow.blindsides:
        shifts.add(2, "blindside")
    if blow.maneuver == STRIKE_ALL:
        shifts.add(-4, "striking all")
    if fight.reversed_on != NOBODY and not (blow.type is GRAPPLING and fight.reversed_on == target.index):
        shifts.add(SHIFT_AFTER_A_REVERSE, "after a Reverse")
    if blow.supposed_shift:
        shifts.add(blow.supposed_shift, "modifier")


def _hold_back(table: Table, blow: Blow) -> None:
    attacker, rolled = blow.attacker, blow.color
    if blow.maneuver == PULL_PUNCH and blow.type.can_pull_color and blow.color > GREEN:
        blow.color = attacker.tactics.pulled_color(blow)
    while (
        blow.type.can_kill
        and blow.color > GREEN
        and attacker.karma >= KARMA_TO_LOWER_A_COLOR
        and attacker.tactics.pays_to_lower_color(blow)
    ):
        blow.color -= 1
        attacker.karma -= KARMA_TO_LOWER_A_COLOR
        tell(table, attacker, told.PAYS_TO_HOLD_BACK, amount=KARMA_TO_LOWER_A_COLOR, left=attacker.karma)
    if blow.color != rolled:
        tell(table, attacker, told.HOLDS_BACK, COLORS[blow.color])
