"""The house rules that a group writes in TOML, as the engine runs them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY
from fracas.core.settings import Value
from fracas.core.words import slug
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fight import FaseripFight
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.tables.attack_types import ROWS
from fracas.systems.faserip.engine.tables.ranks import rank_of
from fracas.systems.faserip.engine.tables.results import Row, RowChange

if TYPE_CHECKING:
    from fracas.systems.faserip.conditions import Condition
    from fracas.systems.faserip.own_rules import ManeuverSheet, ModifierSheet, RowSheet

# What a condition measures. It holds if that is between its bounds.
MEASURES: Final = (
    "health", "health percent", "stunned", "held", "holding", "dodging", "dying", "surprised", "outnumbered",
    "area", "round", "distance", "attack", "any", "fixed",
)  # fmt: skip
HEALTH: Final[i64] = 0
HEALTH_PERCENT: Final[i64] = 1
STUNNED: Final[i64] = 2
HELD: Final[i64] = 3
HOLDING: Final[i64] = 4
DODGING: Final[i64] = 5
DYING: Final[i64] = 6
SURPRISED: Final[i64] = 7
OUTNUMBERED: Final[i64] = 8
AREA: Final[i64] = 9
ROUND: Final[i64] = 10
DISTANCE: Final[i64] = 11
KIND_OF_ATTACK: Final[i64] = 12
ANY_OF: Final[i64] = 13


def words_for(attack: Attack) -> list[str]:
    """All that a rule may know an attack by."""
    reach = "close" if attack.type.close else "ranged"
    return [*attack.kinds, slug(attack.name), reach, "unarmed" if attack.item is None else "weapon"]


def _is_any_of(attack: Attack, words: frozenset[str]) -> bool:
    return not words.isdisjoint(words_for(attack))


@final
class Check:
    """One condition, ready for one fight."""

    def __init__(self, condition: Condition, fight: FaseripFight) -> None:
        is_fixed = condition.measure not in MEASURES
        self.fight: Final = fight
        self.measure: Final[i64] = MEASURES.index("fixed" if is_fixed else condition.measure)
        self.is_of_target: Final[bool] = condition.subject == "target"
        self.least: Final[i64] = condition.least
        self.most: Final[i64] = condition.most
        self.is_negated: Final[bool] = condition.is_negated
        self.words: Final[frozenset[str]] = frozenset([slug(word) for word in condition.words])
        self.by_fighter: Final = [self._fixed(condition.measure, each) for each in fight.fighters if is_fixed]
        self.by_spot: Final = [slug(name) in self.words for name in fight.ground.names]
        self.any_of: Final[list[Check]] = [Check(each, fight) for each in condition.any_of]
        self._by_attack: Final[dict[Attack, bool]] = {}

    def _fixed(self, measure: str, fighter: Fighter) -> int:
        sheet = fighter.character.sheet
        if measure == "name":
            return int(not self.words.isdisjoint([slug(fighter.name), slug(sheet.name), slug(sheet.side)]))
        return int(fighter.character.is_hero) if measure == "hero" else rank_of(getattr(sheet, measure))

    def holds(self, fighter: Fighter, blow: Blow | None) -> bool:
        value = self._value(blow.target if self.is_of_target and blow is not None else fighter, blow)
        return (self.least <= value <= self.most) != self.is_negated

    def _value(self, fighter: Fighter, blow: Blow | None) -> i64:
        measure = self.measure
        if measure == ANY_OF:
            for check in self.any_of:
                if check.holds(fighter, blow):
                    return 1
            return 0
        if measure == HEALTH:
            return fighter.health
        if measure == HEALTH_PERCENT:
            # Twice the percent, and odd if there is a remainder, so that "below" and "above" are both exact.
            full = fighter.character.full_health
            return fighter.health * 100 // full * 2 + i64(fighter.health * 100 % full > 0)
        if measure == ROUND:
            # Odds taken before the fight begins are those of its first round.
            last = self.most + 1 if self.most < self.fight.max_rounds else self.least
            return max(self.fight.round_up_to(last), 1)
        if measure == DISTANCE:
            return i64(0) if blow is None else max(blow.distance, blow.run)
        if measure == KIND_OF_ATTACK and blow is not None:
            if blow.attack not in self._by_attack:
                self._by_attack[blow.attack] = _is_any_of(blow.attack, self.words)
            return i64(self._by_attack[blow.attack])
        return self.by_fighter[fighter.index] if self.by_fighter else i64(self._is_so(fighter, blow))

    def _is_so(self, fighter: Fighter, blow: Blow | None) -> bool:
        measure = self.measure
        if measure == STUNNED:
            return fighter.stunned_turns > 0
        if measure == HELD:
            return fighter.is_held()
        if measure == HOLDING:
            return fighter.holding != NOBODY
        if measure == DODGING:
            return fighter.is_dodging
        if measure == DYING:
            return fighter.dying > 0
        if measure == SURPRISED:
            return fighter.is_surprised or (blow is not None and blow.blindsides and blow.target is fighter)
        if measure == OUTNUMBERED:
            friends, foes = self.fight.standing_for_and_against(fighter.side)
            return foes > friends
        return measure == AREA and not fighter.away and self.by_spot[fighter.spot]


class _Written(FaseripRule):
    def __init__(self, title: str) -> None:
        self.title: Final = title

    def __str__(self) -> str:
        return self.title


@final
class WrittenManeuver(_Written):
    def __init__(self, sheet: ManeuverSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet.name)
        self.sheet: Final = sheet
        self.words: Final = frozenset([slug(word) for word in sheet.attacks])

    def _fits(self, attack: Attack) -> bool:
        if self.sheet.to_damage and not attack.type.deals_damage:
            return False
        return _is_any_of(attack, self.words) if self.words else attack.type.deals_damage

    def maneuvers(self) -> list[Maneuver]:
        sheet = self.sheet
        return [
            Maneuver(
                sheet.name,
                to_hit=sheet.to_hit,
                to_damage=sheet.to_damage,
                to_be_hit=sheet.to_be_hit,
                fits=self._fits,
            )
        ]


class _Conditional(_Written):
    def __init__(self, sheet: ModifierSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet.name)
        self.sheet: Final = sheet
        self.to_hit: Final[i64] = sheet.to_hit
        self.to_damage: Final[i64] = sheet.to_damage
        self.rolls: Final[dict[str, int]] = {ROWS[name].purpose: shift for name, shift in sheet.rolls.items()}
        self.checks: list[Check] = []

    def prepare(self) -> None:
        self.checks = [Check(each, self.fight) for each in self.sheet.conditions()]

    def add_if_it_holds(self, shift: i64, fighter: Fighter, blow: Blow | None, shifts: Modifiers) -> None:
        if shift:
            for check in self.checks:
                if not check.holds(fighter, blow):
                    return
            shifts.add(shift, self)


@final
class AttackModifier(_Conditional):
    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        self.add_if_it_holds(self.to_hit, blow.attacker, blow, shifts)

    def shift_damage(self, blow: Blow, shifts: Modifiers) -> None:
        self.add_if_it_holds(self.to_damage, blow.attacker, blow, shifts)


@final
class FeatModifier(_Conditional):
    def shift_feat(self, fighter: Fighter, row: Row, shifts: Modifiers) -> None:
        self.add_if_it_holds(self.rolls.get(row.purpose, 0), fighter, None, shifts)


@final
class WrittenRow(_Written):
    def __init__(self, sheet: RowSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet.name)
        self.sheet: Final = sheet

    def row_changes(self) -> list[RowChange]:
        return [RowChange(ROWS[self.sheet.row], self.sheet.as_results())]
