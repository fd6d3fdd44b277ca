"""The kinds of attack."""

from __future__ import annotations

from typing import Final, final

from fracas.core.errors import BadInput
from fracas.core.words import one_of, slug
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

ABILITIES: Final = ("fighting", "agility", "strength", "endurance", "psyche")
TRAITS: Final = (
    "close", "thrown", "weapon", "lethal", "blockable", "rebounds", "mental", "pull-color", "pull-damage",
    "strike-all",
)  # fmt: skip
DAMAGE: Final = ("damage",)
DAMAGE_OR_MATERIAL: Final = ("damage", "material")


@final
class AttackType:
    """How an attack is rolled, and its results for white, green, yellow and red.

    A Hit among the results makes it deal damage, a Hold makes it grapple, and a Grab makes it take a thing.
    Any other effect is its rule's `after_hit`. A sheet must give one of the keys in `needs`.
    `titles` is a regular expression for what a stat block calls such an attack.
    """

    def __init__(
        self,
        id: str,
        ability: str,
        results: list[Result],
        traits: str = "",
        *,
        needs: tuple[str, ...] = (),
        titles: str = "",
    ) -> None:
        has = [one_of("trait", word, TRAITS) for word in traits.split()]
        if len(results) != 4:
            raise BadInput(f'the attack type "{id}" needs four results: for white, green, yellow and red.')
        self.id: Final = slug(id)
        self.ability: Final = one_of("ability", ability, ABILITIES)
        self.row: Final = Row("attack", results)
        self.close: Final = "close" in has
        self.thrown: Final = "thrown" in has
        self.lethal: Final = "lethal" in has
        self.blockable: Final = "blockable" in has
        self.deals_damage: Final = HIT in results
        self.takes_hold: Final = HOLD in results
        self.grabs: Final = GRAB in results
        self.rebounds: Final = "rebounds" in has
        self.is_a_weapon: Final = "weapon" in has
        self.traits: Final = traits
        self.needs: Final = needs
        self.titles: Final = titles
        self.physical: Final = "mental" not in has
        self.can_pull_color: Final = "pull-color" in has
        self.can_pull_damage: Final = "pull-damage" in has
        self.can_strike_all: Final = "strike-all" in has


# fmt: off
BLUNT: Final = AttackType(
    "blunt", "fighting", [MISS, HIT, SLAM, STUN], "close blockable pull-damage pull-color strike-all")
EDGED: Final = AttackType(
    "edged", "fighting", [MISS, HIT, STUN, KILL], "close weapon lethal", needs=DAMAGE_OR_MATERIAL)
SHOOTING: Final = AttackType(
    "shooting", "agility", [MISS, HIT, BULLSEYE, KILL], "weapon lethal", needs=DAMAGE)
THROWING_BLUNT: Final = AttackType(
    "throwing-blunt", "agility", [MISS, HIT, BULLSEYE, STUN],
    "thrown weapon blockable pull-damage pull-color")
THROWING_EDGED: Final = AttackType(
    "throwing-edged", "agility", [MISS, HIT, BULLSEYE, KILL], "thrown weapon lethal blockable pull-damage",
    needs=DAMAGE_OR_MATERIAL)
ENERGY: Final = AttackType(
    "energy", "agility", [MISS, HIT, BULLSEYE, KILL], "lethal pull-damage strike-all", needs=DAMAGE)
FORCE: Final = AttackType(
    "force", "agility", [MISS, HIT, BULLSEYE, STUN], "blockable pull-damage strike-all", needs=DAMAGE)
GRAPPLING: Final = AttackType(
    "grappling", "strength", [MISS, MISS, PARTIAL, HOLD], "close blockable pull-damage pull-color")
GRABBING: Final = AttackType(
    "grabbing", "strength", [MISS, TAKE, GRAB, BREAK], "close")
CHARGING: Final = AttackType(
    "charging", "endurance", [MISS, HIT, SLAM, STUN], "close rebounds pull-damage pull-color")
# Only a house rule brings this one into play.
MENTAL: Final = AttackType(
    "mental", "psyche", [MISS, HIT, HIT, HIT], "mental pull-damage", needs=DAMAGE)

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
