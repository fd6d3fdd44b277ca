"""Playing fights by the batch, and counting what happens in them."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.fight import Fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.participant import DEAD, FLED
from fracas.core.engine.seeded import SilentTable, generator
from fracas.core.engine.tape import Playback

Tally = Counter[tuple[str, int]]
"""Whole-number sums, by what is counted and for whom. They add up alike in any order."""

FIGHTERS_IN_A_BATCH: Final = 2000


def batch_size(fighters: int) -> int:
    """Small enough to end in a blink. It depends on the encounter alone, as each batch has its own seed."""
    return max(FIGHTERS_IN_A_BATCH // fighters, 1)


@final
class Record:
    """One fighter's sums over a batch. Floats, because a square could overflow."""

    def __init__(self) -> None:
        self.knocked_out: i64 = 0
        self.dead: i64 = 0
        self.fled: i64 = 0
        self.dealt = 0.0
        self.dealt_squared = 0.0
        self.taken = 0.0
        self.taken_squared = 0.0


@final
class Firing:
    """One house rule's sums over a batch."""

    def __init__(self, rule: HouseRule) -> None:
        self.rule: Final = rule
        self.times: i64 = 0
        self.fights: i64 = 0

    def collect(self) -> None:
        self.times += self.rule.fired
        self.fights += i64(self.rule.fired > 0)
        self.rule.fired = 0


@final
class Runner:
    def __init__(self, fight: Fight, seed: int, fights: int) -> None:
        self.fight: Final = fight
        self.seed: Final = seed
        self.fights: Final = fights
        self.size: Final = batch_size(len(fight.participants))
        self.batches: Final = -(-fights // self.size)
        self._opening: Final = Playback(fight.snapshot())

    def run(self, batch: int) -> Tally:
        fight = self.fight
        table = SilentTable(generator(self.seed, batch))
        fights: i64 = min(self.size, self.fights - batch * self.size)
        # A draw's winner is -1, which is the spare last place.
        wins = vec[i64]([0] * (len(fight.sides) + 1))
        lengths = vec[i64]([0] * (fight.max_rounds + 1))
        records = vec[Record]([Record() for _ in fight.participants])
        firings = vec[Firing]([Firing(rule) for rule in fight.house_rules])
        attacks: i64 = 0
        for _ in range(fights):
            fight.restore_from(self._opening.rewound())
            while not fight.finished:
                fight.step(table)
            wins[fight.winner] += 1
            lengths[fight.length] += 1
            attacks += _collect(fight, records)
            for firing in firings:
                firing.collect()
        tally = _tally(fights, attacks, wins, lengths, records)
        for number in range(len(firings)):
            tally["fired", number], tally["fired_in", number] = firings[number].times, firings[number].fights
        return tally


def _collect(fight: Fight, records: vec[Record]) -> i64:
    """Moves each fighter's statistics into its record, and returns the attacks made."""
    attacks: i64 = 0
    for fighter in fight.participants:
        record = records[fighter.index]
        dealt, taken = float(fighter.dealt), float(fighter.taken)
        record.knocked_out += i64(fighter.was_knocked_out)
        record.dead += i64(fighter.status == DEAD)
        record.fled += i64(fighter.status == FLED)
        record.dealt += dealt
        record.dealt_squared += dealt * dealt
        record.taken += taken
        record.taken_squared += taken * taken
        attacks += fighter.attacks_made
        fighter.attacks_made = fighter.dealt = fighter.taken = 0
        fighter.was_knocked_out = False
    return attacks


def _tally(fights: int, attacks: int, wins: vec[i64], lengths: vec[i64], records: vec[Record]) -> Tally:
    sums = {("fights", 0): fights, ("attacks", 0): attacks, ("draws", 0): int(wins[-1])}
    for side in range(len(wins) - 1):
        sums["wins", side] = wins[side]
    for length in range(len(lengths)):
        if lengths[length]:
            sums["length", length] = lengths[length]
    for index in range(len(records)):
        record = records[index]
        sums["knocked_out", index] = record.knocked_out
        sums["dead", index] = record.dead
        sums["fled", index] = record.fled
        sums["dealt", index] = int(record.dealt)
        sums["dealt_squared", index] = int(record.dealt_squared)
        sums["taken", index] = int(record.taken)
        sums["taken_squared", index] = int(record.taken_squared)
    return Counter(sums)
