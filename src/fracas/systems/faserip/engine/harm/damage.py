"""A hit's damage, the protection against it, and the Health that it costs."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import NOT_GIVEN, Table, modifiers_for, tell
from fracas.core.events import tell_modifiers
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import PULL_PUNCH, SPARE_LIFE
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, ENERGY
from fracas.systems.faserip.engine.tables.ranks import shifted_number, throwing_range
from fracas.systems.faserip.engine.tables.results import BULLSEYE
from fracas.systems.faserip.events import DamageDealt, DamageTaken

DAMAGE_AN_AREA: Final[i64] = 2
ARMOR_LOST_TO_ENERGY: Final[i64] = 20


def standing_damage(fighter: Fighter, attack: Attack) -> i64:
    """An attack's damage before any momentum."""
    if attack.type is CHARGING and not attack.damage_is_final:
        return max(fighter.endurance().number, fighter.character.body_armor)
    return attack.damage


def momentum(blow: Blow) -> i64:
    """What a charge's speed adds. A charge whose sheet names its damage has that counted in."""
    if blow.thrower is not None:
        return DAMAGE_AN_AREA * (blow.run + throwing_range(blow.thrower.character.strength.rank))
    return (
        i64(0) if blow.attack.type is CHARGING and blow.attack.damage_is_final else DAMAGE_AN_AREA * blow.run
    )


def figure_damage(table: Table, blow: Blow) -> None:
    """The base number, and the column shifts to it."""
    attack, rules = blow.attack, blow.attacker.rules
    if blow.run:
        blow.change_damage(standing_damage(blow.attacker, attack), attack.name)
        if speed := momentum(blow):
            why = "with the distance" if blow.thrower is None else "with the distance and the throw"
            blow.change_damage(blow.damage + speed, why)
    else:
        blow.change_damage(attack.damage, attack.name)
    for rule in rules.base_damage:
        rule.base_damage(blow)
    if blow.maneuvers | len(rules.shift_damage) or table.keeps_time:
        _shift_damage(table, blow)


def _shift_damage(table: Table, blow: Blow) -> None:
    shifts = modifiers_for(table, blow.attacker, "damage")
    _add_maneuvers(shifts, blow.attacker, blow.maneuvers)
    for rule in blow.attacker.rules.shift_damage:
        rule.shift_damage(blow, shifts)
    _apply(shifts, blow)


def figure_hold_damage(blow: Blow, base: i64, why: str) -> None:
    """A squeeze or a throw has no roll to trade on, so it takes the shift of the grapple that took hold."""
    blow.change_damage(base, why)
    if blow.attacker.hold_maneuvers:
        shifts = Modifiers(blow.working is not None)
        _add_maneuvers(shifts, blow.attacker, blow.attacker.hold_maneuvers)
        _apply(shifts, blow)


def _add_maneuvers(shifts: Modifiers, attacker: Fighter, maneuvers: i64) -> None:
    for maneuver in attacker.rules.maneuvers:
        if maneuver.bit & maneuvers:
            maneuver.add_to(shifts, maneuver.to_damage, maneuver.name)


def _apply(shifts: Modifiers, blow: Blow) -> None:
    if shifts.total or shifts.reasons:
        why = f"at {tell_modifiers(shifts.reasons, 'CS')[2:]}" if shifts.explained else ""
        blow.change_damage(shifted_number(blow.damage, shifts.total), why)
        if shifts.has_secret():
            blow.keep_the_last_step_secret()


def usual_armor(blow: Blow) -> i64:
    armor = blow.target.character.body_armor
    return max(armor - ARMOR_LOST_TO_ENERGY, 0) if blow.attack.type is ENERGY else armor


def usual_field(blow: Blow) -> i64:
    field: i64 = 0
    for rule in blow.target.rules.field_against:
        field += rule.field_against(blow)
    return field


def usual_protection(blow: Blow) -> i64:
    return max(usual_armor(blow), usual_field(blow))


def usual_rebound(charge: Blow) -> i64:
    return min(charge.damage, charge.protection)


def squeeze_through(holder: Fighter, held: Fighter, grapple: Attack) -> i64:
    """What a squeeze in the present hold would get past the usual protection."""
    blow = Blow(holder, held, grapple, False)
    figure_hold_damage(blow, grapple.damage, "")
    return max(blow.damage - usual_protection(blow), 0)


def get_through(table: Table, blow: Blow) -> None:
    """Takes the target's protection off `blow.damage`, which leaves `blow.through`."""
    if blow.given_damage != NOT_GIVEN:
        blow.change_damage(blow.given_damage, "given by the GM")
    else:
        _protect(table, blow)
        if blow.maneuvers & PULL_PUNCH:
            pulled = blow.attacker.tactics.pulled_damage(blow)
            if pulled < blow.damage:
                blow.change_damage(pulled, "pulled")
    blow.through = max(blow.damage - blow.protection, 0)
    if blow.working is not None:
        attacker = blow.attacker
        table.report(DamageDealt(attacker.name, attacker.side_name, blow.target.name, blow.working.steps))


def _protect(table: Table, blow: Blow) -> None:
    target, is_energy = blow.target, blow.attack.type is ENERGY
    if blow.attack.type.physical:
        blow.add_armor(usual_armor(blow), "armor against energy" if is_energy else "armor")
        if blow.block:
            blow.add_armor(blow.block, "block")
        for rule in target.rules.add_protection:
            rule.add_protection(table, blow)
        had_field = blow.field > blow.armor
        for rule in target.rules.pierce_protection:
            rule.pierce_protection(table, blow)
        # A field that is pierced to nothing has still been struck.
        blow.met_field = blow.field > blow.armor or (had_field and not blow.armor)
        blow.protection = blow.field if blow.met_field else blow.armor
    for rule in target.rules.add_resistance:
        rule.add_resistance(blow)


def deal_damage(table: Table, blow: Blow) -> None:
    target = blow.target
    get_through(table, blow)
    if blow.through and blow.given_damage == NOT_GIVEN:
        for rule in target.rules.absorb_damage:
            rule.absorb_damage(table, blow)
    if blow.through:
        _lose_health(blow)
    if table.listening:
        report_wound(table, blow, "Health", target.health)


def _lose_health(blow: Blow) -> None:
    target = blow.target
    lost = min(blow.through, target.health)
    target.health -= lost
    # The end of this round adds one, and the count toward Recovery then starts from 0.
    target.rounds_unhurt = -1
    if blow.attack.is_lethal and not blow.maneuvers & SPARE_LIFE:
        target.has_lethal_wound = True
    count_wound(blow, lost)


def count_wound(blow: Blow, lost: i64) -> None:
    blow.lost = lost
    blow.target.is_hidden = False
    blow.target.taken += lost
    if blow.attacker is not blow.target:
        blow.attacker.dealt += lost


def report_wound(table: Table, blow: Blow, pool: str, left: i64) -> None:
    target, working = blow.target, blow.working
    assert working is not None
    protection = (*(working.field if blow.met_field else working.armor), *working.besides)
    table.report(
        DamageTaken(target.name, target.side_name, blow.damage, protection, blow.through, left, pool)
    )
    if working.spot and blow.result is BULLSEYE:
        tell(table, blow.attacker, told.HITS_THE_SPOT, target.name, working.spot)
