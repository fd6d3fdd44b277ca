"""Whom a sensible fighter attacks, and whom it aids."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY, STANDING
from fracas.core.tactics.lookout import Lookout
from fracas.systems.faserip.engine.round.movement import areas_left, distance
from fracas.systems.faserip.engine.round.options import attack_numbered, can_aid
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.plan import AID, ATTACK
from fracas.systems.faserip.tactics.coach import Coach, footing_mid_turn
from fracas.systems.faserip.tactics.matchups import Matchup

RISK_WORTH_AN_ACTION: Final = 0.02


@final
class FaseripLookout(Lookout):
    """One fighter's survey of its foes and friends, made anew before each choice."""

    def __init__(self, coach: Coach, me: Fighter) -> None:
        super().__init__(coach.fight, me)
        self.coach: Final = coach
        self.me: Final = me
        self.foes: Final = coach.fight.foes(me)
        self.friends: Final = coach.fight.friends(me)
        # What the latest survey found.
        self.target: Fighter = me
        self.saved_by_dodging = 0.0
        self.foes_adjacent: i64 = 0
        self._profile: i64 = 0
        # After the turn's first action: how far the fighter can still walk, and charge.
        self.is_mid_turn = False
        self._walk: i64 = 0
        self._run: i64 = 0

    def matchup(self, foe: Fighter) -> Matchup:
        return self.coach.matchup(self.me, foe)

    def matchup_now(self, foe: Fighter) -> Matchup:
        """With only the attacks that the latest survey found still open."""
        footing = self.coach.gap(self.me, foe)
        if self.is_mid_turn:
            footing = footing_mid_turn(self.me, footing, self._walk, self._run)
        return self.coach.matchup_at(self.me, self._profile, foe, footing)

    def survey(self) -> None:
        fight, me = self.coach.fight, self.me
        self.is_mid_turn = (
            fight.actions_taken > 0 and fight.active == me.index and fight.reversed_on == NOBODY
        )
        if self.is_mid_turn:
            self._walk, self._run = areas_left(fight, me, True), areas_left(fight, me, False)
        self.saved_by_dodging, self.foes_adjacent, self._profile = 0.0, 0, self.coach.profile(me)
        target = self.pick()
        self.target = self.me if target == NOBODY else self.coach.fight.fighters[target]
        if self.saved_by_dodging > 0:
            # Foes' fire is taken to fall evenly on the side.
            self.saved_by_dodging *= self.foes_to_each_friend() / float(self.foes_weighed)

    def weigh(self, foe: i64, ward: i64) -> None:
        fighters = self.coach.fight.fighters
        enemy = fighters[foe]
        matchup = self.matchup_now(enemy)
        points = matchup.points
        if matchup.blast >= 0 and self.spoils_blast(matchup.blast, enemy):
            points = matchup.points_without_blast
        self.progress = min(points / float(enemy.health), 1.0)
        self.threat = (
            matchup.threat + 1 if ward == NOBODY else self.coach.matchup(fighters[ward], enemy).danger
        )
        if not (enemy.stunned_turns or enemy.is_bound):
            self.saved_by_dodging += matchup.saved_by_dodging
        self.foes_adjacent += i64(not matchup.gap)

    def can_hurt(self, foe: i64) -> bool:
        return self.matchup_now(self.coach.fight.fighters[foe]).hurts

    def spoils_blast(self, number: i64, target: Fighter, for_now: bool = False) -> bool:
        """Whether a friend whom the area attack could hurt is within it or, unless `for_now`, on its way."""
        fight, me = self.coach.fight, self.me
        blast = attack_numbered(fight, me, number)
        for friend in self.friends:
            if friend is me or friend.status != STANDING:
                continue
            is_near = distance(fight, target, friend) <= blast.radius
            if not is_near and not for_now:
                is_near = distance(fight, target, self._bound_for(friend)) <= blast.radius
            if is_near and self.coach.appraiser().worth(me, blast, friend, 0).damage > 0:
                return True
        return False

    def _bound_for(self, friend: Fighter) -> Fighter:
        """The foe whom the friend means to close with this round, or else the friend itself."""
        fight, plan = self.coach.fight, friend.plan
        if plan.action != ATTACK or not attack_numbered(fight, friend, plan.attack).type.close:
            return friend
        foe = fight.fighters[plan.target]
        return foe if distance(fight, friend, foe) <= friend.speed() else friend

    def patient(self, among: vec[Fighter], urgent_only: bool) -> Fighter | None:
        """The dying fighter most at risk whom no friend has gone to help."""
        fight, me = self.coach.fight, self.me
        worst: Fighter | None = None
        highest = RISK_WORTH_AN_ACTION if urgent_only else -1.0
        reach = me.speed() + me.speed_while_acting()
        helpers: dict[int, Fighter] | None = None
        for each in among:
            if not (can_aid(me, each) and me.knows_of(each)) or (
                urgent_only and distance(fight, me, each) > reach
            ):
                continue
            risk = 2.0 if len(self.wards) and each in self.wards else self.coach.risk_of_death(each)
            if risk > highest:
                helpers = self._helpers() if helpers is None else helpers
                if helpers.get(each.index, me) is me:
                    worst, highest = each, risk
        return worst

    def _helpers(self) -> dict[int, Fighter]:
        """By patient, the first friend who means to aid it."""
        helpers: dict[int, Fighter] = {}
        for friend in self.friends:
            if friend.plan.action == AID and friend.is_able():
                helpers.setdefault(friend.plan.target, friend)
        return helpers
