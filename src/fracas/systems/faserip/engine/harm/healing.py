"""Getting Health and Endurance back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.holds import release
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.tables.ranks import STANDARD, Ability

if TYPE_CHECKING:
    from fracas.core.events import Happening
    from fracas.systems.faserip.engine.state.fight import FaseripFight

ROUNDS_TO_RECOVER: Final[i64] = 10
ROUNDS_AN_HOUR: Final[i64] = 600
HOURS_A_DAY: Final[i64] = 24
HOURS_FOR_A_RANK: Final[i64] = 7 * 24


def number_after(full: Ability, ranks_lost: i64) -> i64:
    return STANDARD[full.rank - ranks_lost] if ranks_lost else full.number


def mend(full: Ability, ranks_lost: i64, mending: i64, hours: i64, under_care: bool) -> tuple[i64, i64, i64]:
    """The points healed, the ranks still lost, and the hours toward the next of them.

    A rank that comes back speeds the healing after it. Ranks that are only spent for a time do not slow it.
    """
    healed, pace = i64(0), HOURS_FOR_A_RANK // HOURS_A_DAY if under_care else i64(1)
    while hours > 0:
        span = min(hours, (HOURS_FOR_A_RANK - mending + pace - 1) // pace) if ranks_lost else hours
        healed += number_after(full, ranks_lost) * span * (1 + i64(under_care))
        mending += span * pace
        if ranks_lost and mending >= HOURS_FOR_A_RANK:
            ranks_lost, mending = ranks_lost - 1, 0
        hours -= span
    return healed, ranks_lost, mending if ranks_lost else i64(0)


def regain(table: Table, fighter: Fighter, health: i64, how: Happening) -> None:
    health = min(health, fighter.character.full_health - fighter.health)
    if health > 0:
        fighter.health += health
        tell(table, fighter, how, amount=health, left=fighter.health)
        if fighter.health == fighter.character.full_health:
            fighter.has_lethal_wound = False


def catch_breath(table: Table, fighter: Fighter, rounds: i64) -> None:
    """Recovery: once a day, ten rounds unhurt give back the Endurance number in Health."""
    if fighter.can_recover and fighter.health < fighter.character.full_health:
        fighter.rounds_unhurt += rounds
        if fighter.rounds_unhurt >= ROUNDS_TO_RECOVER:
            fighter.can_recover, fighter.rounds_unhurt = False, 0
            regain(
                table, fighter, number_after(fighter.character.endurance, fighter.ranks_lost), told.RECOVERS
            )


def rest(fight: FaseripFight, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
    """A rest after a fight. With 0 hours it is just long enough for Recovery."""
    if fighter.status == DEAD:
        return
    release(fight, table, fighter)
    fighter.stunned_turns = 0
    catch_breath(table, fighter, ROUNDS_AN_HOUR)
    for rule in fight.rules.heal_over:
        rule.heal_over(table, fighter, hours * ROUNDS_AN_HOUR)
    healed, fighter.ranks_lost, fighter.hours_mending = mend(
        fighter.character.endurance, fighter.ranks_lost, fighter.hours_mending, hours, under_care
    )
    regain(table, fighter, healed, told.HEALS)
    fighter.hours_since_recovery += hours
    if fighter.can_recover or fighter.hours_since_recovery >= HOURS_A_DAY:
        fighter.can_recover, fighter.hours_since_recovery = True, 0
    if fighter.status == DOWN and fighter.health > 0:
        fighter.wakes_in = 0
        fight.set_status(fighter, STANDING)
