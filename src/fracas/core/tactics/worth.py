"""What an attack is worth, in any game: the sum of every way that it can go."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

# A game may keep an attack's results apart by how well it was rolled, as FASERIP does by color.
GRADES: Final = 4


@final
@mypyc_attr(acyclic=True)
class Ending:
    """One way that an attack can end for its target, and the chance of it."""

    def __init__(self, damage: float, turns_denied: float) -> None:
        self.damage: Final = damage
        self.turns_denied: Final = turns_denied
        self.chance = 0.0


@final
class Worth:
    """One attack's mean results against one defense.

    They are put on one scale, "points", by a pace: the damage that one turn is worth in a match-up.
    """

    def __init__(self, defense: i64) -> None:
        self.defense: Final = defense
        self.hit = 0.0
        self.damage = 0.0
        self.backlash = 0.0
        self.takes_item = 0.0
        self._chance: Final = vec[float]([0.0] * GRADES)
        self._net_damage: Final = vec[float]([0.0] * GRADES)
        self._turns_denied: Final = vec[float]([0.0] * GRADES)
        # What comes of the attack apart from its own damage: backlash, and harm in later turns.
        self._besides = 0.0
        self._endings: Final[list[Ending]] = []

    def add(
        self,
        chance: float,
        is_hit: bool,
        damage: i64,
        backlash: i64,
        turns_denied: float = 0.0,
        grade: i64 = 0,
    ) -> None:
        """Counts one way that the attack can go."""
        self.hit += chance if is_hit else 0.0
        self.damage += chance * float(damage)
        self.backlash += chance * float(backlash)
        self._chance[grade] += chance
        self._net_damage[grade] += chance * float(damage - backlash)
        self._turns_denied[grade] += chance * turns_denied
        self._besides -= chance * float(backlash)
        self._ending(float(damage), turns_denied).chance += chance

    def add_later(self, chance: float, damage: float, grade: i64) -> None:
        """Damage that the attack adds to later turns, or takes from them."""
        self._net_damage[grade] += chance * damage
        self._besides += chance * damage

    def _ending(self, damage: float, turns_denied: float) -> Ending:
        for each in self._endings:
            if each.damage == damage and each.turns_denied == turns_denied:
                return each
        self._endings.append(Ending(damage, turns_denied))
        return self._endings[-1]

    def points(self, pace: float) -> float:
        total = 0.0
        for grade in range(GRADES):
            total += self._net_damage[grade] + pace * self._turns_denied[grade]
        return total

    def points_up_to(self, health: float, pace: float, for_a_turn_denied: float) -> float:
        """Harm past the foe's Health is wasted, and a foe left standing with any takes a turn to finish."""
        total = 0.0
        for each in self._endings:
            points = each.damage + for_a_turn_denied * each.turns_denied
            total += each.chance * (health + pace if each.damage >= health else min(points, health))
        return total + self._besides

    def points_if(self, grade: i64, pace: float) -> float:
        chance = self._chance[grade]
        return (self._net_damage[grade] + pace * self._turns_denied[grade]) / chance if chance else 0.0
