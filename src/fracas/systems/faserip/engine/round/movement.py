"""Distances, walking, and being knocked back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from fracas.core.engine.holds import break_contact
from fracas.core.engine.table import Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.holds import is_pinned
from fracas.systems.faserip.engine.state.fighter import Fighter

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight


def distance_to(fight: FaseripFight, fighter: Fighter, spot: i64, trail: i64, away: i64) -> i64:
    if fighter.spot != spot:
        return fighter.away + fight.ground.distances[fighter.spot][spot] + away
    if fighter.trail != trail:
        return fighter.away + away
    return fighter.away - away if fighter.away > away else away - fighter.away


def distance(fight: FaseripFight, fighter: Fighter, other: Fighter) -> i64:
    return distance_to(fight, fighter, other.spot, other.trail, other.away)


def areas_left(fight: FaseripFight, fighter: Fighter, also_acting: bool) -> i64:
    """How much further the fighter can move this round."""
    if fighter.is_held() and is_pinned(fight, fighter):
        return 0
    areas = (fighter.speed_while_acting() if also_acting else fighter.speed()) - fighter.areas_moved
    for rule in fight.rules.areas_left:
        areas = rule.areas_left(fighter, also_acting, areas)
    return max(areas, 0)


def approach(fight: FaseripFight, table: Table, fighter: Fighter, other: Fighter, areas: i64) -> None:
    if areas > 0:
        tell(table, fighter, told.MOVES_TOWARD, other.name, amount=areas)
        _walk(fight, table, fighter, other.spot, other.trail, other.away, areas)


def go_to(fight: FaseripFight, table: Table, fighter: Fighter, spot: i64, most: i64) -> None:
    remaining = distance_to(fight, fighter, spot, 0, 0)
    areas = min(most, remaining)
    if areas > 0:
        how = told.MOVES_TO if areas == remaining else told.MOVES_PARTWAY
        tell(table, fighter, how, thing=fight.ground.names[spot], amount=areas)
        _walk(fight, table, fighter, spot, 0, 0, areas)


def _walk(
    fight: FaseripFight, table: Table, fighter: Fighter, spot: i64, trail: i64, away: i64, areas: i64
) -> None:
    break_contact(fight, table, fighter)
    fighter.areas_moved += areas
    for _area in range(areas):
        same_trail = fighter.spot == spot and fighter.trail == trail
        if fighter.away > (away if same_trail else i64(0)):
            fighter.away -= 1
            if not fighter.away:
                fighter.trail = 0
        elif fighter.spot != spot:
            fighter.spot = fight.ground.toward(fighter.spot, spot)
        else:
            fighter.trail = trail
            fighter.away += 1


def land_beside(fight: FaseripFight, table: Table, fighter: Fighter, other: Fighter) -> None:
    break_contact(fight, table, fighter)
    fighter.spot, fighter.trail, fighter.away = other.spot, other.trail, other.away


def knock_away(fight: FaseripFight, table: Table, fighter: Fighter, areas: i64) -> None:
    """Leaves the fighter this much further from everyone."""
    break_contact(fight, table, fighter)
    if not fighter.away:
        for each in fight.fighters:
            fighter.trail = max(fighter.trail, each.trail)
        fighter.trail += 1
    fighter.away += areas


def knock_down(fight: FaseripFight, table: Table, fighter: Fighter, areas: i64) -> None:
    """Knocks it away by a slam or a throw, which some rules make it get up from."""
    knock_away(fight, table, fighter, areas)
    for rule in fight.rules.knocked_down:
        rule.knocked_down(table, fighter)


def other_areas(fight: FaseripFight, fighter: Fighter) -> dict[int, str]:
    spots = range(fight.ground.areas)
    return {spot: fight.ground.names[spot] for spot in spots if distance_to(fight, fighter, spot, 0, 0)}
