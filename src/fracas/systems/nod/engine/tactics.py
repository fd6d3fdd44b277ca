"""Plain and sensible tactics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.holds import holder_of
from fracas.core.engine.participant import FREE, FULL_HOLD, NOBODY, PARTIAL_HOLD, STANDING, is_in_sight
from fracas.core.engine.turn_fight import FLEE, NOTHING, Move
from fracas.core.tactics.lookout import MOST_FOES_WEIGHED, Lookout
from fracas.core.tactics.scout import Scout
from fracas.systems.nod.engine.fighter import Fighter
from fracas.systems.nod.engine.moves import BREAK_FREE, CHANGE_GRAPPLE
from fracas.systems.nod.engine.scores import chance_to_beat

if TYPE_CHECKING:
    from fracas.systems.nod.engine.fight import NodFight

# A fighter whose turn takes less than this share of its holder would rather be elsewhere.
HOPELESS: Final = 0.02


@final
class Grips:
    """One fighter's prospects in wrestling another."""

    def __init__(self, me: Fighter, foe: Fighter) -> None:
        self.to_pin: Final = chance_to_beat(me.grapple_dice, foe.grapple_dice)
        self.to_escape: Final = max(chance_to_beat(foe.grapple_dice, me.grapple_dice), 0.001)
        to_seize = max(chance_to_beat(me.grapple_dice, foe.dodge), 0.001)
        self.turns_to_pin: Final = (1 / to_seize + 1) / max(self.to_pin, 0.001)


@final
class TrackLookout(Lookout):
    """Measures each attack against the track that it hurts."""

    def __init__(self, fight: NodFight, me: Fighter, scout: Scout) -> None:
        super().__init__(fight, me)
        self.fight: Final = fight
        self.me: Final = me
        self.scout: Final = scout
        # What `pace` last found to be quickest.
        self.attack: i64 = 0

    def pace(self, attacker: Fighter, target: Fighter) -> float:
        """The share of the target that the attacker's quickest attack would take."""
        usual = self.scout.matchup(attacker, target).usual
        greatest = 0.0
        self.attack = 0
        for number in range(len(attacker.attacks) - 1):
            share = usual[number].damage / float(target.left(attacker.attacks[number].is_mental))
            if share > greatest:
                self.attack, greatest = number, share
        return min(greatest, 1.0)

    def with_friends(self, pace: float, foe: Fighter) -> float:
        """This fighter's pace against the foe, and that of its friends."""
        weighed: i64 = 1
        for each in self._friends:
            if each.status == STANDING and each is not self.me:
                pace += self.pace(self.fight.fighters[each.index], foe)
                weighed += 1
                if weighed == MOST_FOES_WEIGHED:
                    break
        return pace

    def with_other_foes(self, damage: float, foe: Fighter) -> float:
        """The foe's damage to this fighter, and that of the others."""
        weighed: i64 = 1
        for each in self._foes:
            if is_in_sight(each) and each is not foe:
                damage += self.scout.matchup(each, self.me).damage
                weighed += 1
                if weighed == MOST_FOES_WEIGHED:
                    break
        return damage

    def weigh(self, foe: i64, ward: i64) -> None:
        fighters = self.fight.fighters
        self.progress = self.pace(self.me, fighters[foe])
        self.threat = self.scout.matchup(fighters[foe], self.me if ward == NOBODY else fighters[ward]).damage

    def can_hurt(self, foe: i64) -> bool:
        return self.scout.matchup(self.me, self.fight.fighters[foe]).damage > 0


@final
class Tactics:
    def __init__(self, fight: NodFight, me: Fighter, scout: Scout) -> None:
        orders = me.sheet.standing_orders()
        self.fight: Final = fight
        self.me: Final = me
        self.lookout: Final = TrackLookout(fight, me, scout)
        self.is_plain: Final[bool] = me.sheet.tactics == "plain"
        self._always_grapples: Final[bool] = orders.grapples == "always"
        self._never_grapples: Final[bool] = orders.grapples == "never"
        self._least_physical: Final[i64] = orders.vigor_to_flee_below(me.physical_toughness)
        self._least_mental: Final[i64] = orders.vigor_to_flee_below(me.mental_toughness)
        self._grips: Final = vec[Grips | None]([None] * len(fight.sheets))

    def choose(self, move: Move) -> None:
        me = self.me
        flees = me.left(False) < self._least_physical or me.left(True) < self._least_mental
        if me.held == FULL_HOLD or (me.held != FREE and (self.is_plain or flees)):
            move.do(BREAK_FREE, NOBODY)
        elif flees:
            move.do(FLEE, NOBODY)
        elif me.held != FREE:
            self._face_holder(move, self.fight.fighters[holder_of(self.fight, me)])
        else:
            target = self.fight.first_enemy_in_sight(me) if self.is_plain else self._target()
            if target == NOBODY:
                move.do(NOTHING, NOBODY)
            elif self.is_plain:
                move.strike(0, target, 0)
            else:
                self._attack(move, self.fight.fighters[target])

    def _target(self) -> i64:
        me = self.me
        if me.holding != NOBODY and self.fight.fighters[me.holding].side != me.side:
            return me.holding
        return self.lookout.pick()

    def _face_holder(self, move: Move, holder: Fighter) -> None:
        lookout = self.lookout
        if holder.side == self.me.side or lookout.pace(self.me, holder) < HOPELESS:
            move.do(BREAK_FREE, NOBODY)
        else:
            move.strike(lookout.attack, holder.index, 0)

    def _attack(self, move: Move, foe: Fighter) -> None:
        me = self.me
        holds_it = me.holding == foe.index and me.grip == PARTIAL_HOLD and foe.held != FULL_HOLD
        if (holds_it or foe.held == FREE) and self._wrestles(foe, holds_it):
            if holds_it:
                move.do(CHANGE_GRAPPLE, foe.index)
            else:
                move.strike(len(me.attacks) - 1, foe.index, 0)
        else:
            self.lookout.pace(me, foe)
            move.strike(self.lookout.attack, foe.index, 0)

    def _wrestles(self, foe: Fighter, holds_it: bool) -> bool:
        """Whether a pin takes a greater share of the foes' blows than it costs of the friends'."""
        if self._always_grapples or self._never_grapples:
            return self._always_grapples
        me, lookout = self.me, self.lookout
        grips = self._grips[foe.sheet_number]
        if grips is None:
            grips = self._grips[foe.sheet_number] = Grips(me, foe)
        cost = 1 / max(grips.to_pin, 0.001) if holds_it else grips.turns_to_pin
        mine, theirs = lookout.pace(me, foe), lookout.scout.matchup(foe, me).damage
        ours, all_theirs = lookout.with_friends(mine, foe), lookout.with_other_foes(theirs, foe)
        if ours <= 0 or theirs <= 0:
            return False
        # The pin ends when the foe escapes or falls.
        turns_pinned = 1 / (grips.to_escape + min(ours, 1.0) * (1 - grips.to_escape))
        return turns_pinned * theirs / all_theirs > cost * mine / ours
