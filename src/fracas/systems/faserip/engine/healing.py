"""Getting Health and Endurance back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.engine.holds import release
from fracas.core.engine.participant import DEAD, DOWN, STANDING
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.ranks import STANDARD, Ability

if TYPE_CHECKING:
    from fracas.core.events import Happening
    from fracas.systems.faserip.engine.fight import FaseripFight

ROUNDS_TO_RECOVER: Final[i64] = 10
ROUNDS_AN_HOUR: Final[i64] = 600


def number_after(full: Ability, ranks_lost: i64) -> i64:
    return STANDARD[full.rank - ranks_lost] if ranks_lost else full.number


def hours_for_a_rank(under_care: bool) -> i64:
    return 24 if under_care else 7 * 24


def healed_in(hours: i64, under_care: bool, full: Ability, ranks_lost: i64) -> i64:
    """Ranks that are only spent for a time do not slow it."""
    return number_after(full, ranks_lost) * hours * (2 if under_care else 1)


def _regain(table: Table, fighter: Fighter, health: i64, how: Happening) -> None:
    health = min(health, fighter.character.full_health - fighter.health)
    if health > 0:
        fighter.health += health
        tell(table, fighter, how, amount=health, left=fighter.health)
        if fighter.health == fighter.character.full_health:
            fighter.has_lethal_wound = False


def regenerate(table: Table, fighter: Fighter, rounds: i64) -> None:
    _regain(table, fighter, (fighter.character.regeneration + 9) // 10 * rounds, told.REGENERATES)


def catch_breath(table: Table, fighter: Fighter, rounds: i64) -> None:
    """Recovery."""
    if fighter.can_recover and fighter.health < fighter.character.full_health:
        fighter.rounds_unhurt += rounds
        if fighter.rounds_unhurt >= ROUNDS_TO_RECOVER:
            fighter.can_recover, fighter.rounds_unhurt = False, 0
            _regain(
                table, fighter, number_after(fighter.character.endurance, fighter.ranks_lost), told.RECOVERS
            )


def rest(fight: FaseripFight, table: Table, fighter: Fighter, hours: i64, under_care: bool) -> None:
    """One unbroken rest after a fight. With 0 hours it is just long enough for Recovery."""
    if fighter.status == DEAD:
        return
    release(fight, table, fighter)
    fighter.stunned_turns = 0
    fighter.field_is_up = fighter.character.force_field > 0
    catch_breath(table, fighter, ROUNDS_AN_HOUR)
    regenerate(table, fighter, hours * ROUNDS_AN_HOUR)
    endurance, for_a_rank = fighter.character.endurance, hours_for_a_rank(under_care)
    while hours > 0:
        # A rank that comes back speeds the healing after it.
        span = min(hours, for_a_rank) if fighter.ranks_lost else hours
        _regain(table, fighter, healed_in(span, under_care, endurance, fighter.ranks_lost), told.HEALS)
        if fighter.ranks_lost and span == for_a_rank:
            fighter.ranks_lost -= 1
        fighter.can_recover = fighter.can_recover or span >= 24
        hours -= span
    if fighter.status == DOWN and fighter.health > 0:
        fighter.wakes_in = 0
        fight.set_status(fighter, STANDING)
