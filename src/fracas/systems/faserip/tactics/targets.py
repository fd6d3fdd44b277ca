"""Whom a sensible fighter attacks, and whom it aids."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.participant import STANDING
from fracas.systems.faserip.engine.columns import GREEN, YELLOW
from fracas.systems.faserip.engine.fighter import FREE, FULL_HOLD, Fighter
from fracas.systems.faserip.engine.holds import holders
from fracas.systems.faserip.engine.movement import distance
from fracas.systems.faserip.engine.options import can_be_aided
from fracas.systems.faserip.engine.plan import AID
from fracas.systems.faserip.tactics.coach import Coach
from fracas.systems.faserip.tactics.matchups import Matchup

# In a crowd a fighter weighs only this many foes, so that a turn costs the same in any size of fight.
MOST_FOES_WEIGHED: Final[i64] = 8
RISK_WORTH_AN_ACTION: Final = 0.02


@final
class Lookout:
    def __init__(self, coach: Coach, me: Fighter) -> None:
        orders, fight = coach.orders(me), coach.fight
        self.coach: Final = coach
        self.me: Final = me
        self.foes: Final = fight.foes(me)
        self.friends: Final = fight.friends(me)
        self.marks: Final = _named(self.foes, orders.focus_on)
        self.wards: Final = _named(self.friends, orders.protect)
        self.focuses: Final[bool] = orders.targets == "focus"
        self.spreads: Final[bool] = orders.targets == "spread"

        # What the latest survey found.
        self.target: Fighter = me
        self.saved_by_dodging = 0.0
        self.foes_adjacent: i64 = 0

    def matchup(self, foe: Fighter) -> Matchup:
        return self.coach.matchup(self.me, foe)

    def survey(self) -> None:
        """Picks the foe whose threat can be ended soonest, unless an order or a hold says otherwise."""
        me, everyone = self.me, len(self.foes)
        ward = _first_standing(self.wards)
        best = -1.0
        weighed: i64 = 0
        saved = 0.0
        self.target, self.foes_adjacent = me, 0
        place = me.index % everyone if everyone > MOST_FOES_WEIGHED and not self.focuses else i64(0)
        for _turn in range(everyone):
            foe = self.foes[place]
            place += 1
            if place == everyone:
                place = 0
            if foe.status != STANDING:
                continue
            matchup = self.matchup(foe)
            urgency = self._urgency(matchup, foe, ward)
            if urgency > best:
                best, self.target = urgency, foe
            saved += 0.0 if foe.stunned_turns else matchup.saved_by_dodging
            self.foes_adjacent += i64(not matchup.gap)
            weighed += 1
            if weighed == MOST_FOES_WEIGHED:
                break
        if saved > 0:
            # Foes' fire is taken to fall evenly on the side.
            saved *= float(_standing(self.foes)) / float(weighed * max(_standing(self.friends), 1))
        self.saved_by_dodging = saved
        if weighed:
            self._obey()

    def _urgency(self, matchup: Matchup, foe: Fighter, ward: Fighter | None) -> float:
        health = float(foe.health)
        if self.focuses:
            # The same for every friend who can hurt it, whatever their attacks.
            return 1 / health if matchup.hurts else 0.0
        progress = min(matchup.points, health) / health
        if ward is not None:
            danger = self.coach.matchup(ward, foe).danger
            return danger + progress if matchup.points > 0 else 0.0
        return progress * (matchup.threat + 1)

    def _obey(self) -> None:
        me = self.me
        if me.held != FREE:
            self.target = holders(self.coach.fight, me)[0]
        elif me.grip == FULL_HOLD:
            self.target = self.coach.fight.fighters[me.holding]
        elif (mark := _first_standing(self.marks)) is not None:
            self.target = mark
        elif self.spreads:
            turn = _standing_before(self.friends, me) % _standing(self.foes)
            for foe in self.foes:
                if foe.status == STANDING:
                    if not turn and self.matchup(foe).hurts:
                        self.target = foe
                    turn -= 1

    def patient(self, among: vec[Fighter], urgent_only: bool) -> Fighter | None:
        """The dying fighter most at risk whom no friend has gone to help."""
        fight, me = self.coach.fight, self.me
        worst: Fighter | None = None
        highest = RISK_WORTH_AN_ACTION if urgent_only else -1.0
        for each in among:
            if not can_be_aided(each) or each is me:
                continue
            risk = 2.0 if each in self.wards else _risk_of_death(each)
            too_far = urgent_only and distance(fight, me, each) > me.speed() + me.speed_while_acting()
            if risk > highest and not too_far and not self._is_being_aided(each):
                worst, highest = each, risk
        return worst

    def _is_being_aided(self, dying: Fighter) -> bool:
        for friend in self.friends:
            if friend.plan.action == AID and friend.plan.target == dying.index and friend.is_able():
                return friend is not self.me
        return False


def _risk_of_death(dying: Fighter) -> float:
    """With no aid and no Karma."""
    risk = 1.0
    for rank in range(dying.character.endurance.rank - dying.ranks_lost + 1):
        risk *= 1 - dying.rules.columns[rank].chance(YELLOW if dying.dying_lethally else GREEN)
    return risk


def _named(fighters: vec[Fighter], name: str | None) -> vec[Fighter]:
    if name is None:
        return vec[Fighter]()
    return vec[Fighter]([each for each in fighters if each.character.sheet.answers_to(each.name, name)])


def _first_standing(fighters: vec[Fighter]) -> Fighter | None:
    for each in fighters:
        if each.status == STANDING:
            return each
    return None


def _standing(fighters: vec[Fighter]) -> i64:
    count: i64 = 0
    for each in fighters:
        count += i64(each.status == STANDING)
    return count


def _standing_before(fighters: vec[Fighter], me: Fighter) -> i64:
    count: i64 = 0
    for each in fighters:
        count += i64(each.status == STANDING and each.index < me.index)
    return count
