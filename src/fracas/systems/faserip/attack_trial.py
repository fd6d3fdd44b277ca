"""From a question about one attack to a bout, and from each play of it to an outcome."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.core.engine.participant import DEAD, FULL_HOLD, PARTIAL_HOLD
from fracas.core.engine.staged import cast_of, those_that_hold
from fracas.core.engine.table import Table
from fracas.core.engine.trial import AttackQuery, Outcome, Trial
from fracas.core.errors import Illegal
from fracas.core.words import counted, listed, look_up, one_of
from fracas.systems.faserip.engine.attack_types import (
    CHARGING,
    GRABBING,
    MANEUVERS,
    NO_MANEUVER,
    STRIKE_ALL,
    maneuvers_for,
)
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.bout import Bout
from fracas.systems.faserip.engine.defenses import NO_REACTION, REACTIONS, reactions_to
from fracas.systems.faserip.engine.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.grabs import carried_by
from fracas.systems.faserip.engine.items import BROKEN
from fracas.systems.faserip.engine.movement import distance
from fracas.systems.faserip.engine.options import arsenal, fastball_blows
from fracas.systems.faserip.engine.ranks import NAMES, throwing_range
from fracas.systems.faserip.engine.results import BULLSEYE, MISS

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight

# These are states in a fight, but a GM asks for their odds as for any maneuver.
CIRCUMSTANCES = ("aim", "blindside")


class AttackTrial(Trial):
    def __init__(self, fight: FaseripFight, query: AttackQuery) -> None:
        names = [query.attacker, query.target, *filter(None, [query.helper])]
        attacker, target, *helpers = cast_of(fight.fighters, *names)
        thrower = helpers[0] if helpers else None
        _check_lift(attacker, thrower)
        bout = Bout(fight, attacker, target, _attack(fight, attacker, thrower, query.attack), thrower)
        maneuver = one_of("maneuver", query.maneuver or "none", [*MANEUVERS, *CIRCUMSTANCES])
        bout.maneuver = _maneuver(bout, maneuver)
        bout.distance = _distance(bout, query.distance)
        bout.shift = query.modifier
        blindsides = maneuver == "blindside" or attacker.is_hidden
        defense = _set_defense(bout, query.defense, blindsides or not target.can_defend())

        self.bout = bout
        self.prize = None
        if bout.attack.type is GRABBING:
            if not (carried := carried_by(fight, target)):
                raise Illegal(f"{target.name} carries nothing to grab.")
            self.prize = carried[0]
        settled = replace(
            query,
            attacker=attacker.name,
            target=target.name,
            helper=thrower and thrower.name,
            attack=bout.attack.name,
            maneuver="blindside" if maneuver == "none" and blindsides else maneuver,
            defense=defense,
            distance=bout.distance,
            spending_in_words="Karma as their tactics would spend it" if query.spend else "no Karma",
            distance_in_words=f"from {counted(bout.distance, 'area')} away" if bout.distance else None,
        )
        super().__init__(settled, ("stunned",))

    def conclude(self, table: Table, attempt: object) -> Outcome:
        bout, attacker, target = self.bout, self.bout.attacker, self.bout.target
        attacker.is_hidden |= self.query.maneuver == "blindside"
        if self.query.maneuver == "aim":
            attacker.aiming_at = target.index
        if self.prize:
            attacker.plan.grab(bout.attack, self.prize)
        if not self.query.spend:
            for fighter in filter(None, (attacker, target, bout.thrower)):
                fighter.karma = 0
        health, away, ranks_lost, field = attacker.health, target.away, target.ranks_lost, target.field_is_up
        target.stunned_turns = 0
        try:
            blow = bout.play(table)
            effects = {
                **self._plain_effects(blow),
                "slammed": target.away > away,
                "dying": target.ranks_lost > ranks_lost,
                "field_down": field and not target.field_is_up,
                "attacker_hurt": attacker.health < health,
            }
            return Outcome(
                blow.result is not MISS, blow.through, those_that_hold(effects), health - attacker.health
            )
        finally:
            bout.undo()

    def _plain_effects(self, blow: Blow) -> dict[str, bool]:
        """Those that need no comparing with the state before."""
        attacker, target, weapon, prize = blow.attacker, blow.target, blow.attack.item, self.prize
        grip = attacker.grip if attacker.holding == target.index else None
        return {
            "stunned": target.stunned_turns > 0,
            "bullseye": blow.result is BULLSEYE,
            "knocked_out": target.health == 0,
            "dead": target.status == DEAD,
            "partly_held": grip == PARTIAL_HOLD,
            "held": grip == FULL_HOLD,
            "item_taken": prize is not None and prize.holder != target.index,
            "item_broken": prize is not None and prize.holder == BROKEN,
            "weapon_broken": weapon is not None and weapon.holder == BROKEN,
        }


def _check_lift(attacker: Fighter, thrower: Fighter | None) -> None:
    if thrower and thrower.character.strength.rank < attacker.character.weight_rank:
        needed = NAMES[attacker.character.weight_rank]
        raise Illegal(f"{thrower.name} cannot lift {attacker.name}, which takes {needed} Strength.")


def _attack(fight: FaseripFight, attacker: Fighter, thrower: Fighter | None, name: str | None) -> Attack:
    attacks = arsenal(fight, attacker) if thrower is None else fastball_blows(fight, attacker)
    listed_attacks = attacker.character.sheet.attacks
    if name is None and thrower is not None:
        return attacker.tactics.fastball_blow()
    if name is None:
        name = listed_attacks[0].name if listed_attacks else attacker.attacks[FISTS].name
    # Of two with one name, the sheet's own comes before the one that everybody has.
    known: dict[str, Attack | None] = {attack.name: attack for attack in reversed(attacks)}
    known |= {sheet.name: None for sheet in listed_attacks if sheet.type == "mental"}
    if (attack := look_up("attack", name, dict(reversed(known.items())))) is None:
        raise Illegal(f"{attacker.name}'s {name} is a mental attack, which the core game has no rule for.")
    return attack


def _maneuver(bout: Bout, name: str) -> int:
    attack_type = bout.blow(False).type
    if name == "aim" and attack_type.close:
        raise Illegal("Only a ranged attack can be aimed.")
    maneuver = NO_MANEUVER if name in CIRCUMSTANCES else MANEUVERS.index(name)
    if maneuver not in maneuvers_for(attack_type):
        raise Illegal(f'"{name}" cannot be used with an attack of type {attack_type.id}.')
    return maneuver


def _distance(bout: Bout, asked: int | None) -> int:
    """Left out, it is the present distance, once the attacker has moved up as far as it must."""
    least, most = 0, 0 if bout.maneuver == STRIKE_ALL else bout.attack.reach
    if bout.thrower is not None:
        least, most = 1, throwing_range(bout.thrower.character.strength.rank)
    elif bout.attack.type is CHARGING:
        least, most = 1, bout.attacker.speed()
    if most < least:
        raise Illegal(f"{bout.attacker.name} cannot move, so cannot charge.")
    if asked is None:
        return min(max(distance(bout.fight, bout.attacker, bout.target), least), most)
    if not least <= asked <= most:
        reach = f"from {least} to {counted(most, 'area')} away" if most else "in the same area"
        raise Illegal(f"{bout.attack.name} needs its target {reach}, not {asked} away.")
    return asked


def _set_defense(bout: Bout, asked: str | None, is_helpless: bool) -> str:
    target, blow = bout.target, bout.blow(False)
    if asked is None and not is_helpless:
        target.tactics.size_up()
        bout.dodges = not target.is_dodging and target.tactics.dodges()
        bout.reaction = target.tactics.reaction(blow) if target.reactions else NO_REACTION
    elif asked is not None:
        allowed = [REACTIONS[each] for each in reactions_to(target, bout.attack, blow.type)]
        allowed = ["none"] if is_helpless else [*allowed, "dodge"]
        if (asked := one_of("defense", asked, [*REACTIONS, "dodge"])) not in allowed:
            raise Illegal(f"{target.name} cannot {asked} this attack. Use {listed(allowed, 'or')}.")
        bout.dodges = asked == "dodge" and not target.is_dodging
        bout.reaction = NO_REACTION if asked == "dodge" else REACTIONS.index(asked)
    used = ["dodge"] * (bout.dodges or target.dodge_shift != 0) + [REACTIONS[bout.reaction]] * bool(
        bout.reaction
    )
    return " and ".join(used) or "none"
