"""The default tactics: choices made by their odds, within a fighter's standing orders."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import FULL_HOLD, STANDING, is_in_sight
from fracas.core.tactics.lookout import MOST_FOES_WEIGHED
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.attack.defenses import (
    BLOCK,
    EVADE,
    NO_REACTION,
    REACTIONS,
    has_declared,
    works,
)
from fracas.systems.faserip.engine.attack.holds import is_pinned
from fracas.systems.faserip.engine.attack.to_hit import add_passing_shifts
from fracas.systems.faserip.engine.feats import (
    LEAST_KARMA,
)
from fracas.systems.faserip.engine.round.movement import areas_left, distance
from fracas.systems.faserip.engine.round.options import (
    attack_numbered,
    can_attack,
    can_enlist,
    is_a_squeeze,
    is_in_fastball_range,
)
from fracas.systems.faserip.engine.state.fighter import FISTS, GRAPPLE, SNATCH, Fighter
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, Maneuver, rolled_as
from fracas.systems.faserip.engine.state.plan import AID, ATTACK, FLEE, GUARD
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRAPPLING
from fracas.systems.faserip.engine.tables.columns import Column
from fracas.systems.faserip.engine.tables.results import (
    ESCAPING,
    EVADING,
    KILL_CHECK,
    SLAM_CHECK,
    STUN_CHECK,
    Row,
)
from fracas.systems.faserip.tactics.advice import MARGIN, Advice, Pick
from fracas.systems.faserip.tactics.appraiser import added_to_a_squeeze
from fracas.systems.faserip.tactics.base import Tactics
from fracas.systems.faserip.tactics.coach import Coach
from fracas.systems.faserip.tactics.karma import Stakes
from fracas.systems.faserip.tactics.targets import FaseripLookout

NO_LIMIT: Final[i64] = 1 << 40

# Damage spread over several foes fells none of them as soon.
WORTH_OF_SCATTERED_DAMAGE: Final = 0.6
# Worse shifts are all treated alike.
WORST_SHIFT: Final[i64] = -6


@final
class Sensible(Tactics):
    """One fighter's answers, from the coach's advice on the foe that its lookout picks."""

    def __init__(self, coach: Coach, me: Fighter) -> None:
        super().__init__(coach.fight, me)
        orders = coach.orders(me)
        self.coach: Final = coach
        self.lookout: Final = FaseripLookout(coach, me)
        self.thrift: Final = coach.thrift(me)
        self.flees_below: Final[i64] = orders.vigor_to_flee_below(me.character.full_health)
        self.pulls_punches: Final[bool] = orders.pulls_punches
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
        # How many targets the advised attack is worth.
        self._share = 1.0
        self._shifts: Final = Modifiers(False)

    def _advice_on(self, foe: Fighter) -> Advice:
        return self.coach.advice(self.lookout.matchup(foe), self.me, foe)

    def _wants_to_flee(self) -> bool:
        return self.me.health < self.flees_below and self.me.speed() > 0

    def size_up(self) -> None:
        self._size_up(not self.fight.actions_taken)

    def _size_up(self, may_aid: bool) -> None:
        me, lookout = self.me, self.lookout
        lookout.survey()
        may_aid = may_aid and self.fight.dying > 0 and not me.is_held()
        self._patient = lookout.patient(lookout.friends, True) if may_aid else None
        attacks = self._patient is None and lookout.target is not me and not self._wants_to_flee()
        self._share = 1.0
        self._advice = self._advice_now(lookout.target) if attacks else None

    def _advice_now(self, foe: Fighter) -> Advice:
        me = self.me
        advice = self.coach.advice_by_health(self.lookout.matchup_now(foe), me, foe)
        blast = advice.blast
        if blast is None or advice.grabs >= 0 or (me.grip == FULL_HOLD and self._squeezes(advice, foe)):
            return advice
        share = self._share_of_blast(blast.best, foe)
        if blast.points * share <= max(advice.points, 0.0):
            return advice
        self._share = share
        return blast

    def actions_to_try(self) -> i64:
        advice = self._advice
        return i64(1) if advice is None or self.me.is_held() else advice.actions

    def plan(self) -> None:
        me, advice, patient = self.me, self._advice, self._patient
        if me.is_held() and (advice is None or not self.lookout.matchup(self.lookout.target).hurts):
            if advice is None and not is_pinned(self.fight, me):
                me.plan.flee()
            else:
                me.plan.escape()
        elif self._wants_to_flee():
            me.plan.flee()
        elif patient is not None:
            me.plan.aid(patient)
        elif advice is not None and self.lookout.is_mid_turn and advice.matchup.points <= 0:
            self._use_a_spare_action(self.lookout.target)
        elif advice is not None:
            guard = self._guard_for_the_turn(advice) if me.rules.declared_defenses else NO_REACTION
            if guard == NO_REACTION:
                self._plan_attack(advice, self.lookout.target)
            else:
                me.plan.guard(guard)
        else:
            me.plan.do_nothing()

    def _use_a_spare_action(self, foe: Fighter) -> None:
        """No attack that is left would do any good, so a brawler walks on toward the next foe."""
        fight, me = self.fight, self.me
        best = self._advice_on(foe).best
        if best.way.attack.type.close and 0 < areas_left(fight, me, True) < distance(fight, me, foe):
            me.plan.strike(me.attacks[FISTS], foe.index, NO_MANEUVER)
        else:
            me.plan.do_nothing()

    def _plan_attack(self, advice: Advice, target: Fighter) -> None:
        fight, me = self.fight, self.me
        on_all, other = advice.on_all, advice.instead_of_a_hold
        if me.grip == FULL_HOLD and self._squeezes(advice, target):
            me.plan.strike(
                me.attacks[GRAPPLE], target.index, self.coach.pull if self.pulls_punches else NO_MANEUVER
            )
        elif advice.grabs >= 0 and (weapon := self._weapon_to_grab(target, advice.grabs)) is not None:
            me.plan.grab(me.attacks[SNATCH], weapon, advice.grab_maneuvers)
        elif on_all is not None and self._pays_to_strike_all(advice, on_all):
            self._strike(on_all, target)
        elif (
            not advice.is_a_blast
            and is_in_fastball_range(fight, me, target)
            and (friend := self._friend_to_throw(target)) is not None
        ):
            me.plan.fastball(friend, target)
        else:
            pick = other if other is not None and self._is_in_hand(target) else advice.best
            self._strike(pick, target)
            if pick.has_rivals and me.plan.action == ATTACK:
                self._suit_the_penalties(advice, pick, target)

    def _squeezes(self, advice: Advice, foe: Fighter) -> bool:
        me = self.me
        return me.may_squeeze and advice.lead_of_a_squeeze + added_to_a_squeeze(me, foe) >= 0

    def _weapon_to_grab(self, foe: Fighter, attack: i64) -> Item | None:
        """None if a friend means to: only one can take it, and the others would lose their actions."""
        weapon = attack_numbered(self.fight, foe, attack).item
        for friend in self.lookout.friends:
            is_grabbing = friend.plan.action == ATTACK and friend is not self.me
            if is_grabbing and weapon is not None and friend.plan.object == weapon.index:
                return None
        return weapon

    def _is_in_hand(self, foe: Fighter) -> bool:
        """It is held or stunned already, or a friend means to grapple or snare it."""
        if foe.is_fully_held() or foe.stunned_turns:
            return True
        for friend in self.lookout.friends:
            plan = friend.plan
            is_on_it = plan.action == ATTACK and plan.target == foe.index and friend is not self.me
            if is_on_it:
                attack_type = attack_numbered(self.fight, friend, plan.attack).type
                if not (attack_type.deals_damage or attack_type.grabs):
                    return True
        return False

    def _strike(self, pick: Pick, target: Fighter) -> None:
        # Advice is shared by look-alikes, whose weapons are their own.
        attack = attack_numbered(self.fight, self.me, pick.attack)
        pulls = self.pulls_punches and attack.type.can_pull_damage
        if pulls and attack.type is GRAPPLING and self.most_damage == NO_LIMIT:
            pulls = self.me.holding == target.index
        me = self.me
        if not is_a_squeeze(me, attack, target):
            me.plan.strike(
                attack, target.index, pick.maneuvers | self.coach.pull if pulls else pick.maneuvers
            )
        elif me.may_squeeze:
            me.plan.strike(attack, target.index, self.coach.pull if pulls else NO_MANEUVER)
        else:
            me.plan.do_nothing()

    def _suit_the_penalties(self, advice: Advice, pick: Pick, target: Fighter) -> None:
        """Changes the planned maneuver for the one that is best at the shift which the roll will have."""
        me = self.me
        # The dodge is declared next, and is weighed against the attack just planned.
        dodges = me.is_dodging or (not self.fight.actions_taken and self.dodges())
        if shift := self._shift_against(target, dodges):
            self._strike(self.coach.adjusted(advice, pick, me, target, shift), target)

    def _shift_against(self, target: Fighter, dodges: bool) -> i64:
        """What this round has so far added to the planned attack's usual shifts."""
        me = self.me
        attack = attack_numbered(self.fight, me, me.plan.attack)
        shifts = self._shifts
        shifts.clear()
        add_passing_shifts(shifts, me, attack, target, dodges)
        return max(shifts.total, WORST_SHIFT)

    def _pays_to_strike_all(self, advice: Advice, on_all: Pick) -> bool:
        foes = self.lookout.foes_adjacent
        if foes < 2:
            return advice.sweeps_a_lone_foe
        # The target stands in for the others, which is right for the mobs against which this pays.
        points = on_all.points * float(foes) * WORTH_OF_SCATTERED_DAMAGE * float(self.me.actions)
        return self.may_strike_all and points > max(advice.points, 0.0)

    def _share_of_blast(self, blast: Pick, target: Fighter) -> float:
        """How many targets an area attack is worth."""
        if self.lookout.spoils_blast(blast.attack, target):
            return 0.0
        share = 1.0
        for each in self.lookout.foes:
            is_bystander = each is not target and is_in_sight(each)
            if is_bystander and distance(self.fight, target, each) <= blast.way.attack.radius:
                share += WORTH_OF_SCATTERED_DAMAGE
        return share

    def _guard_for_the_turn(self, advice: Advice) -> i64:
        """It takes one action. A fighter gives up its only one just to tie a foe up for its friends."""
        if self.fight.actions_taken:
            return NO_REACTION
        if self._ordered_guard != NO_REACTION:
            return self._ordered_guard
        if self.me.actions > 1:
            return self._guard_worth(advice, advice.best.points)
        guard = self._guard_worth(advice, advice.points)
        if guard == NO_REACTION or self.lookout.friends_standing() == 1:
            return NO_REACTION
        # One at a time, or a whole side could stand on guard with nobody left to attack.
        for friend in self.lookout.friends:
            if friend.plan.action == GUARD and friend is not self.me:
                return NO_REACTION
        return guard

    def _guard_worth(self, advice: Advice, points: float) -> i64:
        me = self.me
        in_hand = me.evades + me.blocks + (i64(0) if me.rules.declared_defenses else me.reactions)
        chance_of_use = min(self.lookout.foes_to_each_friend() - float(in_hand), 1.0)
        pays = self.takes_defenses and advice.saved_by_guard * chance_of_use > MARGIN * max(
            points * self._share, 0.0
        )
        return advice.guard if pays else NO_REACTION

    def guard_worth_an_attack(self) -> i64:
        self.size_up()
        advice = self._advice
        return NO_REACTION if advice is None else self._guard_worth(advice, advice.best.points)

    def worth_of_attack(self) -> float:
        self._size_up(False)
        return 0.0 if self._advice is None else self._advice.best.points * self._share

    def gains_by(self, stance: Maneuver) -> bool:
        self._size_up(False)
        advice = self._advice
        if advice is None:
            return stance.to_be_hit < 0
        gain, danger = advice.stances[stance.bit]
        action = self.me.plan.action
        attacks = self.me.actions if action == ATTACK or action == GUARD else i64(0)
        return gain * self._share * float(attacks) > danger * self.lookout.foes_to_each_friend()

    def _friend_to_throw(self, target: Fighter) -> Fighter | None:
        me, friends = self.me, self.lookout.friends
        advice = self._advice_on(target)
        for place in range(min(len(friends), MOST_FOES_WEIGHED)):
            friend = friends[place]
            if (
                friend.status == STANDING
                and friend is not me
                and friend.character.weight_rank <= me.character.strength.rank
                and self.coach.fastball_pays(advice, me, friend, target)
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
        cost = 0.0 if advice is None else max(advice.cost_of_dodging * self._share, 0.0)
        gain = saved - cost
        for rule in self.me.rules.gain_from_dodging:
            gain += rule.gain_from_dodging(self.me, saved, cost) - (saved - cost)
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
        if me.plan.action != ATTACK or me.is_fully_held():
            return False
        target = self.fight.fighters[me.plan.target]
        if self._can_reach(target):
            return False
        return target.is_able() and target.actions > 0 and self.lookout.matchup(target).foe_must_close

    def interrupts(self, upcoming: Fighter) -> bool:
        return self.me.plan.action != ATTACK or not self.fight.fighters[self.me.plan.target].actions

    def _can_reach(self, foe: Fighter) -> bool:
        """With the attack that was declared."""
        fight, me = self.fight, self.me
        attack = attack_numbered(fight, me, me.plan.attack)
        gap = distance(fight, me, foe) - attack.reach
        return gap <= 0 or gap <= areas_left(fight, me, rolled_as(attack, me.plan.maneuvers) is not CHARGING)

    def _would_hit_a_friend(self, foe: Fighter) -> bool:
        attack = attack_numbered(self.fight, self.me, self.me.plan.attack)
        return attack.is_area and self.lookout.spoils_blast(attack.number, foe, True)

    def _suits_the_plan(self, foe: Fighter) -> bool:
        fight, me = self.fight, self.me
        is_open = can_attack(fight, me, attack_numbered(fight, me, me.plan.attack), foe, me.plan.maneuvers)
        return is_open and self._can_reach(foe) and not self._would_hit_a_friend(foe)

    def new_target(self) -> i64:
        lookout = self.lookout
        lookout.survey()
        if self.me.plan.action == ATTACK and not self._suits_the_plan(lookout.target):
            for foe in lookout.foes:
                if is_in_sight(foe) and self._suits_the_plan(foe) and lookout.can_hurt(foe.index):
                    return foe.index
        return lookout.target.index

    def changes_action(self, plan_is_possible: bool) -> bool:
        plan = self.me.plan
        if not plan_is_possible or (self._wants_to_flee() and plan.action != FLEE):
            return True
        if plan.action != ATTACK or not (plan.maneuvers or self.coach.has_blasts):
            return False
        me, target = self.me, self.fight.fighters[plan.target]
        if self._would_hit_a_friend(target):
            return True
        is_called = plan.maneuvers & self.coach.trades != 0
        return is_called and self.coach.regrets(me, target, self._shift_against(target, me.is_dodging))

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
            stakes, number = self._advice_on(blow.target).stakes, blow.attack.number
            return stakes[number] if number < len(stakes) else None
        return None

    def announces_karma(self, row: Row, column: Column, blow: Blow | None) -> bool:
        stakes = self._stakes(row, blow)
        added = blow.added if blow is not None and row is blow.type.row else i64(0)
        return stakes is not None and stakes.pays(column, added, self.me.karma)

    def karma_to_pay(self, row: Row, column: Column, blow: Blow | None, face: i64) -> i64:
        stakes = self._stakes(row, blow)
        return LEAST_KARMA if stakes is None else stakes.payment(column, face, self.me.karma)

    def pulled_damage(self, blow: Blow) -> i64:
        return min(min(blow.damage, self.most_damage), blow.protection + blow.target.health)

    def pays_to_lower_color(self, blow: Blow) -> bool:
        return self.pulls_punches and blow.reads_as_a_kill()

    def pays_to_keep_rank(self) -> bool:
        return self.me.ranks_lost == self.me.character.endurance.rank
