"""Plain and sensible tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import FREE, FULL_HOLD, NOBODY, PARTIAL_HOLD
from fracas.core.engine.turn_fight import FLEE, NOTHING, Move
from fracas.core.tactics.scout import Scout
from fracas.core.tactics.tactician import Tactician
from fracas.systems.nuclear_beasts.engine.attacks import PIN, THROW
from fracas.systems.nuclear_beasts.engine.defenses import DODGE, FEND, NO_DEFENSE, PARRY
from fracas.systems.nuclear_beasts.engine.fighter import Attack, Fighter
from fracas.systems.nuclear_beasts.engine.moves import ESCAPE

if TYPE_CHECKING:
    from fracas.systems.nuclear_beasts.engine.fight import BeastsFight

# A fighter whose blows are this weak beside its foe's does more for its friends by pinning the foe.
SHARE_OF_FOES_DAMAGE: Final = 0.2
# A pin takes two hits, so a worse wrestler than this only wastes its turns.
LEAST_CHANCE_TO_GRAB: Final = 0.5


@final
class Tactics(Tactician):
    def __init__(self, fight: BeastsFight, me: Fighter, scout: Scout) -> None:
        super().__init__(fight, me, scout)
        self.fight: Final = fight
        self.me: Final = me
        self.wrestle: Final[i64] = [each.is_wrestling for each in me.attacks].index(True)

    def choose(self, move: Move) -> None:
        me, target = self.me, self.target()
        if me.held == FULL_HOLD or (me.held != FREE and (self.is_plain or self.wants_to_flee())):
            move.do(ESCAPE, NOBODY)
        elif self.wants_to_flee():
            move.do(FLEE, NOBODY)
        elif target == NOBODY:
            move.do(NOTHING, NOBODY)
        elif self.is_plain:
            move.strike(0, target if me.holding == NOBODY else me.holding, THROW)
        elif me.holding != NOBODY and me.held == FREE:  # Turning on another foe would end the hold.
            self._attack(move, self.fight.fighters[me.holding])
        else:
            self._attack(move, self.fight.fighters[target])

    def _attack(self, move: Move, foe: Fighter) -> None:
        me = self.me
        matchup = self.scout.matchup(me, foe)
        has_hold = me.holding == foe.index
        can_wrestle = matchup.usual[self.wrestle].hit >= LEAST_CHANCE_TO_GRAB
        outmatched = can_wrestle and self.is_outmatched(foe, SHARE_OF_FOES_DAMAGE)
        # A throw takes two hits, unless the first has been made.
        throwing = self.damage_with("throw", foe, self.wrestle) * (1.0 if has_hold else 0.5)
        if outmatched and has_hold and me.grip == PARTIAL_HOLD:
            move.strike(self.wrestle, foe.index, PIN)
        elif throwing > matchup.damage or (outmatched and foe.held == FREE):
            move.strike(self.wrestle, foe.index, THROW)
        else:
            move.strike(matchup.best, foe.index, THROW)

    def defense(self, attacker: Fighter, attack: Attack, allowed: i64) -> i64:
        if self.is_plain:
            return PARRY if allowed >> PARRY & 1 else NO_DEFENSE
        if self.has_ordered_defense(allowed):
            return self.best_defense(attacker, attack.number, allowed)
        if attack.is_ranged:
            usual = self.best_defense(attacker, attack.number, allowed)
            # The GM may have given it cover that its sheet lacks.
            # A penalty on the dodge would come off the range dice too.
            ducks = usual == NO_DEFENSE and allowed >> DODGE & 1 != 0 and self.me.dodge.flat >= 0
            return DODGE if ducks else usual
        # Under the `flat-4` ruling no defense can beat a poor parry, but that is for those who cannot defend.
        choices = allowed & ~(1 << FEND) & ~(1 << NO_DEFENSE)
        if self.me.is_in_a_hold():
            choices &= ~(1 << DODGE)
        usual = self.best_defense(attacker, attack.number, choices)
        return FEND if allowed >> FEND & 1 and self._fending_pays(attacker, attack, usual) else usual

    def _fending_pays(self, attacker: Fighter, attack: Attack, usual: i64) -> bool:
        gain = -self.scout.matchup(self.me, attacker).damage if self.fight.fend_spends_action else 0.0
        for worth in self.scout.matchup(attacker, self.me).by_attack[attack.number]:
            if worth.defense == FEND:
                gain += worth.backlash - worth.damage
            elif worth.defense == usual:
                gain += worth.damage
        return gain > 0
