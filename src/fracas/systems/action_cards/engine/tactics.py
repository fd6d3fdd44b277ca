"""Plain and sensible tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.engine.turn_fight import FLEE, NOTHING, Move
from fracas.core.tactics.scout import Matchup, Scout
from fracas.core.tactics.tactician import Tactician
from fracas.systems.action_cards.engine.attacks import DODGE, MOST_FROM_A_MOB, NO_DEFENSE
from fracas.systems.action_cards.engine.fighter import Attack, Fighter
from fracas.systems.action_cards.engine.moves import AID, ALL_OUT, DAMAGE, can_attack, can_go_all_out

if TYPE_CHECKING:
    from fracas.systems.action_cards.engine.fight import CardsFight

# Aid for damage adds about this much to a friend's mean wound.
WORTH_OF_AID: Final = 0.3


@final
class Tactics(Tactician):
    def __init__(self, fight: CardsFight, me: Fighter, scout: Scout) -> None:
        super().__init__(fight, me, scout)
        self.fight: Final = fight
        self.me: Final = me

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
            if each.side != self.me.side and each.index != than and can_attack(self.me, each):
                return each.index
        return NOBODY

    def _attack(self, move: Move, foe: Fighter) -> None:
        matchup = self.scout.matchup(self.me, foe)
        if can_go_all_out(self.fight, self.me) and self._all_out_pays(matchup, foe):
            move.strike(matchup.best, foe.index, ALL_OUT)
        elif matchup.damage < WORTH_OF_AID and (friend := self._harder_hitter(foe)) != NOBODY:
            move.do(AID, friend)
            move.maneuver = DAMAGE
        else:
            move.strike(matchup.best, foe.index, 0)

    def _harder_hitter(self, foe: Fighter) -> i64:
        for each in self.fight.fighters:
            is_a_friend = each.side == self.me.side and each.status == STANDING and not each.is_mook
            if is_a_friend and self.scout.matchup(each, foe).damage > 2 * WORTH_OF_AID:
                return each.index
        return NOBODY

    def _all_out_pays(self, matchup: Matchup, foe: Fighter) -> bool:
        """Whether it speeds the foe's fall by more than it speeds this fighter's own."""
        me = self.me
        gain = self.damage_with("all-out-attack", foe, matchup.best) - matchup.damage
        theirs = self.scout.matchup(foe, me)
        defenses = theirs.by_attack[theirs.best]
        exposure = (defenses[-1].damage - defenses[0].damage) * self.lookout.foes_to_each_friend()
        return gain * defenses[0].damage > exposure * matchup.damage

    def joins(self, target: Fighter, extra_mooks: i64) -> bool:
        """Another mook's attack."""
        if self.is_plain:
            return self.target() == target.index
        has_room = extra_mooks < MOST_FROM_A_MOB or self._another_foe(target.index) == NOBODY
        return (
            has_room
            and not self.wants_to_flee()
            and (not self.lookout.spreads or self.target() == target.index)
        )

    def defense(self, attacker: Fighter, attack: Attack, allowed: i64) -> i64:
        if self.is_plain or allowed == 1 << NO_DEFENSE:
            return DODGE if allowed >> DODGE & 1 else NO_DEFENSE
        return self.best_defense(attacker, attack.number, allowed)
