"""What a GM can do to a fight from outside its rules. Each game fills in what is its own."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from fracas.core.engine.fight import Fight
from fracas.core.engine.holds import leave_the_fight
from fracas.core.engine.participant import AWAITED, DOWN, NOBODY, STANDING, Participant
from fracas.core.engine.table import Table
from fracas.core.engine.tape import NamedTape
from fracas.core.engine.trial import AttackQuery
from fracas.core.engine.turn_order import TurnOrder
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import FightEnded
from fracas.core.purposes import RollWords
from fracas.core.short_names import best_fits, meant
from fracas.core.words import nearest, slug

MOST_ON_A_TRACK = 1_000_000


class Gauge(NamedTuple):
    name: str
    left: int
    full: int


class Number(NamedTuple):
    """Part of a fighter's state that a GM can set."""

    field: str
    most: int


class Referee:
    """It acts only between two steps of the fight. As it stands, it suits a `TurnFight`."""

    ordinary: ClassVar[Mapping[str, Any]] = {}
    """The sheet of a fighter who is added by name alone."""
    rolls: ClassVar[Mapping[str, Sequence[str]]] = {"attack": ("attack",)}
    """What an effect can modify, and the purposes of those rolls."""
    roll_words: ClassVar[RollWords] = RollWords()
    unit: ClassVar[str] = ""
    has_declarations: ClassVar[bool] = False
    everyday: ClassVar[tuple[str, ...]] = ()
    """How those parts of a fighter's condition begin that are no trouble."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    @property
    def order(self) -> TurnOrder:
        order: TurnOrder = getattr(self.fight, "order")  # noqa: B009
        return order

    def gauges(self, fighter: Participant) -> list[Gauge]:
        return []

    def places(self) -> list[str]:
        return []

    def place_of(self, fighter: Participant) -> str:
        return ""

    def numbers(self, fighter: Participant) -> dict[str, Number]:
        """A game adds its own to the tracks of its house rules."""
        tracks = fighter.turn_rules.tracks if fighter.turn_rules else []
        return {slug(track.name): Number(track.field, MOST_ON_A_TRACK) for track in tracks}

    def state_of(self, fighter: Participant) -> dict[str, Any]:
        tape = NamedTape({})
        fighter.keep(tape)
        return tape.fields

    def read(self, fighter: Participant, field: str) -> int:
        return int(self.state_of(fighter)[field])

    def write(self, fighter: Participant, **fields: int) -> None:
        fighter.keep(NamedTape({fighter.name: fields}))

    def hurt(self, table: Table, fighter: Participant, amount: int, words: Sequence[str]) -> None:
        """The words say what kind of damage it is."""
        raise Illegal("This game takes no damage from the GM.")

    def heal(self, table: Table, fighter: Participant, amount: int) -> None:
        raise Illegal("This game takes no healing from the GM.")

    def check(self, table: Table, fighter: Participant, words: Sequence[str]) -> None:
        raise Illegal("This game has no checks to call for.")

    def as_asked(self, attack: AttackQuery, defense: str | None, said: Mapping[str, object]) -> AttackQuery:
        """The attack in hand, with what has been decided about it by purpose."""
        return replace(attack, defense=defense)

    def put(self, table: Table, fighter: Participant, place: str) -> None:
        """In one of the `places`."""

    def conceal(self, fighter: Participant, is_hidden: bool) -> None:
        """For a game in which an unseen attacker has the edge."""

    def stabilize(self, fighter: Participant) -> None:
        """For a game in which the fallen go on dying."""

    def leave(self, table: Table, fighter: Participant, status: int) -> None:
        leave_the_fight(self.fight, table, fighter, status)

    def stand(self, fighter: Participant) -> None:
        """With at least the vigor that it takes."""
        self.fight.set_status(fighter, STANDING)
        self.admit(fighter, False)

    def mind_vigor(self, table: Table, fighter: Participant, before: int) -> None:
        """After the GM has changed a number: a fighter with nothing left falls, and one who gains gets up."""
        if fighter.status == AWAITED and fighter.vigor() <= 0:
            raise Illegal(f'{fighter.name} would arrive with nothing left. To keep it away, use "remove".')
        if fighter.status == STANDING and fighter.vigor() <= 0:
            self.leave(table, fighter, DOWN)
        elif fighter.status == DOWN and fighter.vigor() > max(before, 0):
            self.stabilize(fighter)
            self.stand(fighter)

    def is_declaring(self) -> bool:
        return False

    def is_yet_to_declare(self, fighter: Participant) -> bool:
        return False

    def is_between_rounds(self) -> bool:
        return not getattr(self.fight, "in_round")  # noqa: B009

    def has_order(self) -> bool:
        return not self.is_between_rounds() and not self.fight.length

    def is_in_mid_turn(self) -> bool:
        """A turn of several steps has begun, so its fighter is no longer among those to come."""
        return False

    def turns(self) -> tuple[list[int], list[int]]:
        """Those who have had their turn this round, and those to come."""
        places = [int(self.order.places[place]) for place in range(self.order.length)]
        return places[: self.order.turn], places[self.order.turn :]

    def give_a_turn(self, fighter: Participant) -> None:
        """Readies it for a turn that the rules would not have given it."""

    def admit(self, fighter: Participant, is_new: bool) -> None:
        """One who joins in mid-round acts last, unless it has already had its place in this round."""
        done, to_come = self.turns()
        if self.has_order() and fighter.status == STANDING and fighter.index not in (*done, *to_come):
            self.order.rearrange(done, [*to_come, fighter.index])
            self.give_a_turn(fighter)

    def reorder(self, to_come: list[int]) -> None:
        """Anyone named who has already acted gets another turn."""
        done, _ = self.turns()
        self.order.rearrange([each for each in done if each not in to_come], to_come)

    def settle(self, table: Table, may_reopen: bool) -> None:
        """After anything that the GM does, which may have decided the fight."""
        fight = self.fight
        fight.muster()
        if may_reopen and fight.length and fight.is_contested() and fight.round < fight.max_rounds:
            fight.length, fight.winner, fight.finished = 0, NOBODY, False
        elif not fight.length and not fight.is_contested():
            if not fight.round:
                fight.begin_round(table)
            fight.is_decided(table, False)
            self._stop()
        # No round need begin, unless a game finds someone dying.
        fight.finished = fight.finished or bool(fight.length and self.is_between_rounds())

    def _stop(self) -> None:
        if not self.is_between_rounds():
            self.stop_the_round()

    def stop_the_round(self) -> None:
        self.order.clear()

    def end(self, table: Table, winner: str | None) -> None:
        fight = self.fight
        for fighter in fight.participants:  # The blow that felled one may still have had rolls to come.
            self.mind_vigor(table, fighter, fighter.vigor())
        if winner is not None or not fight.length:
            fight.winner = NOBODY if winner is None else fight.sides.index(winner)
            fight.length = fight.length or max(fight.round, 1)
            left = dict.fromkeys(each.side_name for each in fight.participants if each.status == STANDING)
            table.report(FightEnded(winner, fight.length, tuple(left)))
        self._stop()
        fight.finished = True

    def rest(self, table: Table, hours: int, under_care: bool) -> None:
        raise Illegal("This game has no rules for healing.")


def target_number(words: Sequence[str]) -> tuple[list[str], int | None]:
    """Splits "guts endurance vs 5" into what is rolled and the number to reach."""
    named = [word for word in words if word.lower() not in ("vs", "against", "&", "and")]
    number = int(named.pop()) if named and named[-1].isdecimal() and len(named[-1]) < 9 else None
    if not named:
        raise BadInput("Say what is rolled.")
    return named, number


def kind_of_damage(word: str, known: Collection[str]) -> str:
    """Any word will do, unless it looks like a slip for one that the fight knows."""
    if best_fits(word, known) or nearest(word, known, 0.8):
        return meant("kind of damage", word, known)
    return slug(word)
