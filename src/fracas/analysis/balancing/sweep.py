"""How an encounter plays as one or two of its numbers run over a range."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Unpack

from fracas.analysis.balancing.gauges import Gauges, gauge
from fracas.analysis.balancing.levers import read_levers, with_levers_set
from fracas.analysis.simulation import check_count, quick_count
from fracas.analysis.workers import How, WorkerPool
from fracas.core.engine.seeded import fresh_seed
from fracas.core.errors import BadInput, TooBig
from fracas.core.left_out import left_out_of_all
from fracas.core.sheets import Encounter
from fracas.core.words import listed, one_of

MOST_POINTS = 625
FEWEST_FIGHTS_BY_DEFAULT, MOST_FIGHTS_BY_DEFAULT = 1000, 10_000


@dataclass(frozen=True)
class Point:
    """How the encounter plays with one value for each lever."""

    values: tuple[str, ...]
    is_as_written: bool
    gauges: Gauges


@dataclass(frozen=True)
class Sweep:
    """What `sweep` found."""

    seed: int
    side: str
    levers: dict[str, list[str]]
    points: list[Point]
    """The last lever changes fastest."""
    left_out: str


def sweep(
    encounter: Encounter,
    levers: Sequence[str],
    *,
    side: str | None = None,
    fights: int | None = None,
    seed: int | None = None,
    **how: Unpack[How],
) -> Sweep:
    """Plays `fights` fights at each value of one lever, or at each pair of values of two."""
    chosen = read_levers(encounter, levers)
    if len(chosen) not in (1, 2):
        raise BadInput('A sweep takes one or two levers, such as "Thug.count=2..10".')
    if (points := prod(len(each.values) for each in chosen)) > MOST_POINTS:
        raise TooBig(f"That is {points:,} points, and the limit is {MOST_POINTS}.")
    side = one_of("side", side, encounter.sides) if side else encounter.heroes_side
    if fights is None:
        share = round(4 * quick_count(encounter) // points, -3)
        fights = min(max(share, FEWEST_FIGHTS_BY_DEFAULT), MOST_FIGHTS_BY_DEFAULT)
    check_count(fights)
    encounters = {}
    for steps in product(*(range(len(each.values)) for each in chosen)):
        settings = list(zip(chosen, steps, strict=True))
        try:
            encounters[steps] = with_levers_set(
                encounter, {lever.place: lever.values[step] for lever, step in settings}
            )
            one_of("side", side, encounters[steps].sides)
        except BadInput as error:
            at = listed(f"{lever.name} = {lever.word(step)}" for lever, step in settings)
            raise BadInput(f"With {at}: {error}") from None
    seed, start = fresh_seed() if seed is None else seed, tuple(each.start for each in chosen)
    with WorkerPool(**how) as workers:
        found = gauge(workers, encounters, side, seed, fights, 1)
    return Sweep(
        seed,
        side,
        {each.name: each.words for each in chosen},
        [
            Point(
                tuple(lever.word(step) for lever, step in zip(chosen, steps, strict=True)),
                steps == start,
                gauges,
            )
            for steps, gauges in found.items()
        ],
        left_out_of_all(encounters.values()),
    )
