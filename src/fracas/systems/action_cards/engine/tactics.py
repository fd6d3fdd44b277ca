"""Plain and sensible tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY, STANDING, is_in_sight
from fracas.core.engine.turn_fight import FLEE, NOTHING, Move
from fracas.core.tactics.scout import Scout
from fracas.core.tactics.tactician import Tactician
from fracas.core.tactics.worth import Worth
from fracas.systems.action_cards.engine.attacks import DODGE, NO_DEFENSE
from fracas.systems.action_cards.engine.cards import COMBAT
from fracas.systems.action_cards.engine.fighter import Attack, Fighter
from fracas.systems.action_cards.engine.moves import AID, ALL_OUT, DAMAGE, can_attack, can_go_all_out

if TYPE_CHECKING:
    from fracas.systems.action_cards.engine.fight import CardsFight

# Aid for damage adds about this much to a friend's mean wound.
WORTH_OF_AID: Final = 0.3
# A modified result is capped, so more aid than this is mostly wasted.
MOST_USEFUL_AID: Final[i64] = 2


@final
class Tactics(Tactician):
    def __init__(self, fight: CardsFight, me: Fighter, scout: Scout) -> None:
        super().__init__(fight, me, scout)
        self.fight: Final = fight
        self.me: Final = me
        orders = fight.orders[me.sheet_number]
        self._is_told_whom: Final = bool(orders.targets or orders.focus_on or orders.protect)
        self._has_defense_abilities: Final = any(each != 0 for each in list(me.defense_abilities))
        self._failure: Final = me.deck.chance_to_fail(COMBAT, 0)
        self._failure_all_out: Final = me.deck.chance_to_fail(COMBAT, 1)

    def choose(self, move: Move) -> None:
        target = self.target()
        if target != NOBODY and not can_attack(self.me, self.fight.fighters[target]):
            target = self._another_foe(target)
        if self.wants_to_flee():
            move.do(FLEE, NOBODY)
        elif target == NOBODY:
            move.do(NOTHING, NOBODY)
        elif self.is_plain:
            move.strike(0, target, 0)
        else:
            self._attack(move, self.fight.fighters[target])

    def _another_foe(self, than: i64) -> i64:
        for each in self.fight.fighters:
            if (
                each.side != self.me.side
                and each.index != than
                and is_in_sight(each)
                and can_attack(self.me, each)
            ):
                return each.index
        return NOBODY

    def _attack(self, move: Move, foe: Fighter) -> None:
        me, matchup = self.me, self.scout.matchup(self.me, foe)
        best: i64 = 0
        damage = -1.0
        for attack in me.attacks:
            tries = _tries(self._failure, me.repulls_without_stance(attack))
            mean = matchup.usual[attack.number].damage * tries
            if mean > damage:
                best, damage = attack.number, mean
        if can_go_all_out(self.fight, me) and self._all_out_pays(me.attacks[best], damage, foe):
            move.strike(best, foe.index, ALL_OUT)
        elif damage < WORTH_OF_AID and (friend := self._harder_hitter(foe)) != NOBODY:
            move.do(AID, friend)
            move.maneuver = DAMAGE
        else:
            move.strike(best, foe.index, 0)

    def _harder_hitter(self, foe: Fighter) -> i64:
        for each in self.fight.fighters:
            is_a_friend = each.side == self.me.side and each.status == STANDING and not each.is_mook
            needs_aid = is_a_friend and each is not self.me and each.damage_bumps < MOST_USEFUL_AID
            if needs_aid and self.scout.matchup(each, foe).damage > 2 * WORTH_OF_AID:
                return each.index
        return NOBODY

    def _all_out_pays(self, attack: Attack, damage: float, foe: Fighter) -> bool:
        """Whether it speeds the foe's fall by more than it speeds this fighter's own."""
        all_out = self.damage_with("all-out-attack", foe, attack.number)
        gain = all_out * _tries(self._failure_all_out, self.me.repulls_without_stance(attack) + 1) - damage
        theirs = self.scout.matchup(foe, self.me)
        defenses = theirs.by_attack[theirs.best]
        exposed = defenses[-1]
        guarded = exposed.damage
        for worth in defenses:
            guarded = min(guarded, self._harm(worth, exposed))
        exposure = (exposed.damage - guarded) * self.lookout.foes_to_each_friend()
        return gain * guarded > exposure * damage

    def _harm(self, worth: Worth, exposed: Worth) -> float:
        """The mean wound against this defense, allowing for its repulls."""
        harm = worth.damage
        if exposed.hit > 0:
            for _repull in range(self.me.repulls_from(self.me.defense_abilities[worth.defense])):
                harm *= worth.hit / exposed.hit
        return harm

    def joins(self, target: Fighter, extra_mooks: i64) -> bool:
        """Another mook's attack."""
        if target.side == self.me.side or self.wants_to_flee():
            return False
        if self.is_plain or self._is_told_whom:
            return self.target() == target.index
        return extra_mooks < self.fight.most_from_a_mob or self._another_foe(target.index) == NOBODY

    def defense(self, attacker: Fighter, attack: Attack, allowed: i64) -> i64:
        if self.is_plain or allowed == 1 << NO_DEFENSE:
            return DODGE if allowed >> DODGE & 1 else NO_DEFENSE
        best = self.best_defense(attacker, attack.number, allowed)
        if not self._has_defense_abilities or self.has_ordered_defense(allowed):
            return best
        defenses = self.scout.matchup(attacker, self.me).by_attack[attack.number]
        least = defenses[-1].damage
        for worth in defenses:
            harm = self._harm(worth, defenses[-1])
            if allowed >> worth.defense & 1 and harm < least:
                best, least = worth.defense, harm
        return best


def _tries(failure: float, repulls: i64) -> float:
    """The mean number of pulls, by which repulls multiply the scout's odds: it studies plain fighters."""
    tries = 1.0
    for _repull in range(repulls):
        tries = 1 + failure * tries
    return tries
