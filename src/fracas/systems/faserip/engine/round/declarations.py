"""The start of a round: each fighter says what it will do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.defenses import REACTIONS, declare_guard, try_to_dodge
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.round.options import attack_numbered
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import ids_of
from fracas.systems.faserip.engine.state.plan import (
    ACTION_NAMES,
    ATTACK,
    BE_THROWN,
    FASTBALL,
    GUARD,
    MOVE,
    NOTHING,
    PICK_UP,
    WRENCH,
)
from fracas.systems.faserip.engine.tables.results import pass_or_fail
from fracas.systems.faserip.events import Declared

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

MULTIPLE_ACTIONS: Final = pass_or_fail("multiple actions")
SHIFT_IF_MANAGED: Final[i64] = -1
SHIFT_IF_BOTCHED: Final[i64] = -3


def declare(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    fighter.tactics.size_up()
    wanted = fighter.tactics.actions_to_try()
    if wanted > 1:
        _try_multiple_actions(table, fighter, wanted)
    # A friend who declared earlier may already have enlisted this fighter for a Fastball Special.
    if fighter.actions and fighter.plan.action != BE_THROWN:
        _make_plan(fight, table, fighter)
    if not fighter.is_fully_held() and fighter.tactics.dodges():
        try_to_dodge(table, fighter)


def _try_multiple_actions(table: Table, fighter: Fighter, wanted: i64) -> None:
    tell(table, fighter, told.TRIES_FOR_MORE, amount=wanted)
    rules = fighter.rules
    if beats(table, fighter, MULTIPLE_ACTIONS, fighter.character.fighting, rules.intensities[wanted - 2]):
        fighter.actions = wanted
        if not rules.extra_attacks_only:
            fighter.reactions = wanted
        fighter.multiple_actions_shift = SHIFT_IF_MANAGED
    else:
        fighter.multiple_actions_shift = SHIFT_IF_BOTCHED
    for rule in rules.after_multiple_actions:
        rule.after_multiple_actions(table, fighter, wanted)


def plan_again(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    fighter.tactics.size_up()
    _make_plan(fight, table, fighter)


def _make_plan(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    if fighter.is_fully_held():
        plan.escape()
    elif fight.first_rival == NOBODY:
        plan.do_nothing()
        if fight.dying:
            fighter.tactics.plan_aid()
    else:
        fighter.tactics.plan()
    settle_plan(fight, table, fighter)


def settle_plan(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    if plan.action == FASTBALL:
        fight.fighters[plan.object].plan.be_thrown(fighter)
    elif plan.action == GUARD:
        declare_guard(fighter, plan.object, 1)
        fighter.actions = max(fighter.actions - 1, 0)
    elif plan.maneuvers:
        fighter.expose(plan.maneuvers)
    if table.listening and plan.action != NOTHING:
        _report(fight, table, fighter)
    for rule in fight.rules.after_planning:
        rule.after_planning(table, fighter)


def _report(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    target = "" if plan.target == NOBODY else fight.fighters[plan.target].name
    using = ""
    maneuver: str | None = None
    if plan.action == ATTACK:
        using = attack_numbered(fight, fighter, plan.attack).name
        maneuver = ids_of(fight.rules.maneuvers, plan.maneuvers) or None
    elif plan.action == FASTBALL:
        using = fight.fighters[plan.object].name
    elif plan.action == GUARD:
        using = REACTIONS[plan.object]
    elif plan.action == MOVE:
        target = fight.ground.names[plan.object]
    elif plan.action == WRENCH or plan.action == PICK_UP:
        target = fight.items[plan.object].name
    table.report(
        Declared(fighter.name, fighter.side_name, ACTION_NAMES[plan.action], target, using, maneuver)
    )
