from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, Final, final

from mypy_extensions import i64

from fracas.core.engine.table import Table, tell
from fracas.core.events import Happening
from fracas.core.settings import Value
from fracas.systems.faserip.engine.attack.blow import Blow
from fracas.systems.faserip.engine.feats import action_shifts, color_rolled
from fracas.systems.faserip.engine.hooks import FaseripRule
from fracas.systems.faserip.engine.offers import defends_with, picks, wants
from fracas.systems.faserip.engine.state.fighter import Fighter
from fracas.systems.faserip.engine.state.plan import FLEE, MOVE
from fracas.systems.faserip.engine.tables.attack_types import ENERGY
from fracas.systems.faserip.engine.tables.ranks import Ability, shifted_number
from fracas.systems.faserip.engine.tables.results import BLOCKING, Row

# Its results are read from the row for a block.
ROLLING: Final = Row("roll with the punch", [])
RESERVES: Final = Happening("reserves an attack", "{fighter} keeps one attack back.", "action", "side")
SPENDS: Final = Happening("rolls with the punch", "{fighter} gives up an attack to roll with the punch.")


def _only_moves(fighter: Fighter) -> bool:
    return fighter.plan.action == MOVE or fighter.plan.action == FLEE


@final
class RollingWithAPunch(FaseripRule):
    id: ClassVar[str] = "rolling-with-a-punch"
    name: ClassVar[str] = "Rolling with a Punch"
    summary: ClassVar[str] = (
        "After you are hit, give up an attack that you have not yet made this round, and roll Fighting or "
        "Agility as a block. That ability, shifted by the result, adds to your Body Armor against the hit. "
        "With multiple actions you can keep one back for this."
    )
    reading: ClassVar[str] = (
        "It does not work against energy or mental attacks, and you must be able to defend. A turn spent "
        "only on moving, or on nothing, leaves you your attacks for this."
    )
    is_defense: ClassVar[bool] = True

    def __init__(self, rulings: Mapping[str, Value]) -> None:
        # Attacks that it has beyond its `actions`. At -1, the action that is left can only be a move.
        self.reserved: Final = self.track("attack_kept_back", for_the_round=True, guides_tactics=False)

    def after_multiple_actions(self, table: Table, fighter: Fighter, wanted: i64) -> None:
        is_failing = fighter.health * 4 < fighter.character.full_health and fighter.tactics.takes_defenses
        if fighter.actions > 1 and wants(
            table, fighter, "reserve", "keep an attack back to roll with a punch?", is_failing, is_extra=True
        ):
            fighter.actions -= 1
            self.reserved[fighter] = 1
            tell(table, fighter, RESERVES, rule=self)

    def after_only_moving(self, fighter: Fighter) -> None:
        self.reserved[fighter] += fighter.actions

    def after_planning(self, table: Table, fighter: Fighter) -> None:
        if self.reserved[fighter] < 0 and not _only_moves(fighter):
            self.reserved[fighter] = fighter.actions = 0
            fighter.plan.do_nothing()

    def add_protection(self, table: Table, blow: Blow) -> None:
        target = blow.target
        if (
            not blow.natural
            or not blow.type.deals_damage
            or blow.attack.type is ENERGY
            or blow.is_rolled_with
        ):
            return
        if target.actions + self.reserved[target] <= 0 or blow.blindsides or not target.can_defend():
            return
        fighting, agility = target.character.fighting, target.character.agility
        better = fighting if fighting.number >= agility.number else agility
        prompt = "give up an attack to roll with {attacker}'s hit of {damage}?"
        if defends_with(
            table, blow, self, prompt, target.tactics.takes_defenses and self._pays(blow, better)
        ):
            other = agility if better is fighting else fighting
            choice = picks(
                table, target, "roll on", "roll on what?", {0: better.name, 1: other.name}, 0, is_extra=True
            )
            self._roll(table, blow, other if choice else better)

    def _pays(self, blow: Blow, ability: Ability) -> bool:
        target = blow.target
        through = blow.damage - max(blow.armor, blow.field)
        if through <= 0:
            return False
        if self.reserved[target] or _only_moves(target) or through >= target.health:
            return True
        column, results, saved = target.rules.columns[ability.rank], target.rules.results_of(BLOCKING), 0.0
        for color in range(4):
            chance = column.chance(color) - column.chance(color + 1)
            saved += chance * float(min(shifted_number(ability.number, results[color].shift), through))
        return saved > target.tactics.worth_of_attack()

    def _roll(self, table: Table, blow: Blow, ability: Ability) -> None:
        target = blow.target
        if self.reserved[target] or (target.actions == 1 and _only_moves(target)):
            self.reserved[target] -= 1
        else:
            target.actions -= 1
            if not target.actions:
                target.plan.do_nothing()
        blow.is_rolled_with = True
        tell(table, target, SPENDS, rule=self)
        color = color_rolled(table, target, ROLLING, ability, action_shifts(table, target, ROLLING), blow)
        shift = target.rules.results_of(BLOCKING)[color].shift
        blow.add_armor(shifted_number(ability.number, shift), self)
