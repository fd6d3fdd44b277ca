"""The table: where rules get their dice and decisions, and report what happened."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from fracas.core.choices import Decision, Scale
from fracas.core.engine.dice import Roll
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.modifiers import Modifiers
from fracas.core.engine.participant import Participant
from fracas.core.engine.turn_order import TurnOrder
from fracas.core.events import DiceRolled, Event, Happening, Told, TotalRolled

if TYPE_CHECKING:
    from fracas.core.engine.trial import AttackQuery

NOT_GIVEN: Final[i64] = -1


@dataclass(frozen=True)
class Throw:
    """How a reading came about."""

    faces: tuple[int, ...] = ()
    is_given: bool = False
    """The GM gave the reading, and no dice were thrown."""
    damage: int | None = None
    """What gets through, when the GM gave that in place of an attack roll."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    """Each driver is a kind of table. Rules build an event only when the table is `listening`."""

    def __init__(self, listening: bool) -> None:
        self.listening: Final = listening
        # People are at it, and the GM can overrule the rules.
        self.is_live = False
        # It has the GM's effects to apply, so it must hear of each turn and each attack.
        self.keeps_time = False
        self.sums_up = False
        # A listening table keeps its latest throw here.
        self.thrown = Throw()
        self._modifiers: Final = Modifiers(listening)

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        """The reading of the roll."""
        raise NotImplementedError

    def settle(self, order: TurnOrder) -> None:
        """Puts the fighters who were entered in order."""
        order.roll_each(self)

    def sum_up(self, gist: object) -> None:
        """For a table that `sums_up`: the rest of this step depends only on the state and on this.

        Exact odds then play the rest once for each, and not once for each way to it.
        """

    def decide(self, who: Participant, decision: Decision) -> int:
        return decision.suggested

    def report(self, event: Event) -> None:
        pass

    def foresee(self, scale: Scale, known: Scale) -> None:
        """Tells a live table how the coming roll will be read, and how the players would reckon that."""

    # For a table that keeps time.

    def begin_turn(self, who: Participant) -> None:
        pass

    def engage(self, attack: AttackQuery) -> None:
        """The rolls that follow in this step belong to this attack."""

    def end_turn(self, who: Participant) -> None:
        pass

    def add_own_modifiers(self, modifiers: Modifiers, who: Participant, purpose: str) -> None:
        """The GM's, on the coming roll."""


def fresh_modifiers(table: Table) -> Modifiers:
    """An empty sum, which is good until the next is asked for."""
    table._modifiers.clear()
    return table._modifiers


def latest_modifiers(table: Table) -> Modifiers:
    return table._modifiers


def modifiers_for(table: Table, who: Participant, purpose: str) -> Modifiers:
    """The sum for a roll, starting with the GM's modifiers and those of any `TurnRule`."""
    modifiers = fresh_modifiers(table)
    if table.keeps_time:
        table.add_own_modifiers(modifiers, who, purpose)
    if who.turn_rules is not None:
        who.turn_rules.shift_roll(who, purpose, modifiers)
    return modifiers


def tell(
    table: Table,
    who: Participant,
    happening: Happening,
    other: str = "",
    thing: str = "",
    amount: i64 = 0,
    left: i64 = 0,
    rule: HouseRule | None = None,
) -> None:
    if rule is not None:
        rule.fire()
    if table.listening:
        by = None if rule is None else str(rule)
        table.report(Told(who.name, who.side_name, happening, other, thing, amount, left, by))


def given_damage(table: Table) -> i64:
    """What the GM gave in place of the latest roll, or NOT_GIVEN."""
    if table.listening and table.thrown.damage is not None:
        return table.thrown.damage
    return NOT_GIVEN


def report_total(
    table: Table, who: Participant, purpose: str, dice: str, modifiers: Modifiers, total: i64
) -> None:
    table.report(
        TotalRolled(who.name, who.side_name, purpose, dice, modifiers.reasons, table.thrown.faces, total)
    )


def roll_aloud(table: Table, roll: Roll, who: Participant, purpose: str) -> i64:
    """Rolls for a plain number, and reports it."""
    total = table.roll(roll, who, purpose)
    if table.listening:
        table.report(DiceRolled(who.name, who.side_name, purpose, roll.dice, table.thrown.faces, total))
    return total
