"""A first look at a foe: how much each can hurt the other from where they stand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.tactics.worth import Worth
from fracas.systems.faserip.engine.attack.defenses import can_be_dodged
from fracas.systems.faserip.engine.round.options import arsenal
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import (
    AS_A_CHARGE,
    NO_MANEUVER,
    Maneuver,
    open_to,
    rolled_as,
)
from fracas.systems.faserip.engine.tables.attack_types import CHARGING, GRABBING
from fracas.systems.faserip.tactics.appraiser import Appraiser

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight
    from fracas.systems.faserip.tactics.advice import Advice

# A foe may well use an attack that is this good beside its best.
LIKELY_CHOICE: Final = 0.7


@final
class Approach:
    """An attack and its maneuver, how far away it would be made, and the turns spent getting there."""

    def __init__(self, attack: Attack, maneuvers: i64, distance: i64, delay: i64) -> None:
        self.attack: Final = attack
        self.maneuvers: Final = maneuvers
        self.type: Final = rolled_as(attack, maneuvers)
        self.distance: Final = distance
        self.delay: Final = delay

    def discount(self) -> float:
        return 1 / float(1 + self.delay)

    def worth(
        self,
        appraiser: Appraiser,
        me: Fighter,
        foe: Fighter,
        shift: int = 0,
        reaction: int = 0,
        dodges: bool = False,
        stances: int = 0,
    ) -> Worth:
        return appraiser.worth(
            me,
            self.attack,
            foe,
            self.distance,
            maneuvers=self.maneuvers,
            shift=shift,
            reaction=reaction,
            dodges=dodges,
            stances=stances,
        )


def is_a_trade(maneuver: Maneuver) -> bool:
    """It gives up one thing for another against a single foe."""
    return not maneuver.does & ~AS_A_CHARGE


def approaches(fight: FaseripFight, me: Fighter, gap: i64, walk: i64, run: i64) -> list[Approach]:
    """Every attack, alone and with each maneuver that could make more of it against one foe."""
    found: list[Approach] = []
    for attack in arsenal(fight, me):
        fitting = open_to(list(fight.rules.maneuvers), attack, NO_MANEUVER)
        for maneuvers in [NO_MANEUVER, *[each.bits() for each in fitting if is_a_trade(each)]]:
            is_charge = rolled_as(attack, maneuvers) is CHARGING
            stride = run if is_charge else walk
            short = max(gap - stride - attack.reach, 0)
            if attack.type is GRABBING or (is_charge and not gap) or (short and not run):
                continue
            distance = (
                min(gap, run) if is_charge else min(max(gap - stride, attack.easy_range), gap, attack.reach)
            )
            found.append(Approach(attack, maneuvers, distance, (short + run - 1) // run if short else 0))
    return found


def with_a_whole_turn(fight: FaseripFight, appraiser: Appraiser, me: Fighter, gap: i64) -> list[Approach]:
    return approaches(fight, me, gap, appraiser.speed(me, True), appraiser.speed(me, False))


def as_a_further_attack(fight: FaseripFight, me: Fighter, gap: i64, walk: i64, run: i64) -> list[Approach]:
    return [way for way in approaches(fight, me, gap, walk, run) if way.attack.can_repeat and not way.delay]


@final
class Matchup:
    """What two fighters at one distance can do to each other, each with its best attack."""

    def __init__(
        self,
        fight: FaseripFight,
        appraiser: Appraiser,
        key: i64,
        me: Fighter,
        foe: Fighter,
        gap: i64,
        mine: list[Approach],
    ) -> None:
        theirs = with_a_whole_turn(fight, appraiser, foe, gap)
        dealt = [each.worth(appraiser, me, foe) for each in mine]
        taken = [each.worth(appraiser, foe, me) for each in theirs]
        threat = max([0.0] + [worth.damage for worth in taken])
        pace = max([1.0, threat] + [worth.damage for worth in dealt])
        dangers = [worth.points(pace) * each.discount() for each, worth in zip(theirs, taken, strict=True)]
        gains = [worth.points(pace) * each.discount() for each, worth in zip(mine, dealt, strict=True)]
        best = mine[gains.index(max(gains))].attack if mine else None
        worst = theirs[dangers.index(max(dangers))] if theirs else None

        self.key: Final = key
        self.gap: Final = gap
        self.approaches: Final = mine
        self.pace: Final = pace
        self.threat: Final = threat
        self.points: Final = max([0.0, *gains])
        # The number of the best attack if it is an area attack, or -1, and the worth of the next best.
        self.blast: Final[i64] = best.number if best is not None and best.is_area else i64(-1)
        self.points_without_blast: Final = max(
            [0.0] + [gain for each, gain in zip(mine, gains, strict=True) if not each.attack.is_area]
        )
        self.hurts: Final = any(worth.damage > 0 for worth in dealt)
        self.danger: Final = max([0.0, *dangers])
        self.worst: Final = worst
        self.foe_must_close: Final = worst is not None and worst.type.close
        self.saved_by_dodging = 0.0
        for each, danger in zip(theirs, dangers, strict=True):
            if (
                can_be_dodged(each.attack, each.type, me)
                and not each.delay
                and danger >= LIKELY_CHOICE * self.danger
            ):
                dodged = each.worth(appraiser, foe, me, dodges=True).points(pace)
                self.saved_by_dodging = max(self.saved_by_dodging, danger - dodged)
        self.advice: Advice | None = None
        # By a declared attack, its maneuvers and its shift.
        self.regrets: Final[dict[tuple[int, ...], bool]] = {}
        # By the Health that the foe has left, in round numbers, and whether it is stunned.
        self.advice_by_health: Final[list[Advice | None]] = []
