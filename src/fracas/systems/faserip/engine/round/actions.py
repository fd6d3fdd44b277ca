"""Carrying out a plan, with the movement that it needs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.holds import holder_of
from fracas.core.engine.participant import FLED, NOBODY
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.grabs import hand_over, wrench
from fracas.systems.faserip.engine.attack.holds import escape
from fracas.systems.faserip.engine.attack.strikes import spend_attack, squeeze, strike, strike_many, throw
from fracas.systems.faserip.engine.harm.dying import aid, drop_out
from fracas.systems.faserip.engine.round.movement import (
    approach,
    areas_left,
    distance,
    distance_to,
    go_to,
    land_beside,
)
from fracas.systems.faserip.engine.round.options import attack_numbered, is_a_squeeze
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.state.maneuvers import STRIKE_ALL, rolled_as
from fracas.systems.faserip.engine.state.plan import (
    AID,
    AIM,
    ATTACK,
    BREAK_FREE,
    FASTBALL,
    FLEE,
    MOVE,
    NOTHING,
    PICK_UP,
    THROW,
    WRENCH,
)
from fracas.systems.faserip.engine.tables.attack_types import CHARGING
from fracas.systems.faserip.engine.tables.results import REVERSE
from fracas.systems.faserip.extras import ask_fastball_maneuvers

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


def carry_out(fight: FaseripFight, table: Table, fighter: Fighter) -> i64:
    """Returns the holder whom the fighter has reversed, which earns another action, or else NOBODY."""
    plan = fighter.plan
    if plan.action == ATTACK:
        _attack(fight, table, fighter)
        return NOBODY
    fighter.aiming_at = NOBODY
    if plan.action == BREAK_FREE:
        holder = holder_of(fight, fighter)
        return holder if escape(fight, table, fighter) is REVERSE else NOBODY
    if plan.action == THROW:
        throw(
            fight, table, Blow(fighter, fight.fighters[plan.target], fighter.attacks[FISTS], table.listening)
        )
        spend_attack(fighter)
    elif plan.action == FASTBALL:
        thrown = fight.fighters[plan.object]
        blow = fastball(
            fighter, thrown, fight.fighters[plan.target], thrown.tactics.fastball_blow(), table.listening
        )
        blow.run = blow.distance = distance(fight, fighter, blow.target)
        if table.listening:
            blow.maneuvers = ask_fastball_maneuvers(table, blow)
            thrown.expose(blow.maneuvers)
        fighter.is_hidden = fighter.is_unseen = False
        thrown.plan.do_nothing()
        thrown.actions = 0
        land_beside(fight, table, thrown, blow.target)
        strike(fight, table, blow)
    elif plan.action == WRENCH:
        _wrench(fight, table, fighter)
    else:
        # Extra actions are attacks only, so anything else ends the turn.
        if plan.action == MOVE or plan.action == NOTHING:
            _forgo_attacks(fighter)
        else:
            fighter.actions = 1
        _spend_turn(fight, table, fighter)
    return NOBODY


def _forgo_attacks(fighter: Fighter) -> None:
    """The action that is under way becomes the turn's last."""
    for rule in fighter.rules.after_only_moving:
        rule.after_only_moving(fighter)
    fighter.actions = 1


def fastball(thrower: Fighter, thrown: Fighter, target: Fighter, attack: Attack, explained: bool) -> Blow:
    blow = Blow(thrown, target, attack, explained)
    blow.type, blow.thrower = CHARGING, thrower
    return blow


def _spend_turn(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    if plan.action == AID:
        dying = fight.fighters[plan.target]
        if _close_in(fight, table, fighter, dying, 0):
            aid(fight, table, fighter, dying)
    elif plan.action == PICK_UP:
        item = fight.items[plan.object]
        if _close_in(fight, table, fighter, fight.fighters[item.holder], 0):
            hand_over(fight, item, fighter)
            tell(table, fighter, told.PICKS_UP, "", item.name)
    elif plan.action == AIM:
        fighter.aiming_at = plan.target
        tell(table, fighter, told.AIMS, fight.fighters[plan.target].name)
    elif plan.action == MOVE:
        go_to(fight, table, fighter, plan.object, areas_left(fight, fighter, False))
    elif plan.action == FLEE:
        tell(table, fighter, told.FLEES)
        drop_out(fight, table, fighter, FLED)


def _wrench(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    fixture = fight.items[fighter.plan.object]
    in_reach = distance_to(fight, fighter, fixture.spot, 0, 0) <= areas_left(fight, fighter, True)
    go_to(fight, table, fighter, fixture.spot, areas_left(fight, fighter, in_reach))
    if in_reach:
        wrench(fight, table, fighter, fixture)
    else:
        _forgo_attacks(fighter)


def _attack(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    attack, target = attack_numbered(fight, fighter, plan.attack), fight.fighters[plan.target]
    blow = Blow(fighter, target, attack, table.listening)
    if plan.maneuvers:
        blow.maneuvers, blow.type = plan.maneuvers, rolled_as(attack, plan.maneuvers)
    if fight.ground.areas > 1 and blow.type is not CHARGING:
        spot = fighter.tactics.detour()
        if spot != NOBODY:
            go_to(fight, table, fighter, spot, areas_left(fight, fighter, True))

    if (
        distance(fight, fighter, target)
        and not _move_up(fight, table, blow)
        and not _is_forced(fight, table, blow)
    ):
        _forgo_attacks(fighter)
        return
    if not attack.can_repeat:
        fighter.actions = 1
    for rule in fight.rules.replace_attack:
        if rule.replace_attack(table, blow):
            return
    if blow.maneuvers & STRIKE_ALL or attack.is_area:
        strike_many(fight, table, blow)
    elif is_a_squeeze(fighter, attack, target):
        squeeze(fight, table, blow)
        spend_attack(fighter)
    else:
        blow.sums_up = table.sums_up and not (
            attack.can_break or attack.type.rebounds or len(fight.rules.after_hit) > 0
        )
        strike(fight, table, blow)


def _is_forced(fight: FaseripFight, table: Table, blow: Blow) -> bool:
    if not table.is_live or not Asker(table, blow.attacker).last_resort("out of reach"):
        return False
    Asker(table, blow.attacker).insist(f"{blow.attacker.name} cannot reach {blow.target.name} this turn.")
    approach(
        fight,
        table,
        blow.attacker,
        blow.target,
        distance(fight, blow.attacker, blow.target) - blow.attack.reach,
    )
    blow.distance = distance(fight, blow.attacker, blow.target)
    return True


def _move_up(fight: FaseripFight, table: Table, blow: Blow) -> bool:
    """Whether the attack can be made this turn."""
    fighter, target = blow.attacker, blow.target
    if blow.type is CHARGING:
        gap, speed = distance(fight, fighter, target), areas_left(fight, fighter, False)
        _run(fight, table, fighter, target, min(gap, speed))
        blow.run = gap
        return gap <= speed
    if not _close_in(
        fight, table, fighter, target, i64(0) if blow.maneuvers & STRIKE_ALL else blow.attack.reach
    ):
        return False
    spare = min(areas_left(fight, fighter, True), distance(fight, fighter, target))
    if spare:
        approach(fight, table, fighter, target, fighter.tactics.areas_to_advance(blow, spare))
    blow.distance = distance(fight, fighter, target)
    return True


def _close_in(fight: FaseripFight, table: Table, fighter: Fighter, other: Fighter, reach: i64) -> bool:
    """Moves into reach at half speed or, if that is too slow to act this turn, runs."""
    needed = distance(fight, fighter, other) - reach
    if needed <= areas_left(fight, fighter, True):
        approach(fight, table, fighter, other, needed)
        return True
    areas = min(needed, areas_left(fight, fighter, fight.actions_taken > 0))
    _run(fight, table, fighter, other, areas)
    return False


def _run(fight: FaseripFight, table: Table, fighter: Fighter, other: Fighter, areas: i64) -> None:
    if areas:
        approach(fight, table, fighter, other, areas)
    else:
        tell(table, fighter, told.CANNOT_REACH, other.name)
