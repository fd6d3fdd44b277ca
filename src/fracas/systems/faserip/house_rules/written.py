"""The house rules that a group writes in TOML, as the engine runs them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import NOBODY, STANDING, Participant
from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.house_rules.criteria import Criteria, Readings
from fracas.core.house_rules.written import MUST_CHECK
from fracas.core.settings import Value
from fracas.core.words import slug
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import beats
from fracas.systems.faserip.engine.harm.checks import stun_for
from fracas.systems.faserip.engine.harm.damage import count_wound
from fracas.systems.faserip.engine.harm.dying import knock_out
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.state.attacks import Attack
from fracas.systems.faserip.engine.state.fighter import FISTS, Fighter
from fracas.systems.faserip.engine.state.maneuvers import Maneuver
from fracas.systems.faserip.engine.tables.attack_types import ROWS
from fracas.systems.faserip.engine.tables.ranks import Ability
from fracas.systems.faserip.engine.tables.results import Row, RowChange, pass_or_fail

if TYPE_CHECKING:
    from fracas.core.own_rules.sheets import ConditionalRule
    from fracas.systems.faserip.own_rules import CheckSheet, ManeuverSheet, ModifierSheet, RowSheet

TAKES_MORE: Final = Happening(
    "takes damage", "{fighter} takes {amount} and has Health {left}.", seen_by="side"
)


def words_for(attack: Attack) -> list[str]:
    """All that a rule may know an attack by."""
    reach = "close" if attack.type.close else "ranged"
    return [*attack.kinds, slug(attack.name), reach, "unarmed" if attack.item is None else "weapon"]


def _is_any_of(attack: Attack, words: frozenset[str]) -> bool:
    return not words.isdisjoint(words_for(attack))


@final
class FaseripReadings(Readings):
    def health(self, fighter: Participant) -> tuple[i64, i64]:
        me = cast(Fighter, fighter)
        return me.health, me.character.full_health

    def is_in_state(self, state: str, fighter: Participant, blow: object) -> bool:
        me = cast(Fighter, fighter)
        if state == "stunned":
            return me.stunned_turns > 0
        if state == "held":
            return me.is_held()
        if state == "dodging":
            return me.is_dodging
        if state == "dying":
            return me.dying > 0
        is_blindsided = isinstance(blow, Blow) and blow.blindsides and blow.target is me
        return state == "surprised" and (me.is_surprised or is_blindsided)

    def area_of(self, fighter: Participant) -> i64:
        me = cast(Fighter, fighter)
        return NOBODY if me.away else me.spot

    def distance(self, blow: object) -> i64:
        return max(cast(Blow, blow).distance, cast(Blow, blow).run)

    def attack_of(self, blow: object) -> object:
        return cast(Blow, blow).attack

    def words_for(self, attack: object) -> list[str]:
        return words_for(cast(Attack, attack))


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
    criteria: Criteria

    def __init__(self, sheet: ConditionalRule) -> None:
        super().__init__(sheet.name)
        self.sheet: Final = sheet

    def prepare(self) -> None:
        self.criteria = Criteria(self.sheet, FaseripReadings(self.fight))

    def applies_to(self, blow: Blow) -> bool:
        return self.criteria.hold(blow.attacker, blow.target, blow)


class AttackModifier(_Conditional):
    def __init__(self, sheet: ModifierSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet)
        self.to_hit: Final[i64] = sheet.to_hit
        self.to_damage: Final[i64] = sheet.to_damage

    def shift_to_hit(self, blow: Blow, shifts: Modifiers) -> None:
        if self.to_hit and self.applies_to(blow):
            shifts.add(self.to_hit, self)

    def shift_damage(self, blow: Blow, shifts: Modifiers) -> None:
        if self.to_damage and self.applies_to(blow):
            shifts.add(self.to_damage, self)


@final
class ArmorModifier(AttackModifier):
    def __init__(self, sheet: ModifierSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet, rulings)
        self.points: Final[i64] = sheet.armor
        self.percent: Final[i64] = sheet.armor_percent

    def add_protection(self, table: Table, blow: Blow) -> None:
        if self.points > 0 and self.applies_to(blow):
            blow.add_armor(self.points, self)

    def pierce_protection(self, table: Table, blow: Blow) -> None:
        if self.applies_to(blow):
            blow.add_armor(blow.armor * self.percent // 100 - blow.armor + min(self.points, 0), self)


@final
class FeatModifier(_Conditional):
    def __init__(self, sheet: ModifierSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet)
        self.rolls: Final[dict[str, int]] = sheet.shifts_by_purpose()

    def shift_feat(self, fighter: Fighter, row: Row, shifts: Modifiers) -> None:
        if row.purpose in self.rolls and self.criteria.hold(fighter, fighter, None):
            shifts.add(self.rolls[row.purpose], self)


class _Check(_Conditional):
    """A FEAT against an intensity."""

    def __init__(self, sheet: CheckSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet)
        self.ability: Final[str] = sheet.roll
        self.intensity: Final[i64] = sheet.difficulty()
        self.rows: Final = pass_or_fail(f"{sheet.roll.title()} FEAT")
        self.words: Final[str] = sheet.roll_in_words()
        self.damage: Final[i64] = sheet.damage
        self.stun: Final[i64] = sheet.stun

    def call_for_it(self, table: Table, blow: Blow) -> None:
        """The blow's target rolls. The caller sees to one who is left with no Health."""
        target = blow.target
        tell(table, target, MUST_CHECK, "", self.words, rule=self)
        if beats(table, target, self.rows, self._ability_of(target), self.intensity):
            return
        if self.damage:
            self._hurt(table, blow)
        if self.stun and target.health:
            blow.stuns = True
            stun_for(self.fight, table, target, self.stun)

    def _ability_of(self, fighter: Fighter) -> Ability:
        if self.ability == "endurance":
            return fighter.endurance()
        return Ability(self.ability.title(), getattr(fighter.character.sheet, self.ability))

    def _hurt(self, table: Table, blow: Blow) -> None:
        target, lost_already = blow.target, blow.lost
        before = target.health
        target.health = max(before - self.damage, 0)
        target.rounds_unhurt = -1
        count_wound(blow, before - target.health)
        blow.lost += lost_already
        blow.through += self.damage
        for rule in target.rules.house_rules:
            rule.after_health_is_set(target, before)
        tell(table, target, TAKES_MORE, "", "", self.damage, target.health)


@final
class CheckAfterDamage(_Check):
    def after_damage(self, table: Table, blow: Blow) -> None:
        target = blow.target
        is_still_up = target.status == STANDING and target.health > 0
        if blow.through and is_still_up and target is not blow.attacker and self.applies_to(blow):
            self.call_for_it(table, blow)


@final
class CheckAfterRound(_Check):
    def end_round(self, table: Table, fighter: Fighter) -> None:
        if (
            fighter.status == STANDING
            and not self.fight.length
            and self.criteria.hold(fighter, fighter, None)
        ):
            blow = Blow(fighter, fighter, fighter.attacks[FISTS], table.listening)
            self.call_for_it(table, blow)
            if not fighter.health:
                knock_out(self.fight, table, blow, fighter.has_lethal_wound)


@final
class WrittenRow(_Written):
    def __init__(self, sheet: RowSheet, rulings: Mapping[str, Value]) -> None:
        super().__init__(sheet.name)
        self.sheet: Final = sheet

    def row_changes(self) -> list[RowChange]:
        return [RowChange(ROWS[self.sheet.row], self.sheet.as_results())]
