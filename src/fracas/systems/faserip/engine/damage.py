"""Protection, and the Health that a blow costs."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.table import NOT_GIVEN, Table, fresh_modifiers, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack_types import ENERGY, PULL_PUNCH
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.events import DamageDealt, DamageTaken

ARMOR_LOST_TO_ENERGY: Final[i64] = 20
FIELD_LOST_TO_THE_REST: Final[i64] = 10


def deal_damage(table: Table, blow: Blow) -> None:
    """Takes the target's protection off `blow.damage`, and the rest off its Health."""
    attacker, target = blow.attacker, blow.target
    protection = fresh_modifiers(table)
    used_field = False
    if blow.given_damage != NOT_GIVEN:
        blow.change_damage(blow.given_damage, "given by the GM")
    else:
        used_field = _add_protection(blow, protection)
    blow.protection = protection.total
    if blow.maneuver == PULL_PUNCH and blow.given_damage == NOT_GIVEN:
        pulled = attacker.tactics.pulled_damage(blow)
        if pulled < blow.damage:
            blow.change_damage(pulled, "pulled")

    blow.through = max(blow.damage - blow.protection, 0)
    if blow.through:
        _lose_health(blow)
    if table.listening:
        _report(table, blow, protection)
    if used_field:
        blow.met_field = True
        if blow.through:
            target.field_is_up = False
            tell(table, target, told.LOSES_THE_FIELD)


def _add_protection(blow: Blow, protection: Modifiers) -> bool:
    """Whether the force field is the protection used."""
    character = blow.target.character
    is_energy = blow.attack.type is ENERGY
    armor = max(character.body_armor - ARMOR_LOST_TO_ENERGY, 0) if is_energy else character.body_armor
    field: i64 = 0
    if blow.target.field_is_up:
        field = character.force_field if is_energy else character.force_field - FIELD_LOST_TO_THE_REST
    uses_field = field > armor + blow.block
    if uses_field:
        protection.add(field, "force field" if is_energy else "force field against matter")
    else:
        protection.add(armor, "armor against energy" if is_energy else "armor")
        protection.add(blow.block, "block")
    if character.resists:
        protection.add(max([character.resistances.get(kind, 0) for kind in blow.attack.kinds]), "resistance")
    return uses_field


def _lose_health(blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    lost = min(blow.through, target.health)
    target.health -= lost
    target.is_hidden = False
    # The end of this round brings it to 0.
    target.rounds_unhurt = -1
    if blow.attack.type.lethal:
        target.has_lethal_wound = True
    target.taken += lost
    if attacker is not target:
        attacker.dealt += lost


def _report(table: Table, blow: Blow, protection: Modifiers) -> None:
    attacker, target = blow.attacker, blow.target
    table.report(DamageDealt(attacker.name, attacker.side_name, target.name, blow.steps or ()))
    table.report(
        DamageTaken(
            target.name, target.side_name, blow.damage, protection.reasons, blow.through, target.health
        )
    )
