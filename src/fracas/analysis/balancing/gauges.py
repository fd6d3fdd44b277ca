"""How an encounter plays, in the three numbers that a GM tunes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from fracas.analysis.engine.batch import Tally, tally_of
from fracas.analysis.intervals import Chance, Mean
from fracas.analysis.simulation import summarize
from fracas.analysis.workers import Job, WorkerPool
from fracas.core.sheets import Encounter

K = TypeVar("K")


@dataclass(frozen=True)
class Gauges:
    """One side's chances to win and to lose someone, and the fight's length."""

    fights: int
    wins: Chance
    deaths: Chance
    """The chance that anyone on the side dies."""
    rounds: Mean


def gauge(
    workers: WorkerPool, encounters: Mapping[K, Encounter], side: str, seed: int, fights: int, share: float
) -> dict[K, Gauges]:
    """Plays each encounter with the same dice, so that what differs between them is less often luck."""
    jobs = [Job(tally_of, each, seed, range(fights)) for each in encounters.values()]
    totals: list[Tally] = [Counter() for _ in jobs]
    for piece, tally in workers.complete(jobs, share):
        totals[piece.job].update(tally)
    results = (summarize(job.encounter, total, seed) for job, total in zip(jobs, totals, strict=True))
    return {
        key: Gauges(fights, result.wins[side], result.deaths[side], result.rounds)
        for key, result in zip(encounters, results, strict=True)
    }
