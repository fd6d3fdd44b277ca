"""Tables whose dice come from a seed."""

from __future__ import annotations

from hashlib import blake2b
from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from fracas.core.engine.dice import Roll
from fracas.core.engine.participant import Participant
from fracas.core.engine.table import Table, Throw
from fracas.core.events import Event


def fresh_seed() -> int:
    """Short enough to type again."""
    return Random().randrange(1_000_000)


def mixed(*seeds: object) -> int:
    """A seed of its own for each combination of seeds."""
    return int.from_bytes(blake2b(repr(seeds).encode(), digest_size=8).digest()) >> 1


def generator(*seeds: object) -> Random:
    return Random(mixed(*seeds))


@final
class SilentTable(Table):
    def __init__(self, random: Random) -> None:
        super().__init__(False)
        self.random: Final = random
        self.rolls: i64 = 0

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        self.rolls += 1
        return roll.reading_of(self.random.randrange(roll.size))


@final
class SeededFights:
    """Each fight of a simulation has dice of its own, so it is the same wherever it is played."""

    def __init__(self, seed: int) -> None:
        self._first: Final[i64] = mixed(seed, 0)
        self.table: Final = SilentTable(Random(0))

    def table_for(self, number: i64) -> SilentTable:
        """It is good until the next is asked for."""
        self.table.random.seed(self._first ^ number)
        self.table.rolls = 0
        return self.table


def dice_of_fight(seed: int, number: int) -> Random:
    return SeededFights(seed).table_for(number).random


class NarratedTable(Table):
    """Rolls what a silent table would from the same generator, and keeps the events."""

    def __init__(self, random: Random) -> None:
        super().__init__(True)
        self.random: Final = random
        self.events: Final[list[Event]] = []

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        ticket = self.random.randrange(roll.size)
        self.thrown = Throw(roll.faces_of(ticket))
        return roll.reading_of(ticket)

    def report(self, event: Event) -> None:
        self.events.append(event)
