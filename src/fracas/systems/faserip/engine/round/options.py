"""What a fighter is able to do. Tactics choose among these, and so do players."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from fracas.core.engine.holds import holds_fully
from fracas.core.engine.participant import DEAD, DOWN, FLED, NOBODY, REMOVED, STANDING
from fracas.systems.faserip.engine.round.movement import areas_left, distance
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.maneuvers import rolled_as
from fracas.systems.faserip.engine.state.plan import (
    AID,
    AIM,
    ATTACK,
    BE_THROWN,
    BREAK_FREE,
    FASTBALL,
    FLEE,
    MOVE,
    PICK_UP,
    THROW,
    WRENCH,
)
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRABBING, GRAPPLING
from fracas.systems.faserip.engine.tables.ranks import throwing_range

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


def attack_numbered(fight: FaseripFight, fighter: Fighter, number: i64) -> Attack:
    own = len(fighter.attacks)
    return fighter.attacks[number] if number < own else fighter.attack_with(fight.items[number - own])


def arsenal(fight: FaseripFight, fighter: Fighter) -> list[Attack]:
    """The attacks that the fighter has now: its own, less what it has lost, and weapons that it has taken."""
    attacks = [attack for attack in fighter.attacks if fighter.has(attack)]
    if fighter.gear_has_changed:
        for item in fight.items:
            if item.holder == fighter.index and item.owner != fighter.index and item.weapon is not None:
                attacks.append(fighter.attack_with(item))
    return attacks


def fastball_blows(fight: FaseripFight, thrown: Fighter) -> list[Attack]:
    return [attack for attack in arsenal(fight, thrown) if attack.type.close and attack.type.deals_damage]


def can_attack(
    fight: FaseripFight, fighter: Fighter, attack: Attack, target: Fighter, maneuvers: i64 = 0
) -> bool:
    """Once it has moved up, if it must."""
    if target.status != STANDING or not fighter.has(attack):
        return False
    if not attack.can_repeat and fight.actions_taken and fight.reversed_on == NOBODY:
        return False
    if not fighter.may_squeeze and is_a_squeeze(fighter, attack, target):
        return False
    return rolled_as(attack, maneuvers) is not CHARGING or distance(fight, fighter, target) > 0


def is_a_squeeze(fighter: Fighter, attack: Attack, target: Fighter) -> bool:
    return attack.type is GRAPPLING and holds_fully(fighter, target.index)


def can_throw(fight: FaseripFight, thrower: Fighter, friend: Fighter) -> bool:
    return (
        friend is not thrower
        and friend.is_able()
        and friend.actions > 0
        and not friend.is_held()
        and not thrower.is_held()
        and thrower.character.strength.rank >= friend.character.weight_rank
        and not distance(fight, thrower, friend)
    )


def can_enlist(fight: FaseripFight, thrower: Fighter, friend: Fighter) -> bool:
    """The friend can be thrown, and has no part in another Fastball Special."""
    plan = friend.plan
    is_taken = plan.action == FASTBALL or (plan.action == BE_THROWN and plan.object != thrower.index)
    return not is_taken and can_throw(fight, thrower, friend)


def is_in_fastball_range(fight: FaseripFight, thrower: Fighter, target: Fighter) -> bool:
    return 0 < distance(fight, thrower, target) <= throwing_range(thrower.character.strength.rank)


def can_aid(helper: Fighter, patient: Fighter) -> bool:
    if patient.status == FLED or patient.status == REMOVED or patient is helper:
        return False
    for rule in helper.rules.can_aid:
        if rule.can_aid(helper, patient):
            return True
    return patient.dying > 0


def is_dropped(fight: FaseripFight, item: Item) -> bool:
    """It lies beside a fighter who has fallen."""
    if item.holder < 0:
        return False
    status = fight.fighters[item.holder].status
    return status == DOWN or status == DEAD


def plan_is_possible(fight: FaseripFight, fighter: Fighter) -> bool:
    plan = fighter.plan
    if fighter.is_fully_held() or plan.action == BREAK_FREE:
        return plan.action == BREAK_FREE and fighter.is_held()
    if plan.action == ATTACK:
        attack = attack_numbered(fight, fighter, plan.attack)
        if attack.type is GRABBING and fight.items[plan.object].holder != plan.target:
            return False
        return can_attack(fight, fighter, attack, fight.fighters[plan.target], plan.maneuvers)
    return _other_plan_is_possible(fight, fighter)


def _other_plan_is_possible(fight: FaseripFight, fighter: Fighter) -> bool:
    plan = fighter.plan
    if plan.action == FASTBALL:
        friend, target = fight.fighters[plan.object], fight.fighters[plan.target]
        return (
            friend.plan.action == BE_THROWN
            and friend.plan.object == fighter.index
            and can_throw(fight, fighter, friend)
            and target.status == STANDING
            and is_in_fastball_range(fight, fighter, target)
        )
    if plan.action == BE_THROWN:
        thrower = fight.fighters[plan.object]
        return thrower.is_able() and thrower.plan.action == FASTBALL
    if plan.action == THROW:
        return fighter.may_throw and holds_fully(fighter, plan.target)
    if plan.action == WRENCH:
        return fight.items[plan.object].is_fixed()
    if plan.action == PICK_UP:
        return is_dropped(fight, fight.items[plan.object])
    if plan.action == AID:
        return can_aid(fighter, fight.fighters[plan.target])
    if plan.action == AIM:
        return fight.fighters[plan.target].status == STANDING
    if plan.action == FLEE or plan.action == MOVE:
        return areas_left(fight, fighter, False) > 0
    return True
