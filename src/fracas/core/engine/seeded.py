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


def generator(*seeds: object) -> Random:
    """A generator of its own for each combination of seeds, such as a user's seed and a batch's number."""
    digest = blake2b(repr(seeds).encode(), digest_size=8).digest()
    return Random(int.from_bytes(digest) >> 1)


@final
class SilentTable(Table):
    def __init__(self, random: Random) -> None:
        super().__init__(False)
        self.random: Final = random

    def roll(self, roll: Roll, who: Participant, purpose: str) -> i64:
        return roll.reading_of(self.random.randrange(roll.size))


@final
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
