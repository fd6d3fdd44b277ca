"""The full analysis of a match-up, which is made only for a foe that is chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.systems.faserip.engine.attack_types import CHARGING, NO_MANEUVER, STRIKE_ALL
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.columns import GREEN, color_needed
from fracas.systems.faserip.engine.declarations import (
    MOST_ACTIONS,
    SHIFT_IF_BOTCHED,
    SHIFT_IF_MANAGED,
    intensity_of,
)
from fracas.systems.faserip.engine.feats import SHIFT_WHILE_DODGING
from fracas.systems.faserip.engine.fighter import FISTS, SNATCH, Fighter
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
class Advice:
    def __init__(self, attack: Attack) -> None:
        self.attack: Final = attack
        # What Karma on each attack would be worth, by its number.
        self.stakes: Final[dict[int, Stakes]] = {}
        self.points = 0.0
        self.actions: i64 = 1
        self.cost_of_dodging = 0.0
        # The number of the foe's attack whose weapon is better grabbed than fought, or -1.
        self.grabs: i64 = -1
        self.squeezes = False
        self.attack_on_all: Attack | None = None
        self.points_on_all = 0.0
        # Whether a Fastball Special pays, by the profile of the friend who is thrown.
        self.fastball_verdicts: Final[list[bool | None]] = []


@final
class Analysis:
    def __init__(self, coach: Coach, matchup: Matchup, me: Fighter, foe: Fighter) -> None:
        self.coach: Final = coach
        self.matchup: Final = matchup
        self.me: Final = me
        self.foe: Final = foe

    def points(self, way: Approach, shift: i64 = 0, maneuver: i64 = NO_MANEUVER) -> float:
        """Allowing for the reaction that the foe would choose."""
        reply = self.coach.reply(self.me, way.attack, way.attack.type, self.foe).reaction
        bare, met = [
            self.coach.appraiser()
            .worth(self.me, way.attack, self.foe, way.distance, shift=shift, maneuver=maneuver, reaction=each)
            .points(self.matchup.pace)
            for each in (0, int(reply))
        ]
        is_risky = way.attack.type is CHARGING and self.matchup.foe_must_close
        points = (bare + CHANCE_OF_A_REACTION * (met - bare)) * way.discount()
        return points * CHANCE_OF_ROOM_TO_CHARGE if is_risky else points

    def advise(self) -> Advice:
        me, pace, appraiser = self.me, self.matchup.pace, self.coach.appraiser()
        ways = self.matchup.approaches or [Approach(me.attacks[FISTS], 0, 1)]
        if self.coach.orders(me).pulls_punches:
            gentle = [way for way in ways if not way.attack.type.lethal]
            if any(appraiser.worth(me, way.attack, self.foe, way.distance).damage > 0 for way in gentle):
                ways = gentle
        best = max(ways, key=lambda way: self.points(way))
        advice = Advice(best.attack)
        for way in ways:
            worth = appraiser.worth(me, way.attack, self.foe, way.distance)
            by_color = [worth.points_if(color, pace) / pace for color in range(4)]
            advice.stakes[way.attack.number] = Stakes(by_color, self.coach.thrift(me).karma_for_a_turn)
        advice.points = self.points(best)
        if not best.delay:
            advice.cost_of_dodging = MARGIN * (advice.points - self.points(best, SHIFT_WHILE_DODGING))
            self._weigh_more_actions(advice, best)
        if not self.matchup.gap:
            # A squeeze deals what an ordinary punch does, but needs no roll.
            punch = appraiser.worth(me, me.attacks[FISTS], self.foe, 0).points_if(GREEN, pace)
            advice.squeezes = punch >= advice.points
            self._weigh_a_grab(advice)
            for way in ways:
                if way.attack.type.can_strike_all and self.points(way, 0, STRIKE_ALL) > advice.points_on_all:
                    advice.attack_on_all, advice.points_on_all = way.attack, self.points(way, 0, STRIKE_ALL)
        return advice

    def _weigh_more_actions(self, advice: Advice, way: Approach) -> None:
        fighting = self.me.character.fighting.rank
        for actions in range(2, MOST_ACTIONS + 1):
            chance = self.me.rules.columns[fighting].chance(color_needed(fighting, intensity_of(actions)))
            if not chance or way.attack.type is CHARGING:
                return
            managed = float(actions) * self.points(way, SHIFT_IF_MANAGED)
            points = (chance * managed + (1 - chance) * self.points(way, SHIFT_IF_BOTCHED)) / MARGIN
            if points > advice.points:
                advice.points, advice.actions = points, actions
                advice.cost_of_dodging *= 1 + chance / float(actions - 1)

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
