"""The start of a round: each fighter says what it will do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.participant import FULL_HOLD, NOBODY
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack_types import MANEUVERS
from fracas.systems.faserip.engine.defenses import dodge
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.options import attack_numbered
from fracas.systems.faserip.engine.plan import (
    ACTION_NAMES,
    ATTACK,
    BE_THROWN,
    FASTBALL,
    MOVE,
    NOTHING,
    WRENCH,
)
from fracas.systems.faserip.engine.ranks import AMAZING, REMARKABLE, Rank
from fracas.systems.faserip.engine.results import pass_or_fail
from fracas.systems.faserip.events import Declared

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight

MOST_ACTIONS: Final[i64] = 3
MULTIPLE_ACTIONS: Final = pass_or_fail("multiple actions")
SHIFT_IF_MANAGED: Final[i64] = -1
SHIFT_IF_BOTCHED: Final[i64] = -3


def intensity_of(actions: i64) -> Rank:
    return REMARKABLE if actions == 2 else AMAZING


def declare(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    fighter.tactics.size_up()
    wanted = fighter.tactics.actions_to_try()
    if wanted > 1:
        _try_multiple_actions(table, fighter, wanted)
    # A friend who declared earlier may already have enlisted this fighter for a Fastball Special.
    if fighter.plan.action != BE_THROWN:
        _make_plan(fight, table, fighter)
    if fighter.held != FULL_HOLD and fighter.tactics.dodges():
        dodge(table, fighter)


def _try_multiple_actions(table: Table, fighter: Fighter, wanted: i64) -> None:
    tell(table, fighter, told.TRIES_FOR_MORE, amount=wanted)
    if beats(table, fighter, MULTIPLE_ACTIONS, fighter.character.fighting, intensity_of(wanted)):
        fighter.actions = fighter.reactions = wanted
        fighter.multiple_actions_shift = SHIFT_IF_MANAGED
    else:
        fighter.multiple_actions_shift = SHIFT_IF_BOTCHED


def plan_again(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    fighter.tactics.size_up()
    _make_plan(fight, table, fighter)


def _make_plan(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    if fighter.held == FULL_HOLD:
        plan.escape()
    elif fight.first_rival == NOBODY:
        plan.do_nothing()
        if fight.dying:
            fighter.tactics.plan_aid()
    else:
        fighter.tactics.plan()
    if plan.action == FASTBALL:
        fight.fighters[plan.object].plan.be_thrown(fighter)
    if table.listening and plan.action != NOTHING:
        _report(fight, table, fighter)


def _report(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    plan = fighter.plan
    target = "" if plan.target == NOBODY else fight.fighters[plan.target].name
    using = ""
    if plan.action == ATTACK:
        using = attack_numbered(fight, fighter, plan.attack).name
        using += f" ({MANEUVERS[plan.maneuver]})" if plan.maneuver else ""
    elif plan.action == FASTBALL:
        using = fight.fighters[plan.object].name
    elif plan.action == MOVE:
        target = fight.ground.names[plan.object]
    elif plan.action == WRENCH:
        target = fight.items[plan.object].name
    table.report(Declared(fighter.name, fighter.side_name, ACTION_NAMES[plan.action], target, using))
