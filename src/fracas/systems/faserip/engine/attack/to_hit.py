"""The attack roll: its shifts, its color and its result."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table, given_damage, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.defenses import can_be_dodged, opening_on
from fracas.systems.faserip.engine.feats import (
    SHIFT_AFTER_A_REVERSE,
    action_shifts,
    add_hold_shift,
    add_round_shifts,
    add_talents,
    announces_karma,
    column_at,
    feat_rolled,
    foresee,
    pay_karma,
    purse_for,
    read_result,
)
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, PULL_PUNCH, SPARE_LIFE, rolled_as
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRAPPLING, AttackType
from fracas.systems.faserip.engine.tables.columns import COLORS, GREEN, WHITE, Column
from fracas.systems.faserip.engine.tables.ranks import Ability

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

KARMA_TO_LOWER_A_COLOR: Final[i64] = 50


def roll_to_hit(fight: FaseripFight, table: Table, blow: Blow) -> None:
    """A blow that already has a `natural` shares the roll of another."""
    attacker, thrower = blow.attacker, blow.thrower
    if thrower is None:
        ability = attacker.endurance() if blow.type is CHARGING else blow.attack.ability
        for rule in fight.rules.ability_to_hit:
            ability = rule.ability_to_hit(table, blow, ability)
        _roll(fight, table, blow, attacker, ability)
    elif thrower.tactics.aims_fastball(attacker):
        _roll(fight, table, blow, thrower, thrower.character.agility)
    else:
        _roll(fight, table, blow, attacker, attacker.character.fighting)


def _roll(fight: FaseripFight, table: Table, blow: Blow, roller: Fighter, ability: Ability) -> None:
    rules, row = fight.rules, blow.type.row
    blow.rank, blow.is_on_fighting = ability.rank, ability is roller.character.fighting
    shifts = action_shifts(table, roller, row)
    _add_circumstances(fight, blow, shifts)
    if blow.maneuvers | roller.stances | blow.target.stances:
        _add_maneuvers(shifts, blow.maneuvers, roller, blow.target, True)
    for rule in rules.shift_to_hit:
        rule.shift_to_hit(blow, shifts)
    blow.shift = shifts.total
    for rule in rules.before_roll:
        rule.before_roll(blow)
    column = column_at(rules, ability.rank, shifts.total)

    is_shared, with_karma = blow.natural > 0, False
    if not is_shared:
        with_karma = announces_karma(roller, row, column, blow)
        if table.is_live:
            foresee(table, roller, row, ability, shifts, blow.added, purse_for(roller, blow), with_karma)
        blow.natural = table.roll(_d100(blow, column, with_karma), roller, row.purpose)
        if table.listening:
            blow.given_damage, blow.color_is_given = given_damage(table), table.thrown.is_given
            blow.given_color = column.color(blow.natural)
    elif blow.color_is_given:
        blow.natural = column.feat.names[COLORS[blow.given_color]]
    blow.face = blow.natural
    if (blow.added or blow.karma) and not blow.color_is_given:
        blow.face = min(max(blow.natural + blow.added, 1) + blow.karma, 100)
    if table.listening:
        _report(table, blow, roller, ability, shifts, column, is_shared)
    if with_karma:
        purse = roller.karma
        blow.face = pay_karma(table, roller, row, column, blow, blow.face)
        blow.karma = purse - roller.karma

    blow.column = column.rank
    blow.color = column.color(blow.face)
    if blow.cannot_miss and blow.color == WHITE:
        blow.color = GREEN
    if blow.maneuvers & PULL_PUNCH or blow.attack.can_kill:
        _hold_back(table, blow)
    blow.result = read_result(table, roller, row, blow.color)


def _d100(blow: Blow, column: Column, with_karma: bool) -> Roll:
    by_face = with_karma or blow.is_one_of_many
    if blow.added or blow.unusual is not None:
        return column.finer(blow.type.deals_damage, by_face, blow.added, blow.setup().faces)
    if blow.type.deals_damage:
        return column.attack_by_face if by_face else column.attack
    return column.feat_by_face if by_face else column.feat


def _report(
    table: Table,
    blow: Blow,
    roller: Fighter,
    ability: Ability,
    shifts: Modifiers,
    column: Column,
    shared: bool,
) -> None:
    rolled = feat_rolled(table, roller, blow.type.row, ability, shifts, column, blow.face)
    assert blow.working is not None
    table.report(
        replace(
            rolled,
            against=blow.target.name if blow.is_one_of_many else None,
            added=blow.working.added,
            karma=blow.karma,
            roll=None if blow.color_is_given else int(blow.natural) if shared else rolled.roll,
        )
    )


def _add_circumstances(fight: FaseripFight, blow: Blow, shifts: Modifiers) -> None:
    attacker, target, attack = blow.attacker, blow.target, blow.attack
    if len(attack.talents) and blow.type is attack.type and blow.thrower is None:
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
        if blow.catch_shift:
            shifts.add(blow.catch_shift, "fumbled catch")
    if target.dodge_shift and not blow.blindsides:
        blow.dodge_shift = _add_dodge(shifts, attack, blow.type, target)
    if blow.blindsides:
        shifts.add(2, "blindside")
    if fight.reversed_on != NOBODY and not (blow.type is GRAPPLING and fight.reversed_on == target.index):
        shifts.add(SHIFT_AFTER_A_REVERSE, "after a Reverse")
    if blow.supposed_shift:
        shifts.add(blow.supposed_shift, "modifier")


def _add_dodge(shifts: Modifiers, attack: Attack, attack_type: AttackType, target: Fighter) -> i64:
    shift = target.dodge_shift if can_be_dodged(attack, attack_type, target) else i64(0)
    shifts.add(shift, "target dodges")
    return shift


def _add_maneuvers(
    shifts: Modifiers, maneuvers: i64, roller: Fighter, target: Fighter, is_rolled: bool
) -> None:
    """Only a roll that is made counts as a use of a maneuver's rule."""
    for maneuver in roller.rules.maneuvers:
        is_used, exposes = maneuver.is_used(maneuvers, roller.stances), maneuver.bit & target.stances != 0
        if is_used:
            maneuver.add_to(shifts, maneuver.to_hit, maneuver.name)
        if exposes:
            maneuver.add_to(
                shifts, maneuver.to_be_hit, f"target's {maneuver.name}" if shifts.explained else ""
            )
        if is_rolled and (is_used or exposes):
            maneuver.fire()


def add_passing_shifts(
    shifts: Modifiers, attacker: Fighter, attack: Attack, target: Fighter, dodges: bool
) -> None:
    """For tactics: the shifts to a planned attack that hold for this round only."""
    add_round_shifts(shifts, attacker, dodges)
    add_hold_shift(shifts, attacker)
    if target.dodge_shift:
        _add_dodge(shifts, attack, rolled_as(attack, attacker.plan.maneuvers), target)
    if attacker.stances | target.stances:
        _add_maneuvers(shifts, NO_MANEUVER, attacker, target, False)


def _hold_back(table: Table, blow: Blow) -> None:
    attacker, rolled = blow.attacker, blow.color
    if blow.maneuvers & PULL_PUNCH and blow.type.can_pull_color and blow.color > GREEN:
        blow.color = attacker.tactics.pulled_color(blow)
    while (
        blow.color > GREEN
        and attacker.karma >= KARMA_TO_LOWER_A_COLOR
        and blow.attack.can_kill
        and blow.type is blow.attack.type
        and not blow.maneuvers & SPARE_LIFE
        and attacker.tactics.pays_to_lower_color(blow)
    ):
        blow.color -= 1
        attacker.karma -= KARMA_TO_LOWER_A_COLOR
        tell(table, attacker, told.PAYS_TO_HOLD_BACK, amount=KARMA_TO_LOWER_A_COLOR, left=attacker.karma)
    if blow.color != rolled:
        tell(table, attacker, told.HOLDS_BACK, thing=COLORS[blow.color])
