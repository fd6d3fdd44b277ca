"""Who wins over many fights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event

from fracas.analysis.engine.batch import Tally
from fracas.analysis.intervals import Chance, Mean, chance, mean
from fracas.analysis.workers import MOST_WORKERS, Crew
from fracas.core.build import COMPILED
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import BadInput
from fracas.core.sheets import Encounter

MOST_FIGHTS = 10**10


@dataclass(frozen=True)
class FighterRecord:
    side: str
    knocked_out: Chance
    dead: Chance
    fled: Chance
    dealt: Mean
    """In one fight, counting no more than the targets had left."""
    taken: Mean


@dataclass(frozen=True)
class RuleUse:
    fired: int
    """In all. One attack or one declaration counts once."""
    fights: Chance
    """That it fires in a fight at all."""


@dataclass(frozen=True)
class Simulation:
    fights: int
    seed: int
    interrupted: bool
    wins: dict[str, Chance]
    draws: Chance
    mean_rounds: float
    rounds: Mean
    lengths: dict[int, Chance]
    fighters: dict[str, FighterRecord]
    rules: dict[str, RuleUse]
    attacks: int
    compiled: bool


def simulate(
    encounter: Encounter,
    fights: int = 100_000,
    *,
    seed: int | None = None,
    workers: int | None = 1,
    progress: Callable[[int], None] | None = None,
    stop: Event | None = None,
) -> Simulation:
    """Plays the encounter many times. A seed gives the same result on any number of workers.

    `workers=None` uses every core if the job is long enough to gain by it. More than one worker
    starts processes, so a script needs the usual `if __name__ == "__main__":` guard.
    `progress` is told the number of fights done. Setting `stop` ends the run with what it has.
    """
    if not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
    if workers is not None and not 1 <= workers <= MOST_WORKERS:
        raise BadInput(f"The number of workers must be from 1 to {MOST_WORKERS}.")
    seed = fresh_seed() if seed is None else seed
    total: Tally = Counter()
    for tally in Crew(encounter, seed, fights, workers).tallies((stop or Event()).is_set):
        total.update(tally)
        if progress:
            progress(total["fights", 0])
    return _summarize(encounter, total, seed, fights)


def _summarize(encounter: Encounter, total: Tally, seed: int, asked: int) -> Simulation:
    fights, sides = total["fights", 0], encounter.sides
    lengths = dict(sorted((length, count) for (what, length), count in total.items() if what == "length"))
    rounds = mean(
        sum(length * count for length, count in lengths.items()),
        sum(length * length * count for length, count in lengths.items()),
        fights,
    )
    return Simulation(
        fights=fights,
        seed=seed,
        interrupted=fights < asked,
        wins={side: chance(total["wins", number], fights) for number, side in enumerate(sides)},
        draws=chance(total["draws", 0], fights),
        mean_rounds=rounds.mean,
        rounds=rounds,
        lengths={length: chance(count, fights) for length, count in lengths.items()},
        fighters={
            seat.name: FighterRecord(
                side=sides[seat.side],
                knocked_out=chance(total["knocked_out", index], fights),
                dead=chance(total["dead", index], fights),
                fled=chance(total["fled", index], fights),
                dealt=mean(total["dealt", index], total["dealt_squared", index], fights),
                taken=mean(total["taken", index], total["taken_squared", index], fights),
            )
            for index, seat in enumerate(encounter.seats())
        },
        rules={
            rule.id: RuleUse(total["fired", number], chance(total["fired_in", number], fights))
            for number, rule in enumerate(encounter.house_rules)
        },
        attacks=total["attacks", 0],
        compiled=COMPILED,
    )
