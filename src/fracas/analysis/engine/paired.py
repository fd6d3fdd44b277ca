"""Fights that keep their luck when a rule changes, so that fewer of them show what the rule does."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from librt.strings import BytesWriter, write_i64_le
from mypy_extensions import i64

from fracas.analysis.engine.batch import Runner
from fracas.core.engine.dice import Roll
from fracas.core.engine.participant import Participant
from fracas.core.engine.seeded import Cup, mixed
from fracas.core.engine.table import Table


@final
class OwnDice:
    def __init__(self, seed: i64) -> None:
        self.seed: Final = seed
        self.cup: Final = Cup(Random(0))
        self.fight: i64 = -1


@final
class PairedTable(Table):
    """A fighter has dice for each purpose, so its third attack is as lucky whatever else is rolled."""

    def __init__(self, seed: int, fighters: int) -> None:
        super().__init__(False)
        self._seed: Final = seed
        self._dice: Final[list[dict[str, OwnDice]]] = [{} for _ in range(fighters)]
        self.fight: i64 = 0
        self.rolls: i64 = 0

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        dice = self._dice[who.index].get(purpose)
        if dice is None:
            dice = self._dice[who.index][purpose] = OwnDice(mixed(self._seed, who.name, purpose))
        if dice.fight != self.fight:
            dice.fight = self.fight
            dice.cup.reseed(dice.seed ^ self.fight)
        self.rolls += 1
        return roll.reading_of(dice.cup.ticket(roll.size))


def rows_of(runner: Runner, seed: int, fights: range) -> bytes:
    """For each fight, 64-bit numbers: its winner, length and rolls; each fighter's status and damage
    dealt; and how often each house rule fired."""
    fight, rows = runner.fight, BytesWriter()
    table = PairedTable(seed, len(fight.participants))
    for number in range(i64(fights.start), i64(fights.stop)):
        table.fight, table.rolls = number, 0
        runner.play(table)
        write_i64_le(rows, fight.winner)
        write_i64_le(rows, fight.length)
        write_i64_le(rows, table.rolls)
        for fighter in fight.participants:
            write_i64_le(rows, fighter.status)
            write_i64_le(rows, fighter.dealt)
        for rule in fight.house_rules:
            write_i64_le(rows, rule.fired)
    return rows.getvalue()
