"""Plain and sensible tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import FREE, FULL_HOLD, NOBODY, PARTIAL_HOLD
from fracas.core.engine.turn_fight import FLEE, NOTHING, Move
from fracas.core.tactics.scout import Matchup, Scout
from fracas.core.tactics.tactician import Tactician
from fracas.systems.nod.engine.fighter import Fighter
from fracas.systems.nod.engine.moves import BREAK_FREE, CHANGE_GRAPPLE

if TYPE_CHECKING:
    from fracas.systems.nod.engine.fight import NodFight

# A fighter whose blows are this weak beside its foe's does more for its friends by tying the foe up.
SHARE_OF_FOES_DAMAGE: Final = 0.15


@final
class Tactics(Tactician):
    def __init__(self, fight: NodFight, me: Fighter, scout: Scout) -> None:
        super().__init__(fight, me, scout)
        self.fight: Final = fight
        self.me: Final = me

    def choose(self, move: Move) -> None:
        me, target = self.me, self.target()
        if me.held == FULL_HOLD or (me.held != FREE and (self.is_plain or self.wants_to_flee())):
            move.do(BREAK_FREE, NOBODY)
        elif self.wants_to_flee():
            move.do(FLEE, NOBODY)
        elif target == NOBODY:
            move.do(NOTHING, NOBODY)
        elif self.is_plain:
            move.strike(0, target, 0)
        else:
            self._attack(move, self.fight.fighters[target])

    def _attack(self, move: Move, foe: Fighter) -> None:
        me = self.me
        matchup = self.scout.matchup(me, foe)
        outmatched = self.is_outmatched(foe, SHARE_OF_FOES_DAMAGE)
        if outmatched and me.holding == foe.index and me.grip == PARTIAL_HOLD:
            move.do(CHANGE_GRAPPLE, foe.index)
        elif outmatched and me.held == FREE and foe.held == FREE:
            move.strike(len(me.attacks) - 1, foe.index, 0)
        else:
            move.strike(self._quickest_attack(matchup, foe), foe.index, 0)

    def _quickest_attack(self, matchup: Matchup, foe: Fighter) -> i64:
        """The one that takes the greatest share of what is left on its own track."""
        best: i64 = 0
        greatest = 0.0
        for number in range(len(self.me.attacks)):
            share = matchup.usual[number].damage / float(foe.left(self.me.attacks[number].is_mental))
            if share > greatest:
                best, greatest = number, share
        return best
