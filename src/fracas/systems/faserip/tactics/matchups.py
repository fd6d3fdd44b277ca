"""A first look at a foe: how much each can hurt the other from where they stand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.systems.faserip.engine.attack_types import CHARGING, GRABBING
from fracas.systems.faserip.engine.attacks import Attack
from fracas.systems.faserip.engine.fighter import Fighter
from fracas.systems.faserip.engine.options import arsenal
from fracas.systems.faserip.tactics.appraiser import Appraiser

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.fight import FaseripFight
    from fracas.systems.faserip.tactics.advice import Advice

# A foe may well use an attack that is this good beside its best.
LIKELY_CHOICE: Final = 0.7


@final
class Approach:
    """An attack, the distance from which it would be made, and the turns spent getting there."""

    def __init__(self, attack: Attack, distance: i64, delay: i64) -> None:
        self.attack: Final = attack
        self.distance: Final = distance
        self.delay: Final = delay

    def discount(self) -> float:
        return 1 / float(1 + self.delay)


def approaches(attacks: list[Attack], gap: i64, speed: i64) -> list[Approach]:
    found: list[Approach] = []
    for attack in attacks:
        is_charge = attack.type is CHARGING
        stride = speed if is_charge else (speed + 1) >> 1
        short = max(gap - stride - attack.reach, 0)
        if attack.type is GRABBING or (is_charge and not gap) or (short and not speed):
            continue
        distance = (
            min(gap, speed) if is_charge else min(max(gap - stride, attack.easy_range), gap, attack.reach)
        )
        found.append(Approach(attack, distance, (short + speed - 1) // speed if short else 0))
    return found


@final
class Matchup:
    def __init__(
        self, fight: FaseripFight, appraiser: Appraiser, key: i64, me: Fighter, foe: Fighter, gap: i64
    ) -> None:
        mine = approaches(arsenal(fight, me), gap, appraiser.full_speed(me))
        theirs = approaches(arsenal(fight, foe), gap, appraiser.full_speed(foe))
        dealt = [appraiser.worth(me, each.attack, foe, each.distance) for each in mine]
        taken = [appraiser.worth(foe, each.attack, me, each.distance) for each in theirs]
        threat = max([0.0] + [worth.damage for worth in taken])
        pace = max([1.0, threat] + [worth.damage for worth in dealt])
        dangers = [worth.points(pace) * each.discount() for each, worth in zip(theirs, taken, strict=True)]
        worst = theirs[dangers.index(max(dangers))] if theirs else None

        self.key: Final = key
        self.gap: Final = gap
        self.approaches: Final = mine
        self.pace: Final = pace
        self.threat: Final = threat
        self.points: Final = max(
            [0.0] + [worth.points(pace) * each.discount() for each, worth in zip(mine, dealt, strict=True)]
        )
        self.hurts: Final = any(worth.damage > 0 for worth in dealt)
        self.danger: Final = max([0.0, *dangers])
        self.worst: Final = worst
        self.foe_must_close: Final = worst is not None and worst.attack.type.close
        self.saved_by_dodging = 0.0
        for each, danger in zip(theirs, dangers, strict=True):
            if not each.attack.type.close and not each.delay and danger >= LIKELY_CHOICE * self.danger:
                dodged = appraiser.worth(foe, each.attack, me, each.distance, dodges=True).points(pace)
                self.saved_by_dodging = max(self.saved_by_dodging, danger - dodged)
        self.advice: Advice | None = None
