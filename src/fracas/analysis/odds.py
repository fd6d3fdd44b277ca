"""The exact odds of one attack."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction

from fracas.core.engine.fight import Fight
from fracas.core.engine.outcomes import OwnModifiers, outcomes_of
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.errors import TooBig
from fracas.core.left_out import left_out
from fracas.core.sheets import Encounter
from fracas.core.short_names import ambiguous, best_fits

MOST_IN_A_GRID = 40


@dataclass(frozen=True)
class AttackOdds:
    """The exact chance of everything that one attack can do."""

    query: AttackQuery
    """The attack that was worked out, with every blank filled in."""
    hit: Fraction
    """The chance that it lands, even if armor then stops it."""
    damage: dict[int, Fraction]
    """The chance of each amount past armor, even of more than the target has left. A miss is 0."""
    effects: dict[str, Fraction]
    rolls: dict[str, Fraction]
    """Each roll that may be made, with its modifiers, and the chance that it is."""
    rules: dict[str, Fraction]
    """Each house rule that may change the attack, and the chance that it does."""
    left_out: str = ""
    """A sentence on what these fighters' sheets say that was not played, if anything."""

    @property
    def mean_damage(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction(0))

    @property
    def hurts(self) -> Fraction:
        return 1 - self.damage.get(0, Fraction(0))


def attack_odds(
    fight: Fight | Encounter, query: AttackQuery, explained: bool = True, own: OwnModifiers | None = None
) -> AttackOdds:
    """Runs the rules over every reading of every roll that the attack leads to.

    Given an encounter, the attack is made at its start. Given a fight, it is made as things stand.
    It is quicker unexplained, which leaves `rolls` and `left_out` empty. `own` gives the GM's modifiers.
    """
    fight = fight.fight() if isinstance(fight, Encounter) else fight
    odds = _odds_of(fight.trial(query), explained, own)
    return with_what_is_left_out(odds, fight.made_from) if explained else odds


def with_what_is_left_out(odds: AttackOdds, encounter: Encounter) -> AttackOdds:
    concerned = {odds.query.attacker, odds.query.target, odds.query.helper or ""}
    return replace(odds, left_out=left_out(encounter, concerned))


def in_full(encounter: Encounter, query: AttackQuery) -> AttackQuery:
    """The query with short names spelled out. "Thug" means the first of the thugs."""
    seats = encounter.seats()
    known = {encounter.fighters[seat.sheet].name: seat.name for seat in reversed(seats)}
    known |= {seat.name: seat.name for seat in seats}

    def named(typed: str) -> str:
        fitting = dict.fromkeys(known[name] for name in best_fits(typed, known))
        if len({seat.sheet for seat in seats if seat.name in fitting}) > 1:
            raise ambiguous(typed, list(fitting))
        return next((seat.name for seat in seats if seat.name in fitting), typed)

    helper = query.helper and named(query.helper)
    return replace(query, attacker=named(query.attacker), target=named(query.target), helper=helper)


def _odds_of(trial: Trial, explained: bool, own: OwnModifiers | None = None) -> AttackOdds:
    outcomes, rolls = outcomes_of(trial, explained, own)
    hit = Fraction(0)
    damage: defaultdict[int, Fraction] = defaultdict(Fraction)
    effects = defaultdict(Fraction, dict.fromkeys(trial.effects, Fraction(0)))
    rules: defaultdict[str, Fraction] = defaultdict(Fraction)
    for outcome, chance in outcomes.items():
        hit += chance * outcome.hit
        damage[outcome.damage] += chance
        for effect in outcome.effects:
            effects[effect] += chance
        for rule in outcome.rules:
            rules[rule] += chance
    return AttackOdds(trial.query, hit, dict(sorted(damage.items())), dict(effects), rolls, dict(rules))


def grid(encounter: Encounter) -> list[AttackOdds]:
    """Who can hurt whom: for each fighter against each enemy, the attack with the best mean damage.

    Look-alikes appear once, as the first of them. Each target defends as its tactics would.
    """
    if len(encounter.fighters) > MOST_IN_A_GRID:
        raise TooBig(f"A grid holds at most {MOST_IN_A_GRID} different fighters.")
    fight = encounter.fight()
    firsts = {seat.sheet: index for index, seat in reversed(list(enumerate(encounter.seats())))}
    fighters = [fight.participants[index] for index in sorted(firsts.values())]
    return [
        with_what_is_left_out(
            _best_attack(fight, attacker.name, target.name, fight.attack_names(attacker)), encounter
        )
        for attacker in fighters
        for target in fighters
        if attacker.side != target.side
    ]


def _best_attack(fight: Fight, attacker: str, target: str, tiers: list[list[str]]) -> AttackOdds:
    found: list[AttackOdds] = []
    for attacks in tiers:
        if not any(odds.hurts for odds in found):
            found += [_odds_of(fight.trial(AttackQuery(attacker, target, each)), False) for each in attacks]
    return max(found, key=lambda odds: odds.mean_damage)
