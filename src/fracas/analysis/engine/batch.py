"""Playing fights by the batch, and counting what happens in them."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fracas.core.engine.fight import Fight
from fracas.core.engine.house_rule import HouseRule
from fracas.core.engine.participant import DEAD, FLED
from fracas.core.engine.seeded import SeededFights
from fracas.core.engine.table import Table
from fracas.core.engine.tape import Playback

Tally = Counter[tuple[str, int]]
"""Whole-number sums, by what is counted and for whom. They add up alike in any order."""

# A hero's death is worse than any defeat, and a quick defeat is worse than a slow one.
GRIEF_OF_A_DEATH: Final[i64] = 10_000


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


@final
class Runner:
    """One encounter, ready to be played from its start again and again."""

    def __init__(self, fight: Fight, heroes: int) -> None:
        self.fight: Final = fight
        self.heroes: Final[i64] = heroes
        self._opening: Final = Playback(fight.snapshot())

    def reset(self) -> None:
        self.fight.restore_from(self._opening.rewound())
        for fighter in self.fight.participants:
            fighter.attacks_made = fighter.dealt = fighter.taken = 0
            fighter.was_knocked_out = False
        for rule in self.fight.house_rules:
            rule.fired = 0

    def play(self, table: Table) -> None:
        fight = self.fight
        self.reset()
        while not fight.finished:
            fight.step(table)


@final
class Sums:
    def __init__(self, runner: Runner) -> None:
        fight = runner.fight
        self.fight: Final = fight
        self.heroes: Final[i64] = runner.heroes
        self.attacks: i64 = 0
        # A draw's winner is -1, which is the spare last place.
        self.wins: Final = vec[i64]([0] * (len(fight.sides) + 1))
        self.lengths: Final = vec[i64]([0] * (fight.max_rounds + 1))
        self.records: Final = vec[Record]([Record() for _ in fight.participants])
        self.firings: Final = vec[Firing]([Firing(rule) for rule in fight.house_rules])
        # By side: the fights in which anyone died, and the latest of them.
        self.deadly: Final = vec[i64]([0] * len(fight.sides))
        self._last_deadly: Final = vec[i64]([-1] * len(fight.sides))
        self._was_dead: Final = vec[i64]([i64(each.status == DEAD) for each in fight.participants])
        self.worst: i64 = 0
        self.grief: i64 = 0

    def collect(self, number: i64) -> None:
        fight = self.fight
        self.wins[fight.winner] += 1
        self.lengths[fight.length] += 1
        grief = i64(0) if fight.winner == self.heroes else fight.max_rounds - fight.length
        for fighter in fight.participants:
            record = self.records[fighter.index]
            dealt, taken = float(fighter.dealt), float(fighter.taken)
            record.knocked_out += i64(fighter.was_knocked_out)
            record.fled += i64(fighter.status == FLED)
            record.dealt += dealt
            record.dealt_squared += dealt * dealt
            record.taken += taken
            record.taken_squared += taken * taken
            self.attacks += fighter.attacks_made
            if fighter.status == DEAD and not self._was_dead[fighter.index]:
                record.dead += 1
                self.deadly[fighter.side] += i64(self._last_deadly[fighter.side] != number)
                self._last_deadly[fighter.side] = number
                grief += GRIEF_OF_A_DEATH * i64(fighter.side == self.heroes)
        if grief > self.grief:
            self.grief, self.worst = grief, number
        for firing in self.firings:
            firing.collect()

    def tally(self, fights: int) -> Tally:
        sums = {("fights", 0): fights, ("attacks", 0): int(self.attacks), ("draws", 0): int(self.wins[-1])}
        sums["grief", self.worst] = self.grief
        for side in range(len(self.deadly)):
            sums["wins", side], sums["deadly", side] = self.wins[side], self.deadly[side]
        for length in range(len(self.lengths)):
            if self.lengths[length]:
                sums["length", length] = self.lengths[length]
        for index in range(len(self.records)):
            record = self.records[index]
            sums["knocked_out", index] = record.knocked_out
            sums["dead", index] = record.dead
            sums["fled", index] = record.fled
            sums["dealt", index] = int(record.dealt)
            sums["dealt_squared", index] = int(record.dealt_squared)
            sums["taken", index] = int(record.taken)
            sums["taken_squared", index] = int(record.taken_squared)
        for rule in range(len(self.firings)):
            sums["fired", rule], sums["fired_in", rule] = self.firings[rule].times, self.firings[rule].fights
        return Counter(sums)


def tally_of(runner: Runner, seed: int, fights: range) -> Tally:
    runner.reset()
    dice, sums = SeededFights(seed), Sums(runner)
    for number in range(i64(fights.start), i64(fights.stop)):
        runner.play(dice.table_for(number))
        sums.collect(number)
    return sums.tally(len(fights))
