"""Turn order: highest reading first, with ties settled at random or rolled again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.dice import Roll, summed
from fracas.core.engine.participant import NOBODY, Participant
from fracas.core.engine.tape import Tape
from fracas.core.events import DiceRolled, OrderSettled

if TYPE_CHECKING:
    from fracas.core.engine.table import Table

FOR_TIES: Final = vec[Roll]([summed(1, tied) for tied in range(1, 21)])


@final
class TurnOrder:
    """Rules `enter` fighters with their rolls, have the table `settle` them, and then `advance`."""

    def __init__(self, fighters: vec[Participant], rerolls_ties: bool = False) -> None:
        everyone = len(fighters)
        self.rerolls_ties: Final = rerolls_ties
        self.fighters: Final = fighters
        # Told only after the rolls that tied.
        self._roll_offs: Final[list[DiceRolled]] = []
        # By fighter: the roll entered, and its reading. Exact odds never learn the readings.
        self.rolls: Final = vec[Roll]([summed(1, 1)] * everyone)
        self.scores: Final = vec[i64]([0] * everyone)
        # Fighters in order. Those from `turn` up to `length` have yet to act.
        self.places: Final = vec[i64]([0] * everyone)
        self.turn: i64 = 0
        self.length: i64 = 0

    def clear(self) -> None:
        self.turn = self.length = 0

    def enter(self, fighter: i64, roll: Roll) -> None:
        self.rolls[fighter] = roll
        self.places[self.length] = fighter
        self.length += 1

    def roll_each(self, table: Table) -> None:
        scores = self.scores
        for place in range(self.length):
            fighter = self.places[place]
            scores[fighter] = table.roll(self.rolls[fighter], self.fighters[fighter], "initiative")
        if self.rerolls_ties:
            self._roll_offs.clear()
            self._sort()
            self._reroll_ties(table)
        else:
            self.arrange(table)

    def _reroll_ties(self, table: Table) -> None:
        start: i64 = 0
        for end in range(1, self.length + 1):
            if end == self.length or self.scores[self.places[end]] != self.scores[self.places[start]]:
                if end - start > 1:
                    tied = [int(self.places[place]) for place in range(start, end)]
                    for place, fighter in enumerate(self._rolled_off(table, tied)):
                        self.places[start + place] = fighter
                start = end

    def _rolled_off(self, table: Table, tied: list[int]) -> list[int]:
        if len(tied) == 1:
            return tied
        by_score: dict[int, list[int]] = {}
        for index in sorted(tied):
            who, roll = self.fighters[index], self.rolls[index]
            score = table.roll(roll, who, "initiative tie")
            if table.listening:
                dice = roll.about or roll.dice
                self._roll_offs.append(
                    DiceRolled(who.name, who.side_name, "initiative tie", dice, table.thrown.faces, score)
                )
            by_score.setdefault(score, []).append(index)
        best_first = [by_score[each] for each in sorted(by_score, reverse=True)]
        return [index for still_tied in best_first for index in self._rolled_off(table, still_tied)]

    def enter_scored(self, fighter: i64, score: i64) -> None:
        """For a game that finds the scores itself. It then calls `arrange`, or leaves them as entered."""
        self.scores[fighter] = score
        self.places[self.length] = fighter
        self.length += 1

    def arrange(self, table: Table) -> None:
        self._sort()
        tied: i64 = 1
        for place in range(1, self.length):
            if self.scores[self.places[place]] == self.scores[self.places[place - 1]]:
                tied += 1
                self._break_tie(table, place, tied)
            else:
                tied = 1

    def _sort(self) -> None:
        # Shell's sort, in place: boxing for list.sort would cost more than the rest of a duel's round.
        places, length = self.places, self.length
        gap: i64 = 1
        while gap * 9 < length:
            gap = gap * 3 + 1
        while gap:
            for start in range(gap, length):
                fighter, place = places[start], start
                score = self.scores[fighter]
                while place >= gap and self.scores[places[place - gap]] < score:
                    places[place] = places[place - gap]
                    place -= gap
                places[place] = fighter
            gap //= 3

    def _break_tie(self, table: Table, place: i64, tied: i64) -> None:
        """The fighter at this place rolls for its position among those tied with it so far."""
        fighter = self.places[place]
        die = FOR_TIES[tied - 1] if tied <= len(FOR_TIES) else summed(1, tied)
        other = place - tied + table.roll(die, self.fighters[fighter], "initiative tie")
        self.places[place] = self.places[other]
        self.places[other] = fighter

    def put_after(self, leader: i64, follower: i64) -> None:
        place = self.length
        while self.places[place - 1] != leader:
            self.places[place] = self.places[place - 1]
            place -= 1
        self.places[place] = follower
        self.length += 1

    def give_way_to(self, other: i64) -> None:
        """The fighter whose turn has just begun lets one who is still to act go first."""
        self.turn -= 1
        place = self.turn
        while self.places[place] != other:
            place += 1
        while place > self.turn:
            self.places[place] = self.places[place - 1]
            place -= 1
        self.places[place] = other

    def rearrange(self, done: list[int], to_come: list[int]) -> None:
        self.turn, self.length = len(done), len(done) + len(to_come)
        for place, fighter in enumerate(done + to_come):
            self.places[place] = fighter

    def upcoming(self) -> i64:
        return self.places[self.turn] if self.turn < self.length else NOBODY

    def advance(self) -> None:
        self.turn += 1

    def still_to_act(self) -> list[Participant]:
        return [self.fighters[self.places[place]] for place in range(self.turn, self.length)]

    def announce(self, table: Table) -> None:
        if table.listening:
            for roll_off in self._roll_offs:
                table.report(roll_off)
            table.report(OrderSettled(tuple([each.name for each in self.still_to_act()])))

    def keep(self, tape: Tape) -> None:
        self.turn = tape.number("turn", self.turn)
        self.length = tape.number("turns", self.length)
        for place in range(self.length):
            self.places[place] = tape.entry("order", place, self.places[place])
