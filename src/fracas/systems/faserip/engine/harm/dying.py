"""Falling, dying and being aided."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.dice import summed
from fracas.core.engine.holds import leave_the_fight
from fracas.core.engine.participant import DEAD, DOWN, NOBODY, STANDING
from fracas.core.engine.table import Table, roll_aloud, tell
from fracas.core.events import Happening
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import feat, passes, shifts_for
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import SPARE_LIFE
from fracas.systems.faserip.engine.tables.columns import GREEN
from fracas.systems.faserip.engine.tables.ranks import NAMES
from fracas.systems.faserip.engine.tables.results import (
    ENDURANCE_LOSS,
    KILL_CHECK,
    LOSS_IF_LETHAL,
    Result,
    Row,
    pass_or_fail,
)
from fracas.systems.faserip.events import RankLowered

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

D10: Final = summed(1, 10)
WAKING: Final = pass_or_fail("roll to wake")
KARMA_TO_KEEP_A_RANK: Final[i64] = 50


def endurance_check(table: Table, fighter: Fighter, row: Row, blow: Blow | None) -> Result:
    return feat(table, fighter, row, fighter.endurance(), shifts_for(table, fighter, row), blow)


def drop_out(fight: FaseripFight, table: Table, fighter: Fighter, status: i64) -> None:
    fighter.stunned_turns, fighter.is_surprised = 0, False
    leave_the_fight(fight, table, fighter, status)


def put_down(fight: FaseripFight, table: Table, fighter: Fighter, how: Happening) -> None:
    fighter.was_knocked_out = True
    tell(table, fighter, how)
    drop_out(fight, table, fighter, DOWN)


def knock_out(fight: FaseripFight, table: Table, blow: Blow, lethal: bool) -> None:
    target = blow.target
    target.can_recover = False
    put_down(fight, table, target, told.FALLS)
    if not blow.maneuvers & SPARE_LIFE:
        kill_check(fight, table, blow, lethal)
    _start_sleep(table, target)


def _start_sleep(table: Table, fighter: Fighter) -> None:
    if fighter.rules.waking and fighter.status == DOWN:
        fighter.wakes_in = roll_aloud(table, D10, fighter, "rounds unconscious") + 1


def kill_check(fight: FaseripFight, table: Table, blow: Blow, lethal: bool) -> None:
    target = blow.target
    was_lethal = target.dying_lethally
    target.dying_lethally = lethal
    fails = _fails_kill_check(table, target, blow)
    target.dying_lethally = was_lethal or (fails and lethal)
    if fails:
        if not target.dying:
            fight.dying += 1
            # The next check comes at the end of the following round.
            target.dying = 2
        target.dying_by = blow.attacker.index
        _lose_rank(fight, table, target)


def _fails_kill_check(table: Table, fighter: Fighter, blow: Blow | None) -> bool:
    result = endurance_check(table, fighter, KILL_CHECK, blow)
    return result is ENDURANCE_LOSS or (result is LOSS_IF_LETHAL and fighter.dying_lethally)


def slip_away(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    """The end of a round for a dying fighter."""
    if fighter.dying > 1:
        fighter.dying -= 1
        return
    tell(table, fighter, told.IS_DYING)
    if fight.rules.dying_rolls and not _fails_kill_check(table, fighter, None):
        stop_dying(fight, fighter)
        tell(table, fighter, told.IS_STABLE)
    elif fighter.karma >= KARMA_TO_KEEP_A_RANK and fighter.tactics.pays_to_keep_rank():
        fighter.karma -= KARMA_TO_KEEP_A_RANK
        tell(table, fighter, told.PAYS_TO_KEEP_A_RANK, amount=KARMA_TO_KEEP_A_RANK, left=fighter.karma)
    else:
        _lose_rank(fight, table, fighter)


def _lose_rank(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    if fighter.ranks_lost == fighter.character.endurance.rank:
        die(fight, table, fighter, fight.fighters[fighter.dying_by])
        return
    fighter.ranks_lost += 1
    tell(table, fighter, told.LOSES_A_RANK)
    report_endurance(table, fighter)
    if fighter.status == STANDING and not fighter.rules.dying_fighters_act:
        put_down(fight, table, fighter, told.COLLAPSES)
        _start_sleep(table, fighter)


def report_endurance(table: Table, fighter: Fighter) -> None:
    if table.listening:
        table.report(
            RankLowered(fighter.name, fighter.side_name, "Endurance", NAMES[fighter.endurance_rank()])
        )


def die(fight: FaseripFight, table: Table, fighter: Fighter, killer: Fighter) -> None:
    if fighter.dying:
        stop_dying(fight, fighter)
    fighter.wakes_in = 0
    tell(table, fighter, told.DIES)
    drop_out(fight, table, fighter, DEAD)
    if killer.character.is_hero and killer is not fighter and killer.karma:
        tell(table, killer, told.FORFEITS_KARMA, amount=killer.karma, left=0)
        killer.karma = 0


def stop_dying(fight: FaseripFight, fighter: Fighter) -> None:
    fight.dying -= 1
    fighter.dying, fighter.dying_lethally, fighter.dying_by = 0, False, NOBODY


def aid(fight: FaseripFight, table: Table, helper: Fighter, dying: Fighter) -> None:
    for rule in fight.rules.can_aid:
        if rule.can_aid(helper, dying):
            rule.aid(table, helper, dying)
    if not dying.dying:
        return
    stop_dying(fight, dying)
    tell(table, helper, told.AIDS, dying.name)
    if helper.character.has_first_aid and dying.ranks_lost:
        dying.ranks_lost -= 1
        tell(table, dying, told.REGAINS_A_RANK)


def stir(fight: FaseripFight, table: Table, fighter: Fighter) -> None:
    """The end of a round for an unconscious fighter who may wake."""
    fighter.wakes_in -= 1
    if fighter.wakes_in:
        return
    if fighter.dying:
        fighter.wakes_in = 1
        return
    tell(table, fighter, told.STIRS)
    if passes(table, fighter, WAKING, fighter.endurance(), GREEN):
        if not fighter.health:
            fighter.health = min(max(fighter.endurance().number, 1), fighter.character.full_health)
            fighter.has_lethal_wound = False
        fight.set_status(fighter, STANDING)
        tell(table, fighter, told.WAKES, amount=fighter.health, left=fighter.health)
    else:
        fighter.wakes_in = roll_aloud(table, D10, fighter, "rounds unconscious")
