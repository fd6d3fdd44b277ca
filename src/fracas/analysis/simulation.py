"""Who wins over many fights."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Unpack

from fracas.analysis.engine.batch import Tally, tally_of
from fracas.analysis.highlights import Highlight, highlights_of, sample_size, typical_and_close
from fracas.analysis.intervals import Chance, Mean, chance, mean
from fracas.analysis.pool import ClusterLost
from fracas.analysis.story import MOST_FIGHTS
from fracas.analysis.workers import How, Job, WorkerPool
from fracas.core.build import COMPILED
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import BadInput, Cancelled
from fracas.core.left_out import left_out
from fracas.core.sheets import Encounter

FIGHTERS_IN_A_QUICK_RUN = 300_000
RULES_THAT_DOUBLE_THE_TIME = 6


@dataclass(frozen=True)
class FighterRecord:
    """How one fighter fared over a simulation."""

    side: str
    knocked_out: Chance
    dead: Chance
    fled: Chance
    dealt: Mean
    """Damage in one fight, counting no more than the targets had left."""
    taken: Mean


@dataclass(frozen=True)
class RuleUse:
    """How often a house rule changed something in a simulation."""

    fired: int
    """Times, over all the fights. One attack or one declaration counts once."""
    fights: Chance
    """The chance that it fires at least once in a fight."""


@dataclass(frozen=True)
class Simulation:
    """What `simulate` found. Each chance and mean has its 95% interval."""

    fights: int
    seed: int
    interrupted: bool
    wins: dict[str, Chance]
    draws: Chance
    deaths: dict[str, Chance]
    """By side, the chance that anyone on it dies."""
    mean_rounds: float
    rounds: Mean
    lengths: dict[int, Chance]
    fighters: dict[str, FighterRecord]
    rules: dict[str, RuleUse]
    attacks: int
    compiled: bool
    stories: dict[str, Highlight]
    """A typical fight, a close one and, if any went badly, the heroes' worst."""
    left_out: str = ""
    """A sentence on what the sheets say that was not played. It is empty if nothing was left out."""
    failure: str = ""
    """Why it was `interrupted`, if not by the user."""


def quick_count(encounter: Encounter) -> int:
    """A round number of fights that take a second or two."""
    weight = len(encounter.seats()) * (1 + len(encounter.house_rules) / RULES_THAT_DOUBLE_THE_TIME)
    return int(float(f"{FIGHTERS_IN_A_QUICK_RUN / weight:.1g}"))


def check_count(fights: int) -> None:
    if not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")


def simulate(
    encounter: Encounter, fights: int = 100_000, *, seed: int | None = None, **how: Unpack[How]
) -> Simulation:
    """Plays the encounter many times. A seed gives the same result however it is run.

    Setting `stop`, or losing the cluster, ends the run with what it has.
    """
    check_count(fights)
    seed = fresh_seed() if seed is None else seed
    total: Tally = Counter()
    # `grief` scores how badly a fight went for the heroes, and `worst` is the number of the worst so far.
    grief, worst, failure = 0, 0, ""
    with WorkerPool(**how) as workers:
        try:
            for _, tally in workers.run([Job(tally_of, encounter, seed, range(fights))]):
                place = next(key for key in tally if key[0] == "grief")
                grief, worst = max(
                    (grief, worst), (tally.pop(place), place[1]), key=lambda each: (each[0], -each[1])
                )
                total.update(tally)
        except ClusterLost as error:
            if not total:
                raise
            failure = str(error)
        if not total:
            raise Cancelled("Stopped.")
        first = range(min(total["fights", 0], sample_size(len(encounter.seats()))))
        stories = typical_and_close(
            workers.here(Job(highlights_of, encounter, seed, first)), encounter.heroes_side
        )
        if grief:
            [stories["disaster"]] = workers.here(Job(highlights_of, encounter, seed, range(worst, worst + 1)))
    return replace(
        summarize(encounter, total, seed),
        interrupted=total["fights", 0] < fights,
        failure=failure,
        stories=stories,
        left_out=left_out(encounter),
    )


def summarize(encounter: Encounter, total: Tally, seed: int) -> Simulation:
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
        interrupted=False,
        wins={side: chance(total["wins", number], fights) for number, side in enumerate(sides)},
        draws=chance(total["draws", 0], fights),
        deaths={side: chance(total["deadly", number], fights) for number, side in enumerate(sides)},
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
        stories={},
    )
