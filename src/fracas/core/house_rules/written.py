"""The rules that a group writes in TOML, as a `TurnFight` runs them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import FREE, STANDING, Participant
from fracas.core.engine.table import Table, tell
from fracas.core.events import FAILS, PASSES, Happening
from fracas.core.house_rules.criteria import Criteria, Readings
from fracas.core.house_rules.hooks import BaseAttack, RuleBlow, TurnRule
from fracas.core.settings import Value
from fracas.core.words import slug

if TYPE_CHECKING:
    from fracas.core.engine.turn_fight import TurnFight
    from fracas.core.own_rules.sheets import BaseCheck, BaseModifier, ConditionalRule

MUST_CHECK: Final = Happening("must check", "{fighter} must check {thing}.", "action")


@final
class TurnReadings(Readings):
    def __init__(self, fight: TurnFight) -> None:
        super().__init__(fight)
        self._fight: Final = fight

    def health(self, fighter: Participant) -> tuple[i64, i64]:
        return self._fight.health_of(fighter)

    def is_in_state(self, state: str, fighter: Participant, blow: object) -> bool:
        return fighter.held != FREE if state == "held" else self._fight.is_stunned(fighter)

    def distance(self, blow: object) -> i64:
        return cast(RuleBlow, blow).distance

    def attack_of(self, blow: object) -> object:
        return cast(RuleBlow, blow).attack

    def words_for(self, attack: object) -> list[str]:
        known = cast(BaseAttack, attack)
        return [slug(word) for word in (known.name, *known.kinds)]


class _Conditional(TurnRule):
    def __init__(self, sheet: ConditionalRule) -> None:
        self._sheet: Final = sheet
        self._title: Final[str] = sheet.name

    def __str__(self) -> str:
        return self._title

    def prepare(self) -> None:
        self.criteria = Criteria(self._sheet, TurnReadings(self.fight))

    def applies(self, fighter: Participant, target: Participant, blow: object) -> bool:
        return self.criteria is not None and self.criteria.hold(fighter, target, blow)


@final
class WrittenModifier(_Conditional):
    def __init__(self, sheet: BaseModifier, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet)
        self.to_hit: Final[i64] = sheet.to_hit
        self.to_damage: Final[i64] = sheet.to_damage
        self.armor: Final[i64] = sheet.armor
        self.rolls: Final[dict[str, int]] = sheet.shifts_by_purpose()

    def _add(self, shift: i64, blow: RuleBlow, shifts: Modifiers) -> None:
        if shift and self.applies(blow.attacker, blow.target, blow):
            shifts.add(shift, self)

    def shift_to_hit(self, blow: RuleBlow, shifts: Modifiers) -> None:
        self._add(self.to_hit, blow, shifts)

    def shift_damage(self, blow: RuleBlow, shifts: Modifiers) -> None:
        self._add(self.to_damage, blow, shifts)

    def shift_armor(self, blow: RuleBlow, shifts: Modifiers) -> None:
        self._add(self.armor, blow, shifts)

    def shift_roll(self, fighter: Participant, purpose: str, shifts: Modifiers) -> None:
        if purpose in self.rolls and self.applies(fighter, fighter, None):
            shifts.add(self.rolls[purpose], self)


@final
class WrittenCheck(_Conditional):
    def __init__(self, sheet: BaseCheck, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet)
        self.follows_damage: Final[bool] = sheet.is_about_an_attack()
        self.score: Final[str] = sheet.roll
        self.difficulty: Final[i64] = sheet.difficulty()
        self.words: Final[str] = sheet.roll_in_words()
        self.damage: Final[i64] = sheet.damage
        self.stun: Final[i64] = sheet.stun

    def after_damage(self, table: Table, blow: RuleBlow) -> None:
        if self.follows_damage and blow.through > 0:
            self._call_for_it(table, blow.attacker, blow.target, blow)

    def end_round(self, table: Table, fighter: Participant) -> None:
        if not self.follows_damage and not self.fight.length:
            self._call_for_it(table, fighter, fighter, None)

    def _call_for_it(self, table: Table, cause: Participant, fighter: Participant, blow: object) -> None:
        if fighter.status != STANDING or not self.applies(cause, fighter, blow):
            return
        tell(table, fighter, MUST_CHECK, "", self.words, rule=self)
        if self.fight.passes(table, fighter, self.score, self.difficulty):
            tell(table, fighter, PASSES)
            return
        tell(table, fighter, FAILS)
        if self.damage:
            self.fight.harm(table, cause, fighter, self.damage)
        if self.stun and fighter.status == STANDING:
            self.fight.stun(table, fighter, self.stun)
