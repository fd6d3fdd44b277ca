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

BITS_A_PIECE: Final[i64] = 15
PIECE: Final[i64] = 1 << 15
DRAW: Final[i64] = 1 << 60
LARGEST_SMALL_ROLL: Final[i64] = 2048


def fresh_seed() -> int:
    """Short enough to type again."""
    return Random().randrange(1_000_000)


def mixed(*seeds: object) -> int:
    """A seed of its own for each combination of seeds."""
    return int.from_bytes(blake2b(repr(seeds).encode(), digest_size=8).digest()) >> 1


def generator(*seeds: object) -> Random:
    return Random(mixed(*seeds))


@final
class Cup:
    """Draws tickets. The generator's bits are dear, so four small rolls share one draw."""

    def __init__(self, random: Random) -> None:
        self._random = random
        # What is left of the draw, under a leading 1.
        self._bits: i64 = 1

    def reseed(self, seed: i64) -> None:
        # Compiled, a new generator is a direct call, and `seed` is not.
        self._random = Random(seed)
        self._bits = 1

    def ticket(self, size: i64) -> i64:
        """From 0 to just under `size`, each exactly as likely, by Lemire's method."""
        while size <= LARGEST_SMALL_ROLL:
            if self._bits == 1:
                self._bits = self._random.randrange(DRAW) | DRAW
            scaled = (self._bits & (PIECE - 1)) * size
            self._bits >>= BITS_A_PIECE
            rest = scaled & (PIECE - 1)
            if rest >= size or rest >= PIECE % size:
                return scaled >> BITS_A_PIECE
        return self._random.randrange(size)


@final
class SilentTable(Table):
    def __init__(self, random: Random) -> None:
        super().__init__(False)
        self.cup: Final = Cup(random)

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        return roll.reading_of(self.cup.ticket(roll.size))


def _seed_of_fight(first: i64, number: i64) -> i64:
    return first ^ number


@final
class SeededFights:
    """Each fight of a simulation has dice of its own, so it is the same wherever it is played."""

    def __init__(self, seed: int) -> None:
        self._first: Final[i64] = mixed(seed, 0)
        self._table: Final = SilentTable(Random(0))

    def table_for(self, number: i64) -> SilentTable:
        """It is good until the next is asked for."""
        self._table.cup.reseed(_seed_of_fight(self._first, number))
        return self._table


def dice_of_fight(seed: int, number: int) -> Random:
    return Random(_seed_of_fight(mixed(seed, 0), number))


class NarratedTable(Table):
    """Rolls what a silent table would from the same generator, and keeps the events."""

    def __init__(self, random: Random) -> None:
        super().__init__(True)
        self.cup: Final = Cup(random)
        self.events: Final[list[Event]] = []

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        ticket = self.cup.ticket(roll.size)
        self.thrown = Throw(roll.faces_of(ticket))
        return roll.reading_of(ticket)

    def report(self, event: Event) -> None:
        self.events.append(event)
