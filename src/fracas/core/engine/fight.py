"""A fight in any game: its sides, its rounds, and how it ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from fracas.core.engine.house_rule import HouseRule, StepCounter
from fracas.core.engine.participant import AWAITED, NOBODY, STANDING, Participant, is_in_sight
from fracas.core.engine.table import Table
from fracas.core.engine.tape import NamedTape, Playback, Recorder, Snapshot, Tape
from fracas.core.engine.trial import AttackQuery, Trial
from fracas.core.errors import BadInput, Illegal
from fracas.core.events import Arrived, FightEnded, RoundBegan

if TYPE_CHECKING:
    from fracas.core.sheets import Encounter

UNCOUNTED: Final[i64] = -1


@mypyc_attr(allow_interpreted_subclasses=True)
class Fight:
    """A game is a subclass with its own state, `step`, `trial` and `attack_names`."""

    _round: i64 = 0
    # The round in which the fight was decided, or 0 until it is.
    length: i64 = 0
    winner: i64 = NOBODY
    # Later than the decision, if someone is still dying.
    finished: bool = False
    # The first standing fighter, its side, and the first who is standing on any other side.
    first: i64 = NOBODY
    first_side: i64 = NOBODY
    first_rival: i64 = NOBODY

    def __init__(self, encounter: Encounter, participants: vec[Participant]) -> None:
        self.made_from: Final = encounter
        self.participants: Final = participants
        self.sides: Final[list[str]] = encounter.sides
        self.sheets: Final = list(encounter.fighters)
        self.orders: Final = [sheet.standing_orders() for sheet in encounter.fighters]
        self.max_rounds: Final[i64] = int(encounter.settings["max-rounds"])
        self.last_arrival: Final[i64] = max([each.arrives for each in participants])
        # A game with house rules lists them here in order, and moves `step_counter` on each step.
        self.house_rules = vec[HouseRule]()
        self.step_counter: Final = StepCounter()
        # The last round that any rule has told apart from those after it.
        self.last_special_round: i64 = max(self.last_arrival, 2)
        # By side. They are counted when first asked for after a change.
        self._standing: Final = vec[i64]([0] * len(encounter.sides))
        self._all_standing: i64 = UNCOUNTED
        self.muster()
        # If all lay in wait, nobody would ever attack. Live play hides them again, for the GM to reveal.
        if not [each for each in participants if not each.is_unseen]:
            for each in participants:
                each.is_unseen = False

    @property
    def round(self) -> i64:
        """A rule that reads this makes every round different, which exact odds pay for."""
        self.last_special_round = max(self.last_special_round, self.max_rounds)
        return self._round

    def round_up_to(self, last: i64) -> i64:
        """The round, for a rule to which all rounds from `last` on are alike."""
        self.last_special_round = max(self.last_special_round, last)
        return min(self._round, last)

    def rounds_begun(self) -> i64:
        """For drivers, on whom the fight's course does not depend."""
        return self._round

    def is_aftermath(self) -> bool:
        """The fight was decided in an earlier round."""
        return 0 < self.length < self._round

    def pretend_it_is_round(self, round: i64) -> None:
        if self.length:
            self.length = 1 if self.is_aftermath() else round
        self._round = round

    def step(self, table: Table) -> None:
        """Plays one short piece of the fight: a declaration, an initiative roll, an attack."""
        raise NotImplementedError

    def trial(self, query: AttackQuery) -> Trial:
        """One attack from the present state, ready to be played again and again."""
        raise NotImplementedError

    def attack_names(self, fighter: Participant) -> list[list[str]]:
        """What the fighter could hurt someone with: first its usual attacks, then any last resorts."""
        raise NotImplementedError

    def ask_people(self, table: Table) -> None:
        """For a game whose choices must be rerouted before a listening table can be asked them."""

    def stop_asking(self) -> None:
        """Undoes `ask_people`."""

    def keep(self, tape: Tape) -> None:
        self.keep_own(tape)
        for fighter in self.participants:
            fighter.keep(tape)

    def keep_own(self, tape: Tape) -> None:
        """Passes all the state but the fighters' through the tape. A game extends this."""
        tape.section("")
        self._round = tape.number("round", self._round)
        self.length = tape.number("length", self.length)
        self.winner = tape.number("winner", self.winner)
        self.finished = tape.flag("finished", self.finished)

    def snapshot(self) -> Snapshot:
        recorder = Recorder()
        self.keep(recorder)
        return recorder.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self.restore_from(Playback(snapshot))

    def fields(self) -> dict[str, dict[str, Any]]:
        """The snapshot with its fields named, for saving. The fight's own are under ""."""
        tape = NamedTape({})
        self.keep(tape)
        return tape.sections

    def restore_fields(self, fields: dict[str, dict[str, Any]]) -> None:
        self.restore_from(NamedTape({name: dict(each) for name, each in fields.items()}))

    def restore_from(self, tape: Tape) -> None:
        self.keep(tape)
        self.muster()

    def set_status(self, fighter: Participant, status: i64) -> None:
        was_standing, fighter.status = fighter.status == STANDING, status
        if status == STANDING:
            self.muster()
        elif was_standing:
            if self._all_standing != UNCOUNTED:
                self._standing[fighter.side] -= 1
                self._all_standing -= 1
            self._find_the_first()

    def muster(self) -> None:
        """After a change of status that did not go through `set_status`."""
        self.first, self.first_side = 0, NOBODY
        self._all_standing = UNCOUNTED
        self._find_the_first()

    def _find_the_first(self) -> None:
        """It goes on from where it last stopped, so that a crowd is not searched anew at each fall."""
        self.first = self._next_standing(self.first, NOBODY)
        if self.first == NOBODY:
            self.first_rival = NOBODY
            return
        side = self.participants[self.first].side
        start = self.first_rival if side == self.first_side else self.first
        self.first_side, self.first_rival = side, self._next_standing(start, side)

    def _next_standing(self, start: i64, not_on_side: i64) -> i64:
        if start != NOBODY:
            for index in range(start, len(self.participants)):
                each = self.participants[index]
                if each.status == STANDING and each.side != not_on_side:
                    return index
        return NOBODY

    def standing_for_and_against(self, side: i64) -> tuple[i64, i64]:
        if self._all_standing == UNCOUNTED:
            self._all_standing = 0
            for each_side in range(len(self._standing)):
                self._standing[each_side] = 0
            for each in self.participants:
                self._standing[each.side] += i64(each.status == STANDING)
                self._all_standing += i64(each.status == STANDING)
        return self._standing[side], self._all_standing - self._standing[side]

    def first_enemy(self, fighter: Participant) -> i64:
        """The first standing enemy in file order of a standing fighter, or NOBODY."""
        return self.first_rival if self.first_side == fighter.side else self.first

    def first_enemy_in_sight(self, fighter: Participant) -> i64:
        first = self.first_enemy(fighter)
        if first == NOBODY or not self.participants[first].is_unseen:
            return first
        for each in self.participants:
            if each.side != fighter.side and is_in_sight(each):
                return each.index
        return NOBODY

    def begin_round(self, table: Table) -> None:
        self._round += 1
        if table.listening:
            table.report(RoundBegan(self._round, self.length > 0))
        if self._round <= self.last_arrival and not self.length:
            for each in self.participants:
                if each.status == AWAITED and each.arrives <= self._round:
                    self.set_status(each, STANDING)
                    if table.listening:
                        table.report(Arrived(each.name, each.side_name))

    def is_decided(self, table: Table, round_is_over: bool) -> bool:
        """Ends the contest if at most one side is left in it, or if the last round is over."""
        out_of_time = round_is_over and self._round >= self.max_rounds
        return (self.first_rival == NOBODY or out_of_time) and self._decide(table, out_of_time)

    def _decide(self, table: Table, out_of_time: bool) -> bool:
        # A side whose reinforcements are on their way has not lost yet.
        side: i64 = NOBODY
        contested = False
        for each in self.participants:
            if self._is_in_contention(each):
                contested = contested or (side != NOBODY and side != each.side)
                side = each.side
        if contested and not out_of_time:
            return False
        self.length = self._round
        self.winner = NOBODY if contested else side
        if table.listening:
            left = {each.side_name: 0 for each in self.participants if self._is_in_contention(each)}
            table.report(FightEnded(self.winning_side(), self.length, tuple(left)))
        return True

    def is_contested(self) -> bool:
        sides = {each.side for each in self.participants if self._is_in_contention(each)}
        return len(sides) > 1

    def _is_in_contention(self, fighter: Participant) -> bool:
        return fighter.status == STANDING or fighter.status == AWAITED

    def check_rest(self, hours: int) -> None:
        if not self.finished:
            raise Illegal("Nobody can rest until the fight is finished.")
        if hours < 0:
            raise BadInput(f"A rest lasts 0 hours or more, not {hours}.")

    def winning_side(self) -> str | None:
        return None if self.winner == NOBODY else self.sides[self.winner]
