"""The commonest shape of fight: an order, then one action each, round after round."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.fight import Fight
from fracas.core.engine.holds import leave_the_fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.participant import FLED, NOBODY, STANDING, Participant
from fracas.core.engine.table import Table
from fracas.core.engine.tape import Tape
from fracas.core.engine.trial import Trial
from fracas.core.engine.turn_order import TurnOrder
from fracas.core.events import Fled
from fracas.core.house_rules.hooks import TurnRule
from fracas.core.house_rules.in_force import TurnRules
from fracas.core.house_rules.trial import TrialWithRules

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

# The actions that every such game has. A game numbers its own from FIRST_OWN_ACTION.
NOTHING: Final[i64] = 0
ATTACK: Final[i64] = 1
FLEE: Final[i64] = 2
FIRST_OWN_ACTION: Final[i64] = 3


@final
class Move:
    """What a fighter does with its turn. It lasts for one step, so it is no part of the state."""

    def __init__(self) -> None:
        self.action: i64 = NOTHING
        self.target: i64 = NOBODY
        self.attack: i64 = 0
        self.maneuver: i64 = 0

    def do(self, action: i64, target: i64) -> None:
        self.action, self.target, self.attack, self.maneuver = action, target, 0, 0

    def strike(self, attack: i64, target: i64, maneuver: i64) -> None:
        self.action, self.target, self.attack, self.maneuver = ATTACK, target, attack, maneuver


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnFight(Fight):
    """A game supplies `set_order` and `take_turn`."""

    # None unless some house rule is on.
    turn_rules: TurnRules | None = None

    def __init__(self, encounter: Encounter, participants: vec[Participant]) -> None:
        super().__init__(encounter, participants)
        self.order: Final = TurnOrder(participants)
        self.move: Final = Move()
        self.in_round = False

    def set_order(self, table: Table) -> None:
        """Fills the empty `order` with those who are standing."""
        raise NotImplementedError

    def take_turn(self, table: Table, fighter: i64) -> None:
        raise NotImplementedError

    def end_round(self, table: Table) -> bool:
        """Returns whether anyone's life is still in the balance, which keeps a decided fight going."""
        return False

    def step(self, table: Table) -> None:
        order, rules = self.order, self.turn_rules
        if rules is not None:
            self.step_counter.number += 1
        upcoming = order.upcoming()
        if upcoming != NOBODY:
            order.advance()
            if self.participants[upcoming].status == STANDING:
                if table.keeps_time:
                    table.begin_turn(self.participants[upcoming])
                if rules is None or not rules.loses_turn(table, self.participants[upcoming]):
                    self.take_turn(table, upcoming)
                if table.keeps_time:
                    table.end_turn(self.participants[upcoming])
                if self.is_decided(table, False):
                    order.clear()
        elif self.in_round:
            order.clear()
            self.in_round = False
            if rules is not None:
                rules.end_round(table)
            in_the_balance = self.end_round(table)
            self.finished = (self.length > 0 or self.is_decided(table, True)) and not in_the_balance
        else:
            self.begin_round(table)
            self.in_round = True
            if not self.length:
                self.set_order(table)
                order.announce(table)

    def flee(self, table: Table, fighter: Participant) -> None:
        if table.listening:
            table.report(Fled(fighter.name, fighter.side_name))
        leave_the_fight(self, table, fighter, FLED)

    def keep_own(self, tape: Tape) -> None:
        super().keep_own(tape)
        self.order.keep(tape)
        self.in_round = tape.flag("in_round", self.in_round)

    # For a game that takes house rules.

    def take_house_rules(self) -> None:
        """Call it once the fight has its fighters."""
        made = [each.for_a_fight(self.made_from.settings) for each in self.made_from.house_rules]
        rules = [rule for rule in made if isinstance(rule, TurnRule)]
        if not rules:
            return
        self.house_rules = vec[HouseRule](made)
        self.turn_rules = TurnRules(self, rules)
        for fighter in self.participants:
            fighter.turn_rules = self.turn_rules
        for rule in rules:
            rule.fight, rule.step_counter = self, self.step_counter
            rule.prepare()

    def naming_rules(self, trial: Trial) -> Trial:
        """The same trial, with the rules that fired in its outcomes."""
        return trial if self.turn_rules is None else TrialWithRules(trial, self.turn_rules)

    def health_of(self, fighter: Participant) -> tuple[i64, i64]:
        """What it has left, and what it has when unhurt."""
        raise NotImplementedError

    def passes(self, table: Table, fighter: Participant, score: str, against: i64) -> bool:
        """Rolls a check, as `[[checks]]` does."""
        raise NotImplementedError

    def harm(self, table: Table, cause: Participant, fighter: Participant, damage: i64) -> None:
        """Deals damage that nothing protects against. The cause may be the fighter itself."""
        raise NotImplementedError

    def stun(self, table: Table, fighter: Participant, turns: i64) -> None:
        """It loses that many turns, but still defends itself."""
        if self.turn_rules is not None:
            self.turn_rules.stun(table, fighter, turns)

    def is_stunned(self, fighter: Participant) -> bool:
        return self.turn_rules is not None and self.turn_rules.stunned[fighter] > 0
