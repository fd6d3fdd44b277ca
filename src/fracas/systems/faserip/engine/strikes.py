"""An attack from its announcement to its last effect."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from fracas.core.asking import Asker
from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.table import NOT_GIVEN, Table, tell
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack_types import CHARGING, GRAPPLING, MANEUVERS
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.checks import hurt, hurt_without_a_roll
from fracas.systems.faserip.engine.defenses import offer_reaction
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.grabs import snatch, strain_weapon
from fracas.systems.faserip.engine.holds import take_hold
from fracas.systems.faserip.engine.movement import distance, knock_away
from fracas.systems.faserip.engine.ranks import throwing_range
from fracas.systems.faserip.engine.results import MISS
from fracas.systems.faserip.engine.to_hit import roll_to_hit
from fracas.systems.faserip.events import Attacked

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight

DAMAGE_AN_AREA: Final[i64] = 2


def strike(fight: FaseripFight, table: Table, blow: Blow) -> None:
    announce(table, blow)
    offer_reaction(table, blow)
    resolve(fight, table, blow)
    _spend_attack(blow.attacker)


def strike_all(fight: FaseripFight, table: Table, attacker: Fighter, attack: Attack) -> None:
    """One roll against every foe in the attacker's area. Each defends, and has a column, of its own."""
    blows = [Blow(attacker, foe, attack, table.listening) for foe in adjacent_foes(fight, attacker)]
    for blow in blows:
        blow.maneuver = attacker.plan.maneuver
        announce(table, blow)
        offer_reaction(table, blow)
    rolled: Blow | None = None
    for blow in blows:
        if rolled is not None:
            blow.face, blow.given_damage = rolled.face, rolled.given_damage
        resolve(fight, table, blow)
        if blow.face:
            rolled = blow
    _spend_attack(attacker)


def adjacent_foes(fight: FaseripFight, fighter: Fighter) -> list[Fighter]:
    return [
        foe for foe in fight.foes(fighter) if foe.status == STANDING and not distance(fight, fighter, foe)
    ]


def announce(table: Table, blow: Blow) -> None:
    blow.blindsides = blow.attacker.is_hidden
    if table.listening:
        _announce_aloud(table, blow)


def _announce_aloud(table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    gm = Asker(table, attacker, for_gm=True)
    blow.blindsides = gm.confirm("blindside", f"does this blindside {target.name}?", blow.blindsides)
    table.report(
        Attacked(
            attacker.name,
            attacker.side_name,
            target=target.name,
            attack=blow.attack.name,
            type=blow.type.id,
            maneuver=MANEUVERS[blow.maneuver] if blow.maneuver else None,
            distance=blow.distance,
            thrower=None if blow.thrower is None else blow.thrower.name,
        )
    )


def _spend_attack(attacker: Fighter) -> None:
    attacker.attacks_made += 1
    attacker.is_hidden = False
    attacker.aiming_at = NOBODY


def resolve(fight: FaseripFight, table: Table, blow: Blow) -> None:
    """Everything after the target's reaction."""
    if not blow.is_avoided:
        roll_to_hit(fight, table, blow)
    if blow.result is MISS:
        if blow.run:
            onward = (blow.run + 1) >> 1
            tell(table, blow.attacker, told.HURTLES_ON, amount=onward)
            knock_away(fight, table, blow.attacker, onward)
    elif blow.type.deals_damage:
        _land(fight, table, blow)
    elif blow.type is GRAPPLING:
        take_hold(fight, table, blow)
    else:
        snatch(fight, table, blow)


def _land(fight: FaseripFight, table: Table, blow: Blow) -> None:
    attacker, attack = blow.attacker, blow.attack
    if blow.given_damage == NOT_GIVEN:
        if blow.run:
            _add_momentum(blow)
        else:
            blow.change_damage(attack.damage, attack.name)
        for rule in attacker.rules.changing_damage:
            rule.change_damage(blow, table)
    hurt(fight, table, blow)
    if attack.can_break and attacker.has(attack):
        strain_weapon(table, blow)
    if attack.type is CHARGING and blow.damage > blow.through:
        hurt_without_a_roll(fight, table, attacker, attacker, blow.damage - blow.through, "rebound")


def _add_momentum(blow: Blow) -> None:
    charger, attack, thrower = blow.attacker, blow.attack, blow.thrower
    blow.change_damage(standing_damage(charger, attack), attack.name)
    if thrower is not None or not attack.damage_is_final:
        blow.change_damage(blow.damage + DAMAGE_AN_AREA * blow.run, "with the distance")
    if thrower is not None:
        speed = throwing_range(thrower.character.strength.rank)
        blow.change_damage(blow.damage + DAMAGE_AN_AREA * speed, "with the speed of the throw")


def standing_damage(fighter: Fighter, attack: Attack) -> i64:
    """An attack's damage before any momentum."""
    if attack.type is CHARGING and not attack.damage_is_final:
        return max(fighter.endurance().number, fighter.character.body_armor)
    return attack.damage


def squeeze(fight: FaseripFight, table: Table, blow: Blow) -> None:
    tell(table, blow.attacker, told.SQUEEZES, blow.target.name)
    blow.change_damage(blow.attack.damage, blow.attack.name)
    hurt(fight, table, blow)
    _spend_attack(blow.attacker)


def throw(fight: FaseripFight, table: Table, thrower: Fighter, held: Fighter) -> None:
    tell(table, thrower, told.THROWS, held.name)
    knock_away(fight, table, held, 1)
    hurt_without_a_roll(fight, table, thrower, held, thrower.character.strength.number, "thrown")
    _spend_attack(thrower)
