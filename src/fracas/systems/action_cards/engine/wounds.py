"""Wound levels, staying up, dying and healing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.engine.table import Table, tell
from fracas.systems.action_cards.engine import happenings as told
from fracas.systems.action_cards.engine.fighter import BLOODY_HEAP, DEATHS_DOOR, INJURIES, Fighter
from fracas.systems.action_cards.engine.pulls import passes_physical_check

if TYPE_CHECKING:
    from fracas.systems.action_cards.engine.fight import CardsFight

HURT: Final[i64] = 2
CUT_UP: Final[i64] = 4
# To heal fully from each level.
HOURS_OF_REST: Final = (0, 2, 12, 24, 3 * 24, 7 * 24, 14 * 24)


def wound(fight: CardsFight, table: Table, attacker: Fighter, target: Fighter, level: i64) -> None:
    if not level:
        tell(table, target, told.IS_UNHURT)
        return
    before = target.vigor()
    if target.is_mook:
        is_out, wounds = target.wounds > 0 or level >= CUT_UP, i64(1)
    else:
        wounds = max(level, target.wounds + 1)
        if table.listening:
            wounds = _bargain(table, target, level, wounds)
            if wounds == target.wounds:
                return
        is_out = wounds > DEATHS_DOOR
    target.wounds = min(wounds, DEATHS_DOOR)
    lost = before if is_out else before - target.vigor()
    target.taken += lost
    attacker.dealt += lost
    if is_out:
        tell(table, target, told.IS_OUT, "", "", level)
        target.is_dying = not target.is_mook
        _fall(fight, target)
    elif table.listening:
        tell(table, target, told.IS_WOUNDED, "", target.wound_name(), level)


def _bargain(table: Table, target: Fighter, level: i64, wounds: i64) -> i64:
    """The GM may take an ability in place of a minor wound, and a player may take an injury for a level.

    That level comes off the `wounds` that the blow would leave, since even a lighter blow would stack.
    """
    if level <= HURT:
        lost = _one_not_yet_lost(
            Asker(table, target, True), "knock out", target.abilities, target.abilities_out
        )
        if lost >= 0:
            lose_ability(table, target, lost)
            return target.wounds
    would_save = wounds == DEATHS_DOOR + 1
    injury = _one_not_yet_lost(Asker(table, target), "injury", list(INJURIES), target.injuries, would_save)
    if injury < 0:
        return wounds
    target.injuries |= 1 << injury
    tell(table, target, told.IS_INJURED, "", INJURIES[injury])
    return wounds - 1


def lose_ability(table: Table, fighter: Fighter, ability: i64) -> None:
    fighter.abilities_out |= 1 << ability
    tell(table, fighter, told.LOSES_ABILITY, "", fighter.abilities[ability])


def _one_not_yet_lost(asker: Asker, purpose: str, names: list[str], lost: int, is_asked: bool = False) -> i64:
    options = {-1: "no"} | {place: name for place, name in enumerate(names) if not lost >> place & 1}
    prompt = (
        "knock out an ability in place of the wound?"
        if asker.for_gm
        else "take a lasting injury to lower the wound?"
    )
    return asker.pick(purpose, prompt, options, -1, optional=not is_asked)


def _fall(fight: CardsFight, fighter: Fighter) -> None:
    fighter.was_knocked_out = True
    fight.set_status(fighter, DOWN)


def stays_up(fight: CardsFight, table: Table, fighter: Fighter) -> bool:
    """Before an action."""
    if fighter.wounds < BLOODY_HEAP:
        return True
    must_check = fighter.wounds == DEATHS_DOOR or fight.checks_a_bloody_heap
    if table.listening and fighter.wounds == BLOODY_HEAP:
        must_check = Asker(table, fighter, True).confirm("strain", "call for a check to stay up?", must_check)
    if not must_check:
        return True
    tell(table, fighter, told.STRAINS)
    if passes_physical_check(table, fighter, "check to stay up", fighter.wound_penalty()):
        return True
    tell(table, fighter, told.FALLS)
    _fall(fight, fighter)
    return False


def shake_off_a_wound(table: Table, fighter: Fighter) -> None:
    tell(table, fighter, told.SHAKES)
    if passes_physical_check(table, fighter, "shake off", fighter.wounds):
        fighter.wounds -= 1
        tell(table, fighter, told.IMPROVES, "", fighter.wound_name())


def death_check(fight: CardsFight, table: Table, fighter: Fighter) -> None:
    tell(
        table, fighter, told.FIGHTS_FOR_LIFE, "", "", fighter.death_checks_passed, fighter.death_checks_failed
    )
    if passes_physical_check(table, fighter, "death check", 0):
        fighter.death_checks_passed += 1
    else:
        fighter.death_checks_failed += 1
    if max(fighter.death_checks_passed, fighter.death_checks_failed) == fight.death_checks:
        dies = fighter.death_checks_failed == fight.death_checks
        tell(table, fighter, told.DIES if dies else told.LIVES)
        fighter.is_dying = False
        fighter.death_checks_passed = fighter.death_checks_failed = 0
        if dies:
            fight.set_status(fighter, DEAD)


def rest(fight: CardsFight, table: Table, fighter: Fighter, hours: int, treated: bool) -> None:
    """Part of the time heals part of the way. Knocked-out abilities return with the last wound."""
    if fighter.status == DEAD or not hours:
        return
    # An ability that was knocked out in place of the only wound heals as a graze does.
    full = HOURS_OF_REST[max(int(fighter.wounds), 1)]
    still_needed = max(full - int(fighter.hours_rested) - hours * (2 if treated else 1), 0)
    level = len([needed for needed in HOURS_OF_REST if needed < still_needed])
    fighter.hours_rested = HOURS_OF_REST[level] - still_needed
    if level < fighter.wounds:
        fighter.wounds = level
        tell(table, fighter, told.IMPROVES, "", fighter.wound_name())
    if not level:
        fighter.abilities_out = 0
    if fighter.status == DOWN:
        tell(table, fighter, told.COMES_ROUND)
        fight.set_status(fighter, STANDING)
