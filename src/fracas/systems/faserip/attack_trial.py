"""From a question about one attack to a bout, and from each play of it to an outcome."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.core.engine.participant import DEAD, DOWN, FULL_HOLD, PARTIAL_HOLD
from fracas.core.engine.staged import cast_of, those_that_hold
from fracas.core.engine.table import Table
from fracas.core.engine.trial import AttackQuery, Outcome, Trial
from fracas.core.errors import Illegal
from fracas.core.words import counted, listed, look_up, one_of, slug
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.bout import Bout
from fracas.systems.faserip.engine.attack.defenses import NO_REACTION, REACTIONS, reactions_to
from fracas.systems.faserip.engine.attack.grabs import carried_by
from fracas.systems.faserip.engine.round.movement import distance
from fracas.systems.faserip.engine.round.options import arsenal, fastball_blows
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.state.items import BROKEN
from fracas.systems.faserip.engine.state.maneuvers import STRIKE_ALL, Maneuver, among, fits_a_throw
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRABBING
from fracas.systems.faserip.engine.tables.ranks import NAMES, throwing_range
from fracas.systems.faserip.engine.tables.results import BULLSEYE, MISS

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight

# These are states in a fight, but a GM asks for their odds as for any maneuver.
CIRCUMSTANCES = ("aim", "blindside")
# Among named defenses, it leaves those that house rules add to the target's tactics.
AS_IT_PAYS = "any house rule that pays"


class AttackTrial(Trial):
    """One attack as a GM asked about it, with the blanks filled in as the fight would."""

    def __init__(self, fight: FaseripFight, query: AttackQuery) -> None:
        names = [query.attacker, query.target, *filter(None, [query.helper])]
        attacker, target, *helpers = cast_of(fight.fighters, *names)
        thrower = helpers[0] if helpers else None
        _check_lift(attacker, thrower)
        bout = Bout(fight, attacker, target, _attack(fight, attacker, thrower, query.attack), thrower)
        words = _set_maneuvers(bout, query.maneuver)
        bout.distance = _distance(bout, query.distance)
        bout.shift = query.modifier
        blindsides = "blindside" in words or attacker.is_hidden
        defense = _set_defense(bout, query.defense, blindsides or not target.can_defend())

        self.bout, self.blindsides, self.aims = bout, blindsides, "aim" in words
        self.rule_ids = [rule.id for rule in fight.encounter.house_rules]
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
            maneuver=", ".join(dict.fromkeys(words + ["blindside"] * blindsides)) or "none",
            defense=defense,
            distance=bout.distance,
            spending_in_words="Karma as their tactics would spend it" if query.spend else "no Karma",
            distance_in_words=f"from {counted(bout.distance, 'area')} away" if bout.distance else None,
        )
        super().__init__(settled, ("stunned",))

    def conclude(self, table: Table, attempt: object) -> Outcome:
        bout, attacker, target = self.bout, self.bout.attacker, self.bout.target
        attacker.is_hidden = self.blindsides
        if self.aims:
            attacker.aiming_at = target.index
        if self.prize:
            attacker.plan.grab(bout.attack, self.prize)
        if not self.query.spend:
            for fighter in filter(None, (attacker, target, bout.thrower)):
                fighter.karma = 0
        health, away, ranks_lost = attacker.health, target.away, target.ranks_lost
        before = _effects_on(target)
        dying = bout.fight.dying - bool(attacker.dying)
        rules = {rule: rule.fired for rule in bout.fight.house_rules}
        bout.fight.step_counter.number += 1
        try:
            blow = bout.play(table)
            effects = {
                **self._plain_effects(blow),
                "slammed": target.away > away and not blow.is_avoided,
                "dying": target.ranks_lost > ranks_lost or bout.fight.dying - bool(attacker.dying) > dying,
                **{name: level > before.get(name, 0) for name, level in _effects_on(target).items()},
                "attacker_hurt": attacker.health < health,
            }
            fired = [id for id, rule in zip(self.rule_ids, rules, strict=True) if rule.fired > rules[rule]]
            hit, backlash = blow.result is not MISS, health - attacker.health
            return Outcome(hit, blow.through, those_that_hold(effects), backlash, tuple(fired))
        finally:
            bout.undo()

    def _plain_effects(self, blow: Blow) -> dict[str, bool]:
        """Those that need no comparing with the state before."""
        attacker, target, weapon, prize = blow.attacker, blow.target, blow.attack.item, self.prize
        grip = attacker.grip if attacker.holding == target.index else None
        return {
            "stunned": blow.stuns,
            "bullseye": blow.result is BULLSEYE,
            "knocked_out": target.status in (DOWN, DEAD),
            "dead": target.status == DEAD,
            "partly_held": grip == PARTIAL_HOLD,
            "held": grip == FULL_HOLD,
            "item_taken": prize is not None and prize.holder != target.index,
            "item_broken": prize is not None and prize.holder == BROKEN,
            "weapon_broken": weapon is not None and weapon.holder == BROKEN,
        }


def _effects_on(target: Fighter) -> dict[str, int]:
    return {
        name: level
        for rule in target.rules.effects_for_odds
        for name, level in rule.effects_for_odds(target).items()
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
    known |= {sheet.name: None for sheet in listed_attacks if sheet.type not in fight.rules.attack_types}
    if (attack := look_up("attack", name, dict(reversed(known.items())))) is None:
        kind = look_up("attack", name, {sheet.name: sheet.type for sheet in listed_attacks})
        rules = '"mental-health" and "mental-attacks"' if kind == "mental" else "the rule that adds it"
        raise Illegal(f"{attacker.name}'s {name} is a {kind} attack. Turn on {rules}.")
    return attack


def _words(text: str | None) -> list[str]:
    """Several maneuvers or defenses can be joined by commas or plus signs."""
    return [word.strip() for word in re.split(r"[,+]", text or "") if word.strip()]


def _by_name(fight: FaseripFight) -> dict[str, Maneuver]:
    """A rule's id also names its maneuver, if it has only one."""
    known = {each.id: each for each in fight.rules.maneuvers}
    for record, rule in zip(fight.encounter.house_rules, fight.house_rules, strict=True):
        if len(own := [each for each in known.values() if each.rule is rule]) == 1:
            known.setdefault(record.id, own[0])
    return known


def _named(fight: FaseripFight, kind: str, word: str, known: list[str]) -> str:
    if slug(word) not in known and slug(word) in [each.id for each in fight.encounter.house_rule_catalog]:
        is_on = slug(word) in [each.id for each in fight.encounter.house_rules]
        cause = f"is no {kind}. Use {listed(known, 'or')}." if is_on else "is off. Add it to the rules."
        raise Illegal(f'The house rule "{slug(word)}" {cause}')
    return one_of(kind, word, known)


def _set_maneuvers(bout: Bout, asked: str | None) -> list[str]:
    known = _by_name(bout.fight)
    words = [_named(bout.fight, "maneuver", each, ["none", *known, *CIRCUMSTANCES]) for each in _words(asked)]
    if "aim" in words and bout.attack.type.close:
        raise Illegal("Only a ranged attack can be aimed.")
    for maneuver in dict.fromkeys(known[word] for word in words if word in known):
        is_thrown = bout.thrower is not None and not fits_a_throw(maneuver)
        if is_thrown or not (maneuver.is_stance or maneuver.fits(bout.attack)):
            kind = f"{bout.attack.name}, an attack of type {bout.blow(False).type.id}"
            raise Illegal(f'"{maneuver.id}" cannot be used with {kind}.')
        for other in among(bout.fight.rules.maneuvers, bout.maneuvers):
            if other.family == maneuver.family:
                raise Illegal(f'"{other.id}" and "{maneuver.id}" cannot be used together. Keep one.')
        bout.maneuvers |= maneuver.bits()
    return [word for word in words if word != "none"]


def _distance(bout: Bout, asked: int | None) -> int:
    """Left out, it is the present distance, once the attacker has moved up as far as it must."""
    least, most = 0, 0 if bout.maneuvers & STRIKE_ALL else bout.attack.reach
    if bout.thrower is not None:
        least, most = 1, throwing_range(bout.thrower.character.strength.rank)
    elif bout.blow(False).type is CHARGING:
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
    target, blow, rules = bout.target, bout.blow(False), bout.fight.rules
    offered = [rule.id for rule in rules.in_force if rule.is_defense]
    if asked is not None:
        named = [word for word in _words(asked) if word != AS_IT_PAYS]
        _set_named_defense(bout, named, offered, is_helpless)
        if AS_IT_PAYS in asked:
            bout.defenses = None
    elif not is_helpless:
        target.tactics.size_up()
        bout.dodges = not target.is_dodging and target.tactics.dodges()
        bout.reaction = target.tactics.reaction(blow)
    used = ["dodge"] * (bout.dodges or target.dodge_shift != 0) + [REACTIONS[bout.reaction]] * bool(
        bout.reaction
    )
    used += [each.id for each in among(rules.maneuvers, bout.stances)] + (bout.defenses or [])
    if bout.defenses is None and offered and target.tactics.takes_defenses:
        used.append(AS_IT_PAYS)
    return listed(used or ["none"])


def _set_named_defense(bout: Bout, words: list[str], offered: list[str], is_helpless: bool) -> None:
    target = bout.target
    stances = {id: each.bit for id, each in _by_name(bout.fight).items() if each.is_stance}
    words = [_named(bout.fight, "defense", each, [*REACTIONS, "dodge", *stances, *offered]) for each in words]
    reactions = [REACTIONS[each] for each in reactions_to(target, bout.attack, bout.blow(False).type)]
    allowed = ["none", *offered] if is_helpless else [*reactions, "dodge", *stances, *offered]
    for word in words:
        if word not in allowed:
            raise Illegal(f"{target.name} cannot {word} this attack. Use {listed(allowed, 'or')}.")
    for rivals in (REACTIONS[1:], list(stances)):
        if len(both := [each for each in rivals if each in words]) > 1:
            raise Illegal(f"{target.name} can use only one of {listed(both)}.")
    bout.dodges = "dodge" in words and not target.is_dodging
    bout.reaction = next((REACTIONS.index(word) for word in words if word in REACTIONS[1:]), NO_REACTION)
    bout.stances = sum(stances.get(word, 0) for word in set(words))
    bout.defenses = [each for each in offered if each in words]
