"""The default tactics: choices made by their odds, within a fighter's standing orders."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import FREE, FULL_HOLD, STANDING
from fracas.core.tactics.lookout import MOST_FOES_WEIGHED
from fracas.systems.faserip.engine.attack_types import CHARGING, GRAPPLING
from fracas.systems.faserip.engine.blow import Blow
from fracas.systems.faserip.engine.columns import Column
from fracas.systems.faserip.engine.defenses import BLOCK, EVADE, NO_REACTION, REACTIONS, has_declared, works
from fracas.systems.faserip.engine.feats import LEAST_KARMA
from fracas.systems.faserip.engine.fighter import GRAPPLE, SNATCH, Fighter
from fracas.systems.faserip.engine.holds import is_pinned
from fracas.systems.faserip.engine.maneuvers import NO_MANEUVER, PULL_PUNCH, Maneuver, rolled_as
from fracas.systems.faserip.engine.movement import areas_left, distance
from fracas.systems.faserip.engine.options import attack_numbered, can_enlist, is_in_fastball_range
from fracas.systems.faserip.engine.plan import AID, ATTACK, FLEE
from fracas.systems.faserip.engine.results import (
    ESCAPING,
    EVADING,
    KILL,
    KILL_CHECK,
    SLAM_CHECK,
    STUN_CHECK,
    Row,
)
from fracas.systems.faserip.tactics.advice import MARGIN, Advice, Pick
from fracas.systems.faserip.tactics.base import Tactics
from fracas.systems.faserip.tactics.coach import Coach
from fracas.systems.faserip.tactics.karma import Stakes
from fracas.systems.faserip.tactics.targets import FaseripLookout

NO_LIMIT: Final[i64] = 1 << 40

# Damage spread over several foes fells none of them as soon.
WORTH_OF_SCATTERED_DAMAGE: Final = 0.6
COST_OF_HITTING_A_FRIEND: Final = 1.5


@final
class Sensible(Tactics):
    def __init__(self, coach: Coach, me: Fighter) -> None:
        super().__init__(coach.fight, me)
        orders = coach.orders(me)
        self.coach: Final = coach
        self.lookout: Final = FaseripLookout(coach, me)
        self.thrift: Final = coach.thrift(me)
        self.flees_below: Final[i64] = orders.vigor_to_flee_below(me.character.full_health)
        self.pulls_punches: Final[bool] = orders.pulls_punches
        self._pull: Final[i64] = sum([each.bits() for each in me.rules.maneuvers if each.does == PULL_PUNCH])
        self.most_damage: Final[i64] = NO_LIMIT if orders.most_damage is None else int(orders.most_damage)
        picks_one = orders.targets == "focus" or bool(orders.focus_on or orders.protect)
        self.may_strike_all: Final[bool] = not picks_one and orders.most_damage is None
        self.always_dodges: Final[bool] = orders.defense == "dodge"
        self.never_dodges: Final[bool] = orders.defense == "none"
        self._ordered_guard: Final[i64] = (
            REACTIONS.index(orders.defense) if orders.defense in ("evade", "block") else NO_REACTION
        )
        self.takes_options, self.takes_defenses = True, not self.never_dodges
        # Found by `size_up`. There is no advice when the fighter has something better to do than attack.
        self._patient: Fighter | None = None
        self._advice: Advice | None = None

    def _advice_on(self, foe: Fighter) -> Advice:
        return self.coach.advice(self.lookout.matchup(foe), self.me, foe)

    def _wants_to_flee(self) -> bool:
        return self.me.health < self.flees_below and self.me.speed() > 0

    def size_up(self) -> None:
        me, lookout = self.me, self.lookout
        lookout.survey()
        may_aid = self.fight.dying > 0 and me.held == FREE and not self.fight.actions_taken
        self._patient = lookout.patient(lookout.friends, True) if may_aid else None
        attacks = self._patient is None and lookout.target is not me and not self._wants_to_flee()
        self._advice = self._advice_on(lookout.target) if attacks else None

    def actions_to_try(self) -> i64:
        advice = self._advice
        return i64(1) if advice is None or self.me.held != FREE else advice.actions

    def plan(self) -> None:
        me, advice, patient = self.me, self._advice, self._patient
        if me.held != FREE and (advice is None or not self.lookout.matchup(self.lookout.target).hurts):
            if advice is None and not is_pinned(self.fight, me):
                me.plan.flee()
            else:
                me.plan.escape()
        elif self._wants_to_flee():
            me.plan.flee()
        elif patient is not None:
            me.plan.aid(patient)
        elif advice is not None:
            guard = self._guard_for_the_turn(advice) if me.rules.declared_defenses else NO_REACTION
            if guard == NO_REACTION:
                self._plan_attack(advice, self.lookout.target)
            else:
                me.plan.guard(guard)

    def _plan_attack(self, advice: Advice, target: Fighter) -> None:
        fight, me = self.fight, self.me
        on_all, blast = advice.on_all, advice.blast
        if me.grip == FULL_HOLD and advice.squeezes:
            me.plan.strike(
                me.attacks[GRAPPLE], target.index, self._pull if self.pulls_punches else NO_MANEUVER
            )
        elif advice.grabs >= 0 and (weapon := attack_numbered(fight, target, advice.grabs).item) is not None:
            me.plan.grab(me.attacks[SNATCH], weapon)
        elif blast is not None and self._beats(advice, blast, self._share_of_blast(blast, target)):
            self._strike(blast, target)
        elif on_all is not None and self._pays_to_strike_all(advice, on_all):
            self._strike(on_all, target)
        elif (
            is_in_fastball_range(fight, me, target) and (friend := self._friend_to_throw(target)) is not None
        ):
            me.plan.fastball(friend, target)
        elif advice.instead_of_grapple is not None and self._is_in_hand(target):
            self._strike(advice.instead_of_grapple, target)
        else:
            self._strike(advice.best, target)

    def _is_in_hand(self, foe: Fighter) -> bool:
        """It is held or stunned already, or a friend means to grapple it."""
        if foe.held == FULL_HOLD or foe.stunned_turns:
            return True
        for friend in self.lookout.friends:
            plan = friend.plan
            is_on_it = plan.action == ATTACK and plan.target == foe.index and friend is not self.me
            if is_on_it and attack_numbered(self.fight, friend, plan.attack).type is GRAPPLING:
                return True
        return False

    def _strike(self, pick: Pick, target: Fighter) -> None:
        # Advice is shared by look-alikes, whose weapons are their own.
        attack = attack_numbered(self.fight, self.me, pick.attack)
        pulls = self.pulls_punches and attack.type.can_pull_damage
        self.me.plan.strike(attack, target.index, pick.maneuvers | self._pull if pulls else pick.maneuvers)

    def _beats(self, advice: Advice, pick: Pick, foes: float) -> bool:
        # The target stands in for the others, which is right for the mobs against which this pays.
        return pick.points > 0 and pick.points * foes * float(self.me.actions) > advice.points

    def _pays_to_strike_all(self, advice: Advice, on_all: Pick) -> bool:
        foes = self.lookout.foes_adjacent
        return (
            foes > 1
            and self.may_strike_all
            and self._beats(advice, on_all, float(foes) * WORTH_OF_SCATTERED_DAMAGE)
        )

    def _share_of_blast(self, blast: Pick, target: Fighter) -> float:
        """How many targets an area attack is worth."""
        fight, me = self.fight, self.me
        radius, share = attack_numbered(fight, me, blast.attack).radius, 1.0
        for each in fight.fighters:
            is_bystander = each is not me and each is not target and each.status == STANDING
            if is_bystander and distance(fight, target, each) <= radius:
                share += -COST_OF_HITTING_A_FRIEND if each.side == me.side else WORTH_OF_SCATTERED_DAMAGE
        return share

    def _guard_for_the_turn(self, advice: Advice) -> i64:
        """It is only worth the whole turn to a fighter who ties a foe up for its friends."""
        if self.fight.actions_taken:
            return NO_REACTION
        if self._ordered_guard != NO_REACTION:
            return self._ordered_guard
        return (
            self._guard_worth(advice, advice.points) if self.lookout.friends_standing() > 1 else NO_REACTION
        )

    def _guard_worth(self, advice: Advice, points: float) -> i64:
        me = self.me
        in_hand = me.evades + me.blocks + (i64(0) if me.rules.declared_defenses else me.reactions)
        chance_of_use = min(self.lookout.foes_to_each_friend() - float(in_hand), 1.0)
        pays = self.takes_defenses and advice.saved_by_guard * chance_of_use > MARGIN * max(points, 0.0)
        return advice.guard if pays else NO_REACTION

    def guard_worth_an_attack(self) -> i64:
        self.size_up()
        advice = self._advice
        return NO_REACTION if advice is None else self._guard_worth(advice, advice.best.points)

    def worth_of_attack(self) -> float:
        self.size_up()
        return 0.0 if self._advice is None else self._advice.best.points

    def gains_by(self, stance: Maneuver) -> bool:
        self.size_up()
        advice = self._advice
        if advice is None:
            return stance.to_be_hit < 0
        gain, danger = advice.stances[stance.bit]
        attacks = self.me.actions if self.me.plan.action == ATTACK else i64(0)
        return gain * float(attacks) > danger * self.lookout.foes_to_each_friend()

    def _friend_to_throw(self, target: Fighter) -> Fighter | None:
        me, friends = self.me, self.lookout.friends
        matchup = self.lookout.matchup(target)
        for place in range(min(len(friends), MOST_FOES_WEIGHED)):
            friend = friends[place]
            if (
                friend is not me
                and self.coach.fastball_pays(matchup, me, friend, target)
                and can_enlist(self.fight, me, friend)
                and friend.tactics.agrees_to_be_thrown(me)
            ):
                return friend
        return None

    def agrees_to_be_thrown(self, thrower: Fighter) -> bool:
        return self.me.plan.action != AID and not self._wants_to_flee() and not self.pulls_punches

    def dodges(self) -> bool:
        advice, saved = self._advice, self.lookout.saved_by_dodging
        if self.always_dodges or self.never_dodges or saved <= 0:
            return self.always_dodges
        cost = 0.0 if advice is None else max(advice.cost_of_dodging, 0.0)
        gain = saved - cost
        for rule in self.me.rules.gain_from_dodging:
            gain = min(gain, rule.gain_from_dodging(self.me, saved, cost))
        return gain > 0

    def plan_aid(self) -> None:
        patient = self.lookout.patient(self.lookout.friends, False)
        if patient is None and (self.me.character.is_hero or self.pulls_punches):
            patient = self.lookout.patient(self.lookout.foes, False)
        if patient is not None:
            self.me.plan.aid(patient)

    def holds_action(self) -> bool:
        """Lets a foe that must close in do the running."""
        me = self.me
        if me.plan.action != ATTACK or self._can_reach_target():
            return False
        target = self.fight.fighters[me.plan.target]
        return target.is_able() and target.actions > 0 and self.lookout.matchup(target).foe_must_close

    def interrupts(self, upcoming: Fighter) -> bool:
        return self.me.plan.action != ATTACK or not self.fight.fighters[self.me.plan.target].actions

    def _can_reach_target(self) -> bool:
        fight, me = self.fight, self.me
        attack = attack_numbered(fight, me, me.plan.attack)
        gap = distance(fight, me, fight.fighters[me.plan.target]) - attack.reach
        return gap <= 0 or gap <= areas_left(fight, me, rolled_as(attack, me.plan.maneuvers) is not CHARGING)

    def new_target(self) -> i64:
        self.lookout.survey()
        return self.lookout.target.index

    def changes_action(self, plan_is_possible: bool) -> bool:
        return not plan_is_possible or (self._wants_to_flee() and self.me.plan.action != FLEE)

    def areas_to_advance(self, blow: Blow, most: i64) -> i64:
        if self.me.is_sheltered():
            return 0
        return min(max(distance(self.fight, self.me, blow.target) - blow.attack.easy_range, 0), most)

    def reaction(self, blow: Blow) -> i64:
        me = self.me
        if me.evades + me.blocks:
            for guard in (EVADE, BLOCK):
                if has_declared(guard, me) and works(guard, me, blow.attack, blow.type):
                    return guard
        return (
            self.coach.reply(blow.attacker, blow.attack, blow.type, me).reaction
            if me.reactions
            else NO_REACTION
        )

    def _stakes(self, row: Row, blow: Blow | None) -> Stakes | None:
        me, thrift = self.me, self.thrift
        if row is KILL_CHECK:
            return thrift.lethal_kill if me.dying_lethally else thrift.kill
        if row.is_life_or_death:
            return thrift.lethal_kill
        if row is STUN_CHECK or row is SLAM_CHECK:
            return thrift.stun if row is STUN_CHECK else thrift.slam
        if blow is None:
            return thrift.escape if row is ESCAPING else None
        if row is EVADING:
            return self.coach.reply(blow.attacker, blow.attack, blow.type, me).stakes
        if (
            row is blow.type.row
            and blow.attacker is me
            and blow.thrower is None
            and blow.target.side != me.side
        ):
            return self._advice_on(blow.target).stakes.get(blow.attack.number)
        return None

    def announces_karma(self, row: Row, column: Column, blow: Blow | None) -> bool:
        stakes = self._stakes(row, blow)
        return stakes is not None and stakes.pays(column, self.me.karma)

    def karma_to_pay(self, row: Row, column: Column, blow: Blow | None, face: i64) -> i64:
        stakes = self._stakes(row, blow)
        return LEAST_KARMA if stakes is None else stakes.payment(column, face, self.me.karma)

    def pulled_damage(self, blow: Blow) -> i64:
        return min(min(blow.damage, self.most_damage), blow.protection + blow.target.health)

    def pays_to_lower_color(self, blow: Blow) -> bool:
        return self.pulls_punches and self.me.rules.results_of(blow.type.row)[blow.color] is KILL

    def pays_to_keep_rank(self) -> bool:
        return self.me.ranks_lost == self.me.character.endurance.rank
