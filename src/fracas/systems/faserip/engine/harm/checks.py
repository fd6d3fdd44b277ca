"""What follows damage: a knockout, or a Slam, Stun or Kill check."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.holds import release
from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.table import NOT_GIVEN, Table, roll_aloud, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.harm.damage import deal_damage
from fracas.systems.faserip.engine.harm.dying import D10, endurance_check, kill_check, knock_out
from fracas.systems.faserip.engine.round.movement import knock_down
from fracas.systems.faserip.engine.state.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.state.maneuvers import SPARE_LIFE
from fracas.systems.faserip.engine.tables.ranks import BEYOND_NUMBER, speed_of
from fracas.systems.faserip.engine.tables.results import (
    GRAND_SLAM,
    KILL,
    NO_EFFECT,
    ONE_ROUND,
    SLAM,
    SLAM_CHECK,
    STAGGER,
    STUN,
    STUN_CHECK,
    Result,
)

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

ROUNDS_OF_STUDY: Final[i64] = 2


def hurt(fight: FaseripFight, table: Table, blow: Blow, sums_up: bool = False) -> None:
    """Deals the blow's damage, and makes the check that its result calls for.

    `sums_up` says that nothing reads the blow afterwards, so exact odds can merge its paths at the check.
    """
    for rule in fight.rules.replace_harm:
        if rule.replace_harm(table, blow):
            return
    deal_damage(table, blow)
    for rule in fight.rules.after_damage:
        rule.after_damage(table, blow)
    target, result = blow.target, blow.result
    if result is KILL and blow.maneuvers & SPARE_LIFE:
        result = STUN
    if target.health == 0:
        if target.status == STANDING:
            lethal = target.has_lethal_wound or (result is KILL and blow.attack.is_lethal)
            if sums_up:
                _sum_up(table, blow, lethal)
            knock_out(fight, table, blow, lethal)
    elif result is KILL:
        if is_felt(blow):
            if sums_up:
                _sum_up(table, blow, (result, blow.attack.is_lethal))
            kill_check(fight, table, blow, blow.attack.is_lethal)
    elif (result is STUN or result is SLAM) and (is_felt(blow) or _has_studied(fight, blow)):
        if sums_up:
            _sum_up(table, blow, result)
        if result is STUN:
            stun(fight, table, blow, endurance_check(table, target, STUN_CHECK, blow))
        else:
            slam_check(fight, table, blow)


def _sum_up(table: Table, blow: Blow, check: object) -> None:
    table.sum_up((blow.target, check, blow.blindsides, blow.maneuvers & SPARE_LIFE))


def hurt_without_a_roll(
    fight: FaseripFight, table: Table, attacker: Fighter, target: Fighter, damage: i64, why: str
) -> None:
    blow = Blow(attacker, target, attacker.attacks[FISTS], table.listening)
    blow.change_damage(damage, why)
    hurt(fight, table, blow)


def is_felt(blow: Blow) -> bool:
    return blow.damage >= blow.protection and (blow.damage > 0 or blow.given_damage == NOT_GIVEN)


def _has_studied(fight: FaseripFight, blow: Blow) -> bool:
    ready = max(blow.attacker.arrives, blow.target.arrives) + ROUNDS_OF_STUDY
    return blow.attacker.character.studies_foes and blow.type.close and fight.round_up_to(ready) == ready


def stun(fight: FaseripFight, table: Table, blow: Blow, result: Result) -> None:
    """Applies the result of a Stun check."""
    target = blow.target
    if result is NO_EFFECT:
        return
    blow.stuns = True
    turns = i64(1) if result is ONE_ROUND else roll_aloud(table, D10, target, "rounds stunned")
    stun_for(fight, table, target, turns)


def stun_for(fight: FaseripFight, table: Table, target: Fighter, turns: i64) -> None:
    target.stunned_turns = max(target.stunned_turns, turns)
    target.dodge_shift = 0
    target.aiming_at = NOBODY
    tell(table, target, told.IS_STUNNED, amount=target.stunned_turns)
    release(fight, table, target)


def slam_check(fight: FaseripFight, table: Table, blow: Blow) -> None:
    target = blow.target
    result = endurance_check(table, target, SLAM_CHECK, blow)
    if result is NO_EFFECT or result is STAGGER:
        return
    areas = speed_of(blow.attacker.character.strength.rank) if result is GRAND_SLAM else i64(1)
    tell(table, target, told.IS_KNOCKED_BACK, amount=areas)
    knock_down(fight, table, target, areas)
    if table.listening:
        _offer_collision(fight, table, blow)


def _offer_collision(fight: FaseripFight, table: Table, blow: Blow) -> None:
    gm = Asker(table, blow.target, for_gm=True)
    damage = gm.amount(
        "collision", "how much damage, if it hits something?", 0, BEYOND_NUMBER, 0, optional=True
    )
    if damage:
        hurt_without_a_roll(fight, table, blow.attacker, blow.target, damage, "collision")
