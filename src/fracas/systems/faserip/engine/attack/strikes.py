"""An attack from its announcement to its last effect."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from fracas.core.asking import Asker
from fracas.core.engine.participant import NOBODY, STANDING, bring_into_view, is_in_sight
from fracas.core.engine.table import NOT_GIVEN, Table, tell
from fracas.core.engine.trial import AttackQuery
from fracas.core.events import Happening
from fracas.systems.faserip.engine import happenings as told
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.defenses import offer_reaction
from fracas.systems.faserip.engine.attack.grabs import snatch, strain_weapon
from fracas.systems.faserip.engine.attack.holds import take_hold
from fracas.systems.faserip.engine.attack.to_hit import roll_to_hit
from fracas.systems.faserip.engine.harm.checks import hurt
from fracas.systems.faserip.engine.harm.damage import figure_damage, figure_hold_damage, usual_rebound
from fracas.systems.faserip.engine.round.movement import distance, knock_away, knock_down
from fracas.systems.faserip.engine.state.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.state.maneuvers import ids_of
from fracas.systems.faserip.engine.tables.results import MISS
from fracas.systems.faserip.events import Attacked
from fracas.systems.faserip.extras import ask_spot

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

IS_IN_THE_BLAST: Final = Happening("is in the blast", "{fighter} is in the blast too.", "action")


def strike(fight: FaseripFight, table: Table, blow: Blow) -> None:
    announce(table, blow)
    offer_reaction(table, blow)
    resolve(fight, table, blow)
    spend_attack(blow.attacker)


def strike_many(fight: FaseripFight, table: Table, aimed: Blow) -> None:
    """One roll against all whom the blow reaches. Each defends, and has a column, of its own."""
    blows = [Blow(aimed.attacker, each, aimed.attack, table.listening) for each in victims_of(fight, aimed)]
    for blow in blows:
        blow.maneuvers, blow.distance, blow.is_one_of_many = aimed.maneuvers, aimed.distance, True
        if aimed.attack.is_area:
            center_on(blow, aimed.target)
    for blow in blows:
        if aimed.attack.is_area and blow.target is not aimed.target:
            bring_into_view(blow.attacker, blow.target)
            tell(table, blow.target, IS_IN_THE_BLAST)
        announce(table, blow)
        offer_reaction(table, blow)
    rolled: Blow | None = None
    for blow in blows:
        if rolled is not None:
            blow.natural, blow.karma = rolled.natural, rolled.karma
            blow.given_damage, blow.color_is_given = rolled.given_damage, rolled.color_is_given
            blow.given_color = rolled.given_color
        if table.keeps_time:
            _engage(table, blow)
        resolve(fight, table, blow)
        if blow.natural and rolled is None:
            rolled = blow
    spend_attack(aimed.attacker)


def center_on(blow: Blow, middle: Fighter) -> None:
    blow.setup().center = (middle.spot, middle.trail, middle.away)


def victims_of(fight: FaseripFight, aimed: Blow) -> list[Fighter]:
    """Every foe in sight in the attacker's area or, for an area attack, everyone else within its radius."""
    attacker, attack = aimed.attacker, aimed.attack
    if not attack.is_area:
        foes = [each for each in fight.foes(attacker) if is_in_sight(each) or each is aimed.target]
        return [each for each in foes if not distance(fight, attacker, each)]
    others = [each for each in fight.fighters if each is not attacker and each is not aimed.target]
    near = [each for each in others if distance(fight, aimed.target, each) <= attack.radius]
    return [aimed.target, *[each for each in near if each.status == STANDING]]


def announce(table: Table, blow: Blow) -> None:
    blow.blindsides = blow.attacker.is_hidden
    bring_into_view(blow.attacker, blow.target)
    if table.keeps_time:
        _engage(table, blow)
    if table.listening:
        _announce_aloud(table, blow)


def _engage(table: Table, blow: Blow) -> None:
    maneuvers = ids_of(blow.attacker.rules.maneuvers, blow.maneuvers) or None
    helper = None if blow.thrower is None else blow.thrower.name
    attacker, target, away = blow.attacker.name, blow.target.name, max(blow.distance, blow.run)
    table.engage(AttackQuery(attacker, target, blow.attack.name, maneuvers, distance=away, helper=helper))


def _announce_aloud(table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    gm = Asker(table, attacker, for_gm=True)
    blow.blindsides = gm.confirm("blindside", ("does this blindside ", target, "?"), blow.blindsides)
    if blow.working is not None:
        blow.working.spot = ask_spot(table, blow)
    table.report(
        Attacked(
            attacker.name,
            attacker.side_name,
            target=target.name,
            attack=blow.attack.name,
            type=blow.type.id,
            maneuver=ids_of(attacker.rules.maneuvers, blow.maneuvers) or None,
            distance=blow.distance,
            thrower=None if blow.thrower is None else blow.thrower.name,
        )
    )


def spend_attack(attacker: Fighter) -> None:
    attacker.attacks_made += 1
    attacker.is_hidden = False
    attacker.aiming_at = NOBODY


def resolve(fight: FaseripFight, table: Table, blow: Blow) -> None:
    """Everything after the target's reaction."""
    if not blow.is_avoided:
        roll_to_hit(fight, table, blow)
        if blow.result is MISS:
            for rule in fight.rules.after_miss:
                rule.after_miss(table, blow)
                if blow.result is not MISS:
                    return
    if blow.result is MISS:
        if blow.run:
            onward = (blow.run + 1) >> 1
            tell(table, blow.attacker, told.HURTLES_ON, amount=onward)
            knock_away(fight, table, blow.attacker, onward)
        return
    if blow.type.deals_damage:
        _land(fight, table, blow)
    elif blow.type.takes_hold:
        take_hold(fight, table, blow)
    elif blow.type.grabs:
        snatch(fight, table, blow)
    for rule in fight.rules.after_hit:
        rule.after_hit(table, blow)


def _land(fight: FaseripFight, table: Table, blow: Blow) -> None:
    attacker, attack = blow.attacker, blow.attack
    if blow.given_damage == NOT_GIVEN:
        figure_damage(table, blow)
        for rule in fight.rules.change_damage:
            rule.change_damage(blow, table)
        for rule in fight.rules.soften_blow:
            rule.soften_blow(table, blow)
    hurt(fight, table, blow, blow.sums_up)
    if attack.can_break and attacker.has(attack):
        strain_weapon(table, blow)
    if attack.type.rebounds:
        _rebound(fight, table, blow)


def _rebound(fight: FaseripFight, table: Table, blow: Blow) -> None:
    charger = blow.attacker
    back = Blow(charger, charger, charger.attacks[FISTS], table.listening)
    back.change_damage(usual_rebound(blow), "rebound")
    for rule in fight.rules.rebound:
        rule.rebound(blow, back)
    if back.damage:
        hurt(fight, table, back)


def squeeze(fight: FaseripFight, table: Table, blow: Blow) -> None:
    bring_into_view(blow.attacker, blow.target)
    tell(table, blow.attacker, told.SQUEEZES, blow.target.name)
    blow.attacker.may_squeeze = not fight.rules.one_squeeze_a_round
    figure_hold_damage(blow, blow.attack.damage, blow.attack.name)
    hurt(fight, table, blow)


def throw(fight: FaseripFight, table: Table, blow: Blow) -> None:
    bring_into_view(blow.attacker, blow.target)
    tell(table, blow.attacker, told.THROWS, blow.target.name)
    figure_hold_damage(blow, blow.attacker.character.strength.number, "thrown")
    knock_down(fight, table, blow.target, 1)
    hurt(fight, table, blow)
