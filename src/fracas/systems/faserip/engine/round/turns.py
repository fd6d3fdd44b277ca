"""Whose turn it is: losing one, holding one, interrupting, and changing an action."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.holds import release
from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.defenses import try_to_dodge
from fracas.systems.faserip.engine.feats import passes
from fracas.systems.faserip.engine.round.actions import carry_out
from fracas.systems.faserip.engine.round.declarations import declare, plan_again, settle_plan
from fracas.systems.faserip.engine.round.options import attack_numbered, plan_is_possible
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.plan import AIM, ATTACK, BE_THROWN, FASTBALL, GUARD, LATER
from fracas.systems.faserip.engine.tables.attack_types import GRABBING
from fracas.systems.faserip.engine.tables.columns import YELLOW
from fracas.systems.faserip.engine.tables.results import pass_or_fail

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

CHANGING_AN_ACTION: Final = pass_or_fail("changing an action")


def start_turn(fight: FaseripFight, table: Table) -> bool:
    """Makes the next fighter active, if it is able and does not wait. False when no turn is left."""
    order = fight.order
    upcoming = order.upcoming()
    if upcoming == NOBODY:
        return fight.waiting > 0 and _someone_cuts_in(fight, table)
    fighter = fight.fighters[upcoming]
    if fighter.status != STANDING:
        order.advance()
        return True
    if fight.waiting and _someone_cuts_in(fight, table):
        return True
    order.advance()
    is_last = order.turn == order.length
    if fighter.plan.action == BE_THROWN and _awaits_throw(fight, fighter):
        # Its action is kept, in case the throw never comes.
        fighter.is_waiting = True
        fight.waiting += 1
    elif not is_last and fighter.is_able() and fighter.actions and fighter.tactics.holds_action():
        fighter.is_waiting = True
        fight.waiting += 1
        tell(table, fighter, told.WAITS)
    else:
        activate(fight, table, fighter)
    return True


def _awaits_throw(fight: FaseripFight, fighter: Fighter) -> bool:
    return fighter.plan.action == BE_THROWN and fighter.is_able() and plan_is_possible(fight, fighter)


def _someone_cuts_in(fight: FaseripFight, table: Table) -> bool:
    """Those who held their actions are asked in initiative order. At the end of the round they just act."""
    upcoming = fight.order.upcoming()
    for place in range(fight.order.turn):
        fighter = fight.fighters[fight.order.places[place]]
        if not fighter.is_waiting or fighter.status != STANDING:
            continue
        if _awaits_throw(fight, fighter):
            continue
        if upcoming != NOBODY:
            can_cut_in = fighter.actions > 0 and not fighter.stunned_turns
            can_cut_in = can_cut_in and fighter.knows_of(fight.fighters[upcoming])
            if not can_cut_in or not fighter.tactics.interrupts(fight.fighters[upcoming]):
                continue
            tell(table, fighter, told.INTERRUPTS, fight.fighters[upcoming].name)
        fighter.is_waiting = False
        fight.waiting -= 1
        activate(fight, table, fighter)
        return True
    return False


def activate(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    if table.keeps_time:
        table.begin_turn(fighter)
    # A fighter whose action went on a Fastball Special or a defense has no turn for a stun to take.
    if not _loses_turn(table, fighter) if fighter.actions else fighter.is_able():
        fight.active = fighter.index
    elif table.keeps_time:
        table.end_turn(fighter)


def _loses_turn(table: Table, fighter: Fighter) -> bool:
    if fighter.stunned_turns:
        fighter.stunned_turns -= 1
        left = fighter.stunned_turns
        tell(table, fighter, told.LOSES_A_TURN if left else told.LOSES_A_LAST_TURN, amount=left)
    elif fighter.is_surprised:
        tell(table, fighter, told.IS_SURPRISED)
    else:
        return False
    fighter.actions, fighter.is_surprised = 0, False
    return True


def act(fight: FaseripFight, table: Table) -> None:
    """The active fighter takes one of its actions."""
    fighter = fight.fighters[fight.active]
    if not fight.actions_taken:
        for rule in fight.rules.begin_turn:
            rule.begin_turn(table, fighter)
    if fighter.actions:
        _take_action(fight, table, fighter)
    if not fighter.actions or not fighter.is_able():
        for rule in fight.rules.end_turn:
            rule.end_turn(table, fighter)
        finish_turn(fight, table, fighter)


def finish_turn(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    fighter.plan.do_nothing()
    fight.active, fight.actions_taken, fight.reversed_on = NOBODY, 0, NOBODY
    if table.keeps_time:
        table.end_turn(fighter)


def _take_action(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    if fighter.holding != NOBODY and fighter.tactics.releases():
        release(fight, table, fighter)
    if fight.actions_taken:
        plan_again(fight, table, fighter)
    elif fighter.plan.action == LATER:
        declare(fight, table, fighter)
        if not fighter.actions:
            return
    elif table.is_live and fighter.plan.action != GUARD:
        _hear_another_plan(fight, table, fighter)
    possible = plan_is_possible(fight, fighter) or _adapt(fight, fighter)
    may_change = not fight.actions_taken and not fighter.is_fully_held() and fighter.plan.action != GUARD
    if may_change and fighter.tactics.changes_action(possible):
        possible = _change_action(fight, table, fighter) or possible

    reversed_on: i64 = NOBODY
    if fighter.plan.action == GUARD:
        # The guard took its action when it was declared, so any actions that are left are extra ones.
        fight.reversed_on = NOBODY
        fight.actions_taken += 1
        return
    if possible:
        reversed_on = carry_out(fight, table, fighter)
    else:
        tell(table, fighter, told.CANNOT_ACT)
    fight.reversed_on = reversed_on
    fight.actions_taken += 1
    if reversed_on == NOBODY:
        fighter.actions -= 1


def _hear_another_plan(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    """At the table an action is often said again on its turn, and now and then it is another one."""
    asker = Asker(table, fighter)
    if not asker.last_resort("another plan"):
        return
    is_possible = plan_is_possible(fight, fighter)
    action, target, attack, maneuvers, thing = fighter.plan.in_full()
    fighter.tactics.restate_plan()
    if fighter.plan.in_full() == (action, target, attack, maneuvers, thing):
        return
    is_a_swap = fighter.plan.in_full() == (action, fighter.plan.target, attack, maneuvers, thing)
    if is_possible or not (is_a_swap and fighter.rules.free_retarget):
        asker.insist(
            f'{fighter.name} declared something else. Changing takes a yellow Agility FEAT: say "change".'
        )
    settle_plan(fight, table, fighter)


def _adapt(fight: FaseripFight, fighter: Fighter) -> bool:
    """The changes that need no roll: trying to escape a full hold, and swapping a fallen target."""
    plan = fighter.plan
    if fighter.is_fully_held():
        plan.escape()
        return True
    has_a_foe = plan.action == ATTACK or plan.action == FASTBALL or plan.action == AIM
    if not has_a_foe or not fighter.rules.free_retarget or fight.fighters[plan.target].status == STANDING:
        return False
    is_a_grab = plan.action == ATTACK and attack_numbered(fight, fighter, plan.attack).type is GRABBING
    if is_a_grab or fight.first_enemy_in_sight(fighter) == NOBODY:
        return False
    plan.target = fighter.tactics.new_target()
    return plan_is_possible(fight, fighter)


def _change_action(fight: FaseripFight, table: Table, fighter: Fighter) -> bool:
    tell(table, fighter, told.THINKS_AGAIN)
    if not passes(table, fighter, CHANGING_AN_ACTION, fighter.character.agility, YELLOW):
        return False
    fighter.changed_action = True
    plan_again(fight, table, fighter)
    if not fighter.is_dodging and fighter.tactics.dodges():
        try_to_dodge(table, fighter)
    return True
