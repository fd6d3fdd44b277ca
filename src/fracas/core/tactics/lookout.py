"""Whom a sensible fighter attacks."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.fight import Fight
from fracas.core.engine.holds import holder_of
from fracas.core.engine.participant import FREE, FULL_HOLD, NOBODY, STANDING, Participant, is_in_sight

# In a crowd a fighter weighs only this many foes, so that a turn costs the same in any size of fight.
MOST_FOES_WEIGHED: Final[i64] = 8


@mypyc_attr(allow_interpreted_subclasses=True)
class Lookout:
    """Picks the foe whose threat can be ended soonest, unless an order or a hold says otherwise."""

    foes_weighed: i64 = 0
    # What `weigh` finds: the share of the foe that a turn would take, and the harm that the foe does.
    progress: float = 0.0
    threat: float = 0.0

    def __init__(self, fight: Fight, me: Participant) -> None:
        orders = fight.orders[me.sheet_number]
        foes = [each for each in fight.participants if each.side != me.side]
        friends = [each for each in fight.participants if each.side == me.side]
        self._fight: Final = fight
        self._me: Final = me
        self._foes: Final = vec[Participant](foes)
        self._friends: Final = vec[Participant](friends)
        self._marks: Final = _named(fight, foes, orders.focus_on)
        self.wards: Final = _named(fight, friends, orders.protect)
        self._focuses: Final[bool] = orders.targets == "focus"
        self.spreads: Final[bool] = orders.targets == "spread"

    def weigh(self, foe: i64, ward: i64) -> None:
        """Sets `progress`, and `threat` to the ward if there is one, or else to this fighter."""
        raise NotImplementedError

    def can_hurt(self, foe: i64) -> bool:
        raise NotImplementedError

    def pick(self) -> i64:
        """A foe in sight, or NOBODY."""
        everyone, ward = len(self._foes), _first_standing(self.wards)
        best, target = -1.0, NOBODY
        self.foes_weighed = 0
        place: i64 = 0
        if everyone > MOST_FOES_WEIGHED and not self._focuses:
            place = self._me.index % everyone
        for _turn in range(everyone):
            foe = self._foes[place]
            place += 1
            if place == everyone:
                place = 0
            if is_in_sight(foe):
                urgency = self._urgency(foe, ward)
                if urgency > best:
                    best, target = urgency, foe.index
                self.foes_weighed += 1
                if self.foes_weighed == MOST_FOES_WEIGHED:
                    break
        return NOBODY if target == NOBODY else self._obey(target)

    def _urgency(self, foe: Participant, ward: i64) -> float:
        self.weigh(foe.index, ward)
        if self._focuses:
            # The same for every friend who can hurt it, whatever their attacks.
            return 1 / float(foe.vigor()) if self.can_hurt(foe.index) else 0.0
        if ward != NOBODY:
            return self.threat + self.progress if self.progress > 0 else 0.0
        return self.progress * (self.threat + 0.01)

    def _obey(self, target: i64) -> i64:
        me = self._me
        if me.held != FREE:
            return holder_of(self._fight, me)
        if me.grip == FULL_HOLD and self._fight.participants[me.holding].side != me.side:
            return me.holding
        for mark in self._marks:
            if is_in_sight(mark):
                return mark.index
        if self.spreads:
            turn = (
                _standing_before(self._friends, me.index) % self._fight.standing_for_and_against(me.side)[1]
            )
            for foe in self._foes:
                if foe.status == STANDING:
                    if not turn:
                        return foe.index if is_in_sight(foe) and self.can_hurt(foe.index) else target
                    turn -= 1
        return target

    def friends_standing(self) -> i64:
        """This fighter included."""
        return self._fight.standing_for_and_against(self._me.side)[0]

    def foes_to_each_friend(self) -> float:
        friends, foes = self._fight.standing_for_and_against(self._me.side)
        return float(foes) / float(max(friends, 1))


def _named(fight: Fight, fighters: list[Participant], name: str | None) -> vec[Participant]:
    if name is None:
        return vec[Participant]()
    sheets = fight.sheets
    return vec[Participant](
        [each for each in fighters if sheets[each.sheet_number].answers_to(each.name, name)]
    )


def _first_standing(fighters: vec[Participant]) -> i64:
    for each in fighters:
        if each.status == STANDING:
            return each.index
    return NOBODY


def _standing_before(fighters: vec[Participant], before: i64) -> i64:
    count: i64 = 0
    for each in fighters:
        if each.index >= before:
            break
        count += i64(each.status == STANDING)
    return count
