"""A FASERIP fight's state."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.fight import Fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.participant import NOBODY, Participant
from fracas.core.engine.table import Table
from fracas.core.engine.tape import Tape
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.engine.turn_order import TurnOrder
from fracas.systems.faserip.attack_trial import AttackTrial
from fracas.systems.faserip.engine.harm.healing import rest
from fracas.systems.faserip.engine.round.options import arsenal
from fracas.systems.faserip.engine.round.rounds import BEGINNING, take_step
from fracas.systems.faserip.engine.state.fighter import CHARGE, Fighter
from fracas.systems.faserip.engine.state.ground import Ground
from fracas.systems.faserip.engine.state.items import Item
from fracas.systems.faserip.engine.state.lineup import groups_of, line_up
from fracas.systems.faserip.engine.state.rules import Rules
from fracas.systems.faserip.prompts import Prompted
from fracas.systems.faserip.tactics.plain import Plain

if TYPE_CHECKING:
    from fracas.systems.faserip.encounter import FaseripEncounter


@final
class FaseripFight(Fight):
    """The fighters, the ground and the things on it, and how far the round has got."""

    def __init__(self, encounter: FaseripEncounter, rules: Rules, ground: Ground) -> None:
        """Everyone starts with plain tactics."""
        fighters, items = line_up(encounter, rules)
        sides = encounter.sides
        super().__init__(encounter, vec[Participant](fighters))
        self.encounter: Final = encounter
        self.rules: Final = rules
        self.ground: Final = ground
        self.fighters: Final = vec[Fighter](fighters)
        self.items: Final = vec[Item](items)
        self.groups: Final = groups_of(fighters)
        self.has_groups: Final = rules.side_initiative or any(each.character.sheet.group for each in fighters)
        # The GM's fighters declare before the players' do.
        self.declaring_order: Final = vec[Fighter](sorted(fighters, key=lambda each: each.character.is_hero))
        self._friends: Final = vec[vec[Fighter]](
            [vec[Fighter]([each for each in fighters if each.side == side]) for side in range(len(sides))]
        )
        self._foes: Final = vec[vec[Fighter]](
            [vec[Fighter]([each for each in fighters if each.side != side]) for side in range(len(sides))]
        )

        self.phase: i64 = BEGINNING
        self.declared: i64 = 0
        self.order: Final = TurnOrder(self.participants, rules.side_initiative)
        self.active: i64 = NOBODY
        self.actions_taken: i64 = 0
        # The holder that the active fighter has just reversed.
        self.reversed_on: i64 = NOBODY
        # How many fighters hold their actions, and how many are dying.
        self.waiting: i64 = 0
        self.dying: i64 = 0
        for fighter in fighters:
            fighter.tactics = Plain(self, fighter)
        self.house_rules = vec[HouseRule](rules.house_rules)
        for rule in rules.in_force:
            rule.fight, rule.step_counter = self, self.step_counter
        for rule in rules.in_force:
            rule.prepare()

    def friends(self, fighter: Fighter) -> vec[Fighter]:
        """The fighter's whole side, itself and the fallen included."""
        return self._friends[fighter.side]

    def foes(self, fighter: Fighter) -> vec[Fighter]:
        return self._foes[fighter.side]

    def step(self, table: Table) -> None:
        take_step(self, table)

    def keep_own(self, tape: Tape) -> None:
        super().keep_own(tape)
        self.phase = tape.number("phase", self.phase)
        self.declared = tape.number("declared", self.declared)
        self.order.keep(tape)
        self.active = tape.number("active", self.active)
        self.actions_taken = tape.number("actions_taken", self.actions_taken)
        self.reversed_on = tape.number("reversed_on", self.reversed_on)
        self.waiting = tape.number("waiting", self.waiting)
        self.dying = tape.number("dying", self.dying)
        for item in self.items:
            item.holder = tape.entry("holder", item.index, item.holder)
        for rule in self.rules.keep:
            rule.keep(tape)

    def trial(self, query: AttackQuery) -> Trial:
        return AttackTrial(self, query)

    def attack_names(self, fighter: Participant) -> list[list[str]]:
        attacker = self.fighters[fighter.index]
        charge = attacker.attacks[CHARGE]
        usual = [each for each in arsenal(self, attacker) if each.type.deals_damage and each is not charge]
        can_use = [each.name for each in usual if attacker.speed() or each.type is not charge.type]
        return [can_use, [charge.name] if attacker.speed() else []]

    def ask_people(self, table: Table) -> None:
        for fighter in self.fighters:
            fighter.tactics = Prompted(fighter.tactics, table)

    def stop_asking(self) -> None:
        for fighter in self.fighters:
            if isinstance(fighter.tactics, Prompted):
                fighter.tactics = fighter.tactics.advisor

    def rest(self, table: Table, hours: int, under_care: bool = False) -> None:
        """Everyone rests after the fight: Recovery, healing, and the return of lost ranks."""
        self.check_rest(hours)
        for fighter in self.fighters:
            rest(self, table, fighter, hours, under_care)
            for rule in self.rules.in_force:
                rule.rest(table, fighter, hours, under_care)
