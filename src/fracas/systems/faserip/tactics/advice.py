"""The full analysis of a match-up, which is made only for a foe that is chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.systems.faserip.engine.attack_types import CHARGING, GRAPPLING
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.columns import GREEN, color_needed
from fracas.systems.faserip.engine.declarations import SHIFT_IF_BOTCHED, SHIFT_IF_MANAGED
from fracas.systems.faserip.engine.defenses import BLOCK, EVADE, NO_REACTION, works
from fracas.systems.faserip.engine.feats import SHIFT_WHILE_DODGING
from fracas.systems.faserip.engine.fighter import FISTS, SNATCH, Fighter
from fracas.systems.faserip.engine.maneuvers import NO_MANEUVER, SPARE_LIFE, STRIKE_ALL, among, open_to
from fracas.systems.faserip.engine.options import arsenal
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


@final
class Pick:
    """An attack's number and its maneuvers, and what it is worth against one foe."""

    def __init__(self, attack: Attack, maneuvers: i64, points: float) -> None:
        self.attack: Final = attack.number
        self.maneuvers: Final = maneuvers
        self.points: Final = points


@final
class Advice:
    def __init__(self, way: Approach, best: Pick) -> None:
        self.way: Final = way
        self.best: Final = best
        # What Karma on each attack would be worth, by its number.
        self.stakes: Final[dict[int, Stakes]] = {}
        # Of the whole turn, with any extra actions.
        self.points = best.points
        self.actions: i64 = 1
        self.cost_of_dodging = 0.0
        # The number of the foe's attack whose weapon is better grabbed than fought, or -1.
        self.grabs: i64 = -1
        self.squeezes = False
        # If the best is a grapple: what to do to a foe that someone already has in hand.
        self.instead_of_grapple: Pick | None = None
        self.on_all: Pick | None = None
        self.blast: Pick | None = None
        # The better of an evade and a block against the foe's worst attack, and what it saves.
        self.guard: i64 = NO_REACTION
        self.saved_by_guard = 0.0
        # By a stance's bit: what it adds to this fighter's attack, and to the foe's.
        self.stances: Final[dict[int, tuple[float, float]]] = {}
        # Whether a Fastball Special pays, by the profile of the friend who is thrown.
        self.fastball_verdicts: Final[list[bool | None]] = []


@final
class Analysis:
    def __init__(self, coach: Coach, matchup: Matchup, me: Fighter, foe: Fighter) -> None:
        self.coach: Final = coach
        self.appraiser: Final = coach.appraiser()
        self.matchup: Final = matchup
        self.me: Final = me
        self.foe: Final = foe
        self.maneuvers: Final = list(me.rules.maneuvers)

    def points(self, way: Approach, shift: i64 = 0) -> float:
        """Allowing for the reaction that the foe would choose, and for how open the maneuver leaves one."""
        reply = self.coach.reply(self.me, way.attack, way.type, self.foe).reaction
        bare, met = [
            way.worth(self.appraiser, self.me, self.foe, shift, each).points(self.matchup.pace)
            for each in (0, int(reply))
        ]
        is_risky = way.type is CHARGING and self.matchup.foe_must_close
        points = (bare + CHANCE_OF_A_REACTION * (met - bare)) * way.discount()
        exposure = sum([each.to_be_hit for each in among(self.maneuvers, way.maneuvers)])
        return (points * CHANCE_OF_ROOM_TO_CHARGE if is_risky else points) - self._more_danger(exposure, 0)

    def _more_danger(self, shift: int, reaction: int) -> float:
        """What the shift and the reaction add to the foe's worst attack."""
        worst = self.matchup.worst
        if worst is None or not (shift or reaction):
            return 0.0
        worth = worst.worth(self.appraiser, self.foe, self.me, shift, reaction)
        return worth.points(self.matchup.pace) * worst.discount() - self.matchup.danger

    def _pick(self, way: Approach) -> Pick:
        """A hero, and anyone who pulls punches, also spares a life where that costs nothing."""
        maneuvers = way.maneuvers
        if self.me.character.is_hero or self.coach.orders(self.me).pulls_punches:
            for each in open_to(self.maneuvers, way.attack, maneuvers):
                if each.does & SPARE_LIFE:
                    maneuvers |= each.bits()
        return Pick(way.attack, maneuvers, self.points(way))

    def _best(self, ways: list[Approach]) -> Pick | None:
        return self._pick(self._best_way(ways)) if ways else None

    def _best_way(self, ways: list[Approach]) -> Approach:
        """Of equals, the one with no maneuver, and then the one from the more particular rule."""
        return max(ways, key=lambda way: (self.points(way), not way.maneuvers, way.maneuvers))

    def advise(self) -> Advice:
        me, foe, pace, appraiser = self.me, self.foe, self.matchup.pace, self.appraiser
        ways = self.matchup.approaches
        if self.coach.orders(me).pulls_punches:
            gentle = [way for way in ways if not way.attack.type.lethal]
            if any(way.worth(appraiser, me, foe).damage > 0 for way in gentle):
                ways = gentle
        single = [way for way in ways if not way.attack.is_area]
        single = single or [Approach(me.attacks[FISTS], NO_MANEUVER, 0, 1)]
        best = self._best_way(single)
        advice = Advice(best, self._pick(best))
        for way in [*[each for each in ways if not each.maneuvers], best]:
            by_color = [way.worth(appraiser, me, foe).points_if(color, pace) / pace for color in range(4)]
            advice.stakes[way.attack.number] = Stakes(by_color, self.coach.thrift(me).karma_for_a_turn)
        if best.type is GRAPPLING:
            advice.instead_of_grapple = self._best([way for way in single if way.type.deals_damage])
        advice.blast = self._best([way for way in ways if way.attack.is_area])
        if not best.delay:
            advice.cost_of_dodging = MARGIN * (advice.points - self.points(best, SHIFT_WHILE_DODGING))
            self._weigh_more_actions(advice, best)
        if not self.matchup.gap:
            # A squeeze deals what an ordinary punch does, but needs no roll.
            punch = appraiser.worth(me, me.attacks[FISTS], foe, 0).points_if(GREEN, pace)
            other = advice.instead_of_grapple
            advice.squeezes = punch >= (advice.points if other is None else other.points)
            self._weigh_a_grab(advice)
            advice.on_all = self._best(self._sweeps([way.attack for way in single if not way.maneuvers]))
        self._weigh_guards(advice)
        for stance in self.maneuvers:
            if stance.is_stance:
                gain = self.points(best, stance.to_hit) - advice.best.points
                advice.stances[stance.bit] = (gain, self._more_danger(stance.to_be_hit, 0))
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
            managed = float(actions) * self.points(way, SHIFT_IF_MANAGED)
            points = (chance * managed + (1 - chance) * self.points(way, SHIFT_IF_BOTCHED)) / MARGIN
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
        weapon = None if worst is None else worst.attack.item
        if worst is None or weapon is None or weapon.owner != foe.index:
            return
        others = [each for each in arsenal(self.coach.fight, foe) if each is not worst.attack]
        unarmed = max([appraiser.worth(foe, each, me, 0).damage for each in others if each.type.deals_damage])
        grab = me.attacks[SNATCH]
        reply = self.coach.reply(me, grab, grab.type, foe).reaction
        chance = appraiser.worth(me, grab, foe, 0, reaction=reply).takes_item
        if chance * TURNS_WITHOUT_A_WEAPON * (self.matchup.threat - unarmed) > advice.points:
            advice.grabs = worst.attack.number
