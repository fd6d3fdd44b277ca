"""The full analysis of a match-up, which is made only for a foe that is chosen."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.tactics.worth import Worth
from fracas.systems.faserip.engine.attack.defenses import BLOCK, EVADE, NO_REACTION, works
from fracas.systems.faserip.engine.feats import SHIFT_AFTER_A_CHANGE, SHIFT_WHILE_DODGING
from fracas.systems.faserip.engine.round.declarations import SHIFT_IF_BOTCHED, SHIFT_IF_MANAGED
from fracas.systems.faserip.engine.round.options import arsenal
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import FISTS, SNATCH, Fighter
from fracas.systems.faserip.engine.state.maneuvers import NO_MANEUVER, SPARE_LIFE, STRIKE_ALL, among, open_to
from fracas.systems.faserip.engine.tables.attack_types import CHARGING
from fracas.systems.faserip.engine.tables.columns import GREEN, color_needed
from fracas.systems.faserip.tactics.karma import Stakes
from fracas.systems.faserip.tactics.matchups import Approach, Matchup

if TYPE_CHECKING:
    from fracas.systems.faserip.tactics.coach import Coach

# A foe has one reaction a round, and may have spent it.
CHANCE_OF_A_REACTION: Final = 0.7
# A foe that is closing in may arrive first, and leave no room for a declared charge.
CHANCE_OF_ROOM_TO_CHARGE: Final = 0.6
TURNS_WITHOUT_A_WEAPON: Final = 2.5
# Extra actions and dodging also hamper defenses, which the points of an attack leave out.
MARGIN: Final = 1.15
# How many times better an attack must be for a fighter to roll to change to it.
WORTH_A_CHANGE: Final = 2.0
ANY_HEALTH: Final[i64] = -1


@final
class Pick:
    """An attack's number and its maneuvers, and what it is worth against one foe."""

    def __init__(self, way: Approach, maneuvers: i64, points: float, has_rivals: bool) -> None:
        self.way: Final = way
        self.attack: Final = way.attack.number
        self.maneuvers: Final = maneuvers
        self.points: Final = points
        # The same attack could be made with another maneuver, or with none.
        self.has_rivals: Final = has_rivals
        self.by_shift: Final[dict[int, Pick]] = {}


@final
class Advice:
    """What a fighter should do about one foe, kept for every turn on which it faces the same."""

    def __init__(self, analysis: Analysis, best: Pick) -> None:
        self.matchup: Final[Matchup] = analysis.matchup
        self.health: Final[i64] = analysis.health
        self.is_stunned: Final[bool] = analysis.is_stunned
        self.best: Final = best
        self.is_a_blast: Final[bool] = best.way.attack.is_area
        # What Karma on each attack would be worth, by its number.
        self.stakes: Final[list[Stakes | None]] = []
        # Of the whole turn, with any extra actions.
        self.points = best.points
        self.actions: i64 = 1
        self.cost_of_dodging = 0.0
        # The number of the foe's attack whose weapon is better grabbed than fought, or -1.
        self.grabs: i64 = -1
        self.grab_maneuvers: i64 = NO_MANEUVER
        # How much better a plain squeeze is than the best other attack. From afar there is none.
        self.lead_of_a_squeeze = -inf
        # If the best is a grapple or a snare: what to do to a foe that someone already has in hand.
        self.instead_of_a_hold: Pick | None = None
        self.on_all: Pick | None = None
        self.sweeps_a_lone_foe = False
        # For the best area attack, as if it struck only this foe.
        self.blast: Advice | None = None
        # The better of an evade and a block against the foe's worst attack, and what it saves.
        self.guard: i64 = NO_REACTION
        self.saved_by_guard = 0.0
        # By a stance's bit: what it adds to this fighter's attack, and to the foe's.
        self.stances: Final[dict[int, tuple[float, float]]] = {}
        # Whether a Fastball Special pays, by the profile of the friend who is thrown.
        self.fastball_verdicts: Final[list[bool | None]] = []


@final
class Analysis:
    """Works out the `Advice` for a match-up, allowing for the Health that the foe has left."""

    def __init__(
        self, coach: Coach, matchup: Matchup, me: Fighter, foe: Fighter, health: i64, is_stunned: bool = False
    ) -> None:
        self.coach: Final = coach
        self.appraiser: Final = coach.appraiser()
        self.matchup: Final = matchup
        self.me: Final = me
        self.foe: Final = foe
        self.health: Final = health
        self.is_stunned: Final = is_stunned
        # A foe that will be stunned for a while has no turns to lose.
        self.for_a_turn_denied: Final = 0.0 if is_stunned else matchup.pace
        self.maneuvers: Final = list(me.rules.maneuvers)
        self.pull: Final = coach.pull if coach.orders(me).pulls_punches else NO_MANEUVER

    def points(self, way: Approach, shift: i64 = 0, health: i64 = ANY_HEALTH) -> float:
        """Allowing for the reaction that the foe would choose, and for how open the maneuver leaves one."""
        reply = self.coach.reply(self.me, way.attack, way.type, self.foe).reaction
        if self.pull and way.type.deals_damage and way.attack.type.can_pull_damage:
            way = Approach(way.attack, way.maneuvers | self.pull, way.distance, way.delay)
        bare = met = self._points_of(way, way.worth(self.appraiser, self.me, self.foe, shift), health)
        if reply != NO_REACTION:
            met = self._points_of(way, way.worth(self.appraiser, self.me, self.foe, shift, reply), health)
        is_risky = way.type is CHARGING and self.matchup.foe_must_close
        points = (bare + CHANCE_OF_A_REACTION * (met - bare)) * way.discount()
        exposure = sum([each.to_be_hit for each in among(self.maneuvers, way.maneuvers)])
        return (points * CHANCE_OF_ROOM_TO_CHARGE if is_risky else points) - self._more_danger(exposure, 0)

    def _points_of(self, way: Approach, worth: Worth, health: i64) -> float:
        if health == ANY_HEALTH:
            return worth.points(self.matchup.pace)
        if way.type.physical:
            return worth.points_up_to(float(health), self.matchup.pace, self.for_a_turn_denied)
        # The body's wounds bring the mind no nearer to giving way.
        whole = float(self.foe.character.full_health)
        return worth.points_up_to(whole, self.matchup.pace, self.matchup.pace) * float(health) / whole

    def _more_danger(self, shift: int, reaction: int, stance: int = 0) -> float:
        """What the shift, the reaction and the stance add to the foe's worst attack."""
        worst = self.matchup.worst
        if worst is None or not (shift or reaction or stance):
            return 0.0
        worth = worst.worth(self.appraiser, self.foe, self.me, shift, reaction, stances=stance)
        return worth.points(self.matchup.pace) * worst.discount() - self.matchup.danger

    def _pick(self, way: Approach, shift: i64 = 0) -> Pick:
        """A hero, and anyone who pulls punches, also spares a life where that costs nothing."""
        maneuvers = way.maneuvers
        if self.me.character.is_hero or self.coach.orders(self.me).pulls_punches:
            for each in open_to(self.maneuvers, way.attack, maneuvers):
                if each.does & SPARE_LIFE:
                    maneuvers |= each.bits()
        return Pick(way, maneuvers, self.points(way, shift), len(self._alike(way)) > 1)

    def _best(self, ways: list[Approach]) -> Pick | None:
        return self._pick(self._best_way(ways)) if ways else None

    def _best_way(self, ways: list[Approach], shift: i64 = 0) -> Approach:
        """Of equals, the one with no maneuver, and then the one from the more particular rule."""
        left = self.health
        return max(ways, key=lambda way: (self.points(way, shift, left), not way.maneuvers, way.maneuvers))

    def _alike(self, way: Approach) -> list[Approach]:
        return [
            each for each in self.matchup.approaches if each.attack is way.attack and each.type is way.type
        ]

    def adjust(self, way: Approach, shift: i64) -> Pick:
        return self._pick(self._best_way(self._alike(way) or [way], shift), shift)

    def regrets(self, attack: i64, maneuvers: i64, shift: i64) -> bool:
        """Whether the attack as declared is now worth far less than it would be after a change of action."""
        ways = [way for way in self.matchup.approaches if way.attack.number == attack]
        declared = [way for way in ways if way.maneuvers and not way.maneuvers & ~maneuvers]
        if not declared:
            return False
        changed = self.adjust(declared[0], shift + SHIFT_AFTER_A_CHANGE)
        return changed.points > WORTH_A_CHANGE * max(self.points(declared[0], shift), 0.0)

    def advise(self) -> Advice:
        me, foe, pace, appraiser = self.me, self.foe, self.matchup.pace, self.appraiser
        ways = self.matchup.approaches
        if self.coach.orders(me).pulls_punches:
            gentle = [way for way in ways if not way.attack.type.lethal]
            if any(way.worth(appraiser, me, foe).damage > 0 for way in gentle):
                ways = gentle
        single = [way for way in ways if not way.attack.is_area]
        single = single or [Approach(me.attacks[FISTS], NO_MANEUVER, 0, 1)]
        advice = self._advise_on(single)
        best = advice.best.way
        if self.health == ANY_HEALTH:
            for way in [*[each for each in ways if not each.maneuvers], best]:
                by_color = [way.worth(appraiser, me, foe).points_if(color, pace) / pace for color in range(4)]
                advice.stakes.extend([None] * (way.attack.number + 1 - len(advice.stakes)))
                advice.stakes[way.attack.number] = Stakes(by_color, self.coach.thrift(me).karma_for_a_turn)
        if blasts := [way for way in ways if way.attack.is_area]:
            advice.blast = self._advise_on(blasts)
        if not best.type.deals_damage:
            advice.instead_of_a_hold = self._best([way for way in single if way.type.deals_damage])
        if not self.matchup.gap:
            # A squeeze deals what an ordinary punch does, but needs no roll.
            punch = appraiser.worth(me, me.attacks[FISTS], foe, 0).points_if(GREEN, pace)
            other = advice.instead_of_a_hold
            advice.lead_of_a_squeeze = punch - (advice.points if other is None else other.points)
            self._weigh_a_grab(advice)
            on_all = self._best(self._sweeps([way.attack for way in single if not way.maneuvers]))
            advice.on_all = on_all
            if (
                on_all is not None
                and sum([each.to_hit for each in among(self.maneuvers, on_all.maneuvers)]) > 0
            ):
                advice.sweeps_a_lone_foe = self._best_way([best, on_all.way]) is on_all.way
        return advice

    def _advise_on(self, ways: list[Approach]) -> Advice:
        best = self._best_way(ways)
        advice = Advice(self, self._pick(best))
        if not best.delay:
            advice.cost_of_dodging = MARGIN * (advice.points - self.adjust(best, SHIFT_WHILE_DODGING).points)
            self._weigh_more_actions(advice, best)
        self._weigh_guards(advice)
        for stance in self.maneuvers:
            if stance.is_stance:
                gain = self.points(best, stance.to_hit) - advice.best.points
                advice.stances[stance.bit] = (gain, self._more_danger(0, NO_REACTION, stance.bit))
        return advice

    def _sweeps(self, attacks: list[Attack]) -> list[Approach]:
        return [
            Approach(attack, each.bits(), 0, 0)
            for attack in attacks
            for each in open_to(self.maneuvers, attack, NO_MANEUVER)
            if each.does & STRIKE_ALL
        ]

    def _weigh_more_actions(self, advice: Advice, way: Approach) -> None:
        fighting, rules = self.me.character.fighting.rank, self.me.rules
        for actions in range(2, rules.most_actions() + 1):
            chance = rules.columns[fighting].chance(color_needed(fighting, rules.intensities[actions - 2]))
            if not chance or way.type is CHARGING or not way.attack.can_repeat:
                return
            managed = float(actions) * self.adjust(way, SHIFT_IF_MANAGED).points
            points = (chance * managed + (1 - chance) * self.adjust(way, SHIFT_IF_BOTCHED).points) / MARGIN
            if points > advice.points:
                advice.points, advice.actions = points, actions
                advice.cost_of_dodging *= 1 + chance / float(actions - 1)

    def _weigh_guards(self, advice: Advice) -> None:
        worst = self.matchup.worst
        for guard in (EVADE, BLOCK):
            if worst is not None and not worst.delay and works(guard, self.me, worst.attack, worst.type):
                saved = -self._more_danger(0, guard)
                if saved > advice.saved_by_guard:
                    advice.guard, advice.saved_by_guard = guard, saved

    def _weigh_a_grab(self, advice: Advice) -> None:
        me, foe, worst, appraiser = self.me, self.foe, self.matchup.worst, self.coach.appraiser()
        # The match-up may have been made for a look-alike of this foe, so its attacks are known by number.
        if worst is None or worst.attack.item is None or worst.attack.number >= len(foe.attacks):
            return
        others = [each for each in arsenal(self.coach.fight, foe) if each.number != worst.attack.number]
        unarmed = max([appraiser.worth(foe, each, me, 0).damage for each in others if each.type.deals_damage])
        grab = me.attacks[SNATCH]
        reply = self.coach.reply(me, grab, grab.type, foe).reaction
        # A grab has no damage to lose, but a maneuver that leaves one open is not worth it.
        surer = [
            each for each in open_to(self.maneuvers, grab, NO_MANEUVER) if each.to_hit > 0 >= each.to_be_hit
        ]
        maneuvers = max(surer, key=lambda each: each.to_hit).bits() if surer else NO_MANEUVER
        chance = appraiser.worth(me, grab, foe, 0, maneuvers=maneuvers, reaction=reply).takes_item
        if chance * TURNS_WITHOUT_A_WEAPON * (self.matchup.threat - unarmed) > advice.points:
            advice.grabs, advice.grab_maneuvers = worst.attack.number, maneuvers
