"""Testing a written rule's conditions against the fight as it stands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.participant import NOBODY, Participant
from fracas.core.words import slug

if TYPE_CHECKING:
    from fracas.core.engine.fight import Fight
    from fracas.core.own_rules.conditions import Condition
    from fracas.core.own_rules.sheets import ConditionalRule

MEASURES: Final = (
    "health",
    "health percent",
    "holding",
    "outnumbered",
    "area",
    "round",
    "distance",
    "attack",
    "any",
)
HEALTH: Final[i64] = 0
HEALTH_PERCENT: Final[i64] = 1
HOLDING: Final[i64] = 2
OUTNUMBERED: Final[i64] = 3
AREA: Final[i64] = 4
ROUND: Final[i64] = 5
DISTANCE: Final[i64] = 6
KIND_OF_ATTACK: Final[i64] = 7
ANY_OF: Final[i64] = 8
# Something that the game answers, or that is fixed by the sheet.
OTHER: Final[i64] = 9


class Readings:
    """What conditions ask that only the game can answer. A `blow` is the game's own, or None."""

    def __init__(self, fight: Fight) -> None:
        self.fight: Final = fight

    def health(self, fighter: Participant) -> tuple[i64, i64]:
        """What it has left, and what it has when unhurt."""
        raise NotImplementedError

    def is_in_state(self, state: str, fighter: Participant, blow: object) -> bool:
        raise NotImplementedError

    def area_of(self, fighter: Participant) -> i64:
        return NOBODY

    def distance(self, blow: object) -> i64:
        raise NotImplementedError

    def attack_of(self, blow: object) -> object:
        raise NotImplementedError

    def words_for(self, attack: object) -> list[str]:
        """The slugs that a rule may know it by."""
        raise NotImplementedError


@final
class Criterion:
    """One condition, ready for one fight."""

    def __init__(self, condition: Condition, sheet: ConditionalRule, readings: Readings) -> None:
        encounter, name = readings.fight.made_from, condition.measure
        words = frozenset([slug(word) for word in condition.words])
        self.readings: Final = readings
        self.name: Final[str] = name
        self.measure: Final[i64] = MEASURES.index(name) if name in MEASURES else int(OTHER)
        self.is_of_target: Final[bool] = condition.subject == "target"
        self.is_of_attack: Final[bool] = condition.subject == "attack"
        self.least: Final[i64] = condition.least
        self.most: Final[i64] = condition.most
        self.is_negated: Final[bool] = condition.is_negated
        self.words: Final[frozenset[str]] = words
        self.by_fighter: Final[list[int]] = sheet.fixed_values(condition, encounter)
        self.by_area: Final[list[bool]] = [slug(each) in words for each in sheet.vocabulary.areas(encounter)]
        self.any_of: Final[list[Criterion]] = [Criterion(each, sheet, readings) for each in condition.any_of]
        self._by_attack: Final[dict[object, bool]] = {}

    def holds(self, fighter: Participant, target: Participant, blow: object) -> bool:
        value = self._value(target if self.is_of_target else fighter, blow)
        return (self.least <= value <= self.most) != self.is_negated

    def _value(self, fighter: Participant, blow: object) -> i64:
        measure, readings = self.measure, self.readings
        if measure == ANY_OF:
            for each in self.any_of:
                if each.holds(fighter, fighter, blow):
                    return 1
            return 0
        if measure == HEALTH:
            return readings.health(fighter)[0]
        if measure == HEALTH_PERCENT:
            # Twice the percent, and odd if there is a remainder, so that "below" and "above" are both exact.
            left, full = readings.health(fighter)
            return left * 100 // full * 2 + i64(left * 100 % full > 0)
        if measure == ROUND:
            # Odds taken before the fight begins are those of its first round.
            last = self.most + 1 if self.most < readings.fight.max_rounds else self.least
            return max(readings.fight.round_up_to(last), 1)
        if measure == DISTANCE:
            return readings.distance(blow)
        if self.by_fighter:
            return self.by_fighter[fighter.index]
        return i64(self._is_so(fighter, blow))

    def _is_so(self, fighter: Participant, blow: object) -> bool:
        measure, readings = self.measure, self.readings
        if measure == KIND_OF_ATTACK:
            attack = readings.attack_of(blow)
            if attack not in self._by_attack:
                self._by_attack[attack] = not self.words.isdisjoint(readings.words_for(attack))
            return self._by_attack[attack]
        if measure == HOLDING:
            return fighter.holding != NOBODY
        if measure == OUTNUMBERED:
            friends, foes = readings.fight.standing_for_and_against(fighter.side)
            return foes > friends
        if measure == AREA:
            area = readings.area_of(fighter)
            return area != NOBODY and self.by_area[area]
        return readings.is_in_state(self.name, fighter, blow)


@final
class Criteria:
    """All the conditions of one rule."""

    def __init__(self, sheet: ConditionalRule, readings: Readings) -> None:
        every = [Criterion(each, sheet, readings) for each in sheet.conditions()]
        self._of_attack: Final[list[Criterion]] = [each for each in every if each.is_of_attack]
        self._of_fighters: Final[list[Criterion]] = [each for each in every if not each.is_of_attack]
        # In the fight where tactics try attacks: by fighter, whether those of the fighters are taken to hold.
        self.supposed: dict[int, bool] | None = None

    def hold(self, fighter: Participant, target: Participant, blow: object) -> bool:
        """The fighter is the attacker, or whoever rolls."""
        for each in self._of_attack:
            if not each.holds(fighter, target, blow):
                return False
        return self.hold_for_fighters(fighter, target, blow)

    def hold_for_fighters(self, fighter: Participant, target: Participant, blow: object) -> bool:
        if self.supposed is not None:
            return self.supposed.get(fighter.index, False)
        for each in self._of_fighters:
            if not each.holds(fighter, target, blow):
                return False
        return True
