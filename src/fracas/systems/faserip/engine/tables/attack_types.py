"""The kinds of attack."""

from __future__ import annotations

from typing import Final, final

from fracas.systems.faserip.engine.tables import results as rows
from fracas.systems.faserip.engine.tables.results import (
    BREAK,
    BULLSEYE,
    GRAB,
    HIT,
    HOLD,
    KILL,
    MISS,
    PARTIAL,
    SLAM,
    STUN,
    TAKE,
    Result,
    Row,
)


@final
class AttackType:
    def __init__(self, id: str, ability: str, results: list[Result], traits: str) -> None:
        has = traits.split()
        self.id: Final = id
        self.ability: Final = ability
        self.row: Final = Row("attack", results)
        self.close: Final = "close" in has
        self.thrown: Final = "thrown" in has
        self.lethal: Final = "lethal" in has
        self.blockable: Final = "blockable" in has
        self.deals_damage: Final = HIT in results
        self.physical: Final = "mental" not in has
        self.can_pull_color: Final = "pull-color" in has
        self.can_pull_damage: Final = "pull-damage" in has
        self.can_strike_all: Final = "strike-all" in has


# fmt: off
BLUNT: Final = AttackType(
    "blunt", "fighting", [MISS, HIT, SLAM, STUN], "close blockable pull-damage pull-color strike-all")
EDGED: Final = AttackType(
    "edged", "fighting", [MISS, HIT, STUN, KILL], "close lethal")
SHOOTING: Final = AttackType(
    "shooting", "agility", [MISS, HIT, BULLSEYE, KILL], "lethal")
THROWING_BLUNT: Final = AttackType(
    "throwing-blunt", "agility", [MISS, HIT, BULLSEYE, STUN], "thrown blockable pull-damage pull-color")
THROWING_EDGED: Final = AttackType(
    "throwing-edged", "agility", [MISS, HIT, BULLSEYE, KILL], "thrown lethal blockable pull-damage")
ENERGY: Final = AttackType(
    "energy", "agility", [MISS, HIT, BULLSEYE, KILL], "lethal pull-damage strike-all")
FORCE: Final = AttackType(
    "force", "agility", [MISS, HIT, BULLSEYE, STUN], "blockable pull-damage strike-all")
GRAPPLING: Final = AttackType(
    "grappling", "strength", [MISS, MISS, PARTIAL, HOLD], "close blockable pull-damage pull-color")
GRABBING: Final = AttackType(
    "grabbing", "strength", [MISS, TAKE, GRAB, BREAK], "close")
CHARGING: Final = AttackType(
    "charging", "endurance", [MISS, HIT, SLAM, STUN], "close pull-damage pull-color")
# Only a house rule brings this one into play.
MENTAL: Final = AttackType(
    "mental", "psyche", [MISS, HIT, HIT, HIT], "mental pull-damage")

ATTACK_TYPES: Final = {
    each.id: each
    for each in [
        BLUNT, EDGED, SHOOTING, THROWING_BLUNT, THROWING_EDGED, ENERGY, FORCE, GRAPPLING, GRABBING, CHARGING
    ]
}
# fmt: on

# Every row of results, by the name that a user knows it by.
ROWS: Final = {id: each.row for id, each in ATTACK_TYPES.items()} | {
    "escape": rows.ESCAPING,
    "dodge": rows.DODGING,
    "evade": rows.EVADING,
    "block": rows.BLOCKING,
    "catch": rows.CATCHING,
    "slam": rows.SLAM_CHECK,
    "stun": rows.STUN_CHECK,
    "kill": rows.KILL_CHECK,
}
